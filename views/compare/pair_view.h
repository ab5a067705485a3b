// Two graphs that scroll together, under the cards and the verdict.
#pragma once

#include <QWidget>

#include "views/compare/pairing.h"

class QLabel;
class QLineEdit;
class QToolButton;

namespace layerheat {

class CardRow;
class GraphView;

class PairView : public QWidget {
  Q_OBJECT

 public:
  PairView();

  /// `anchor` is the item of `anchor_side` that keeps its place.
  void show_pair(const Pairing& pairing, const Both<std::shared_ptr<const Scene>>& scenes,
                 const ViewOptions& look, std::size_t anchor_side = 0, ItemId anchor = {});
  /// Shows the cards and the names. Call it when the comparison changes.
  void show_comparison(const compare::Comparison& comparison);
  /// Shows one side alone, and on the other why its file could not be opened.
  void show_missing(std::size_t side, const QString& problem);
  void show_start();
  /// Selects the items, and brings them into view if `reveal` is true.
  void select(const Both<ItemId>& items, bool reveal);
  [[nodiscard]] QLineEdit& inputs(std::size_t side) const { return *inputs_.at(side); }
  [[nodiscard]] GraphView& graph(std::size_t side) const { return *graphs_.at(side); }

 signals:
  void picked(std::size_t side, layerheat::ItemId item);
  void picked_edge(std::size_t side, layerheat::TensorId tensor);
  void wants_file(std::size_t side);
  void toggled(std::size_t side, layerheat::ItemId module);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void follow(std::size_t side);

  Both<QLabel*> titles_{};
  Both<GraphView*> graphs_{};
  Both<QLineEdit*> inputs_{};
  Both<QWidget*> gaps_{};  ///< What stands in for a graph that is missing.
  QWidget* header_;
  CardRow* cards_;
  QLabel* verdict_;
  QLabel* totals_;
  QLabel* notes_;
  Levels levels_;
  std::optional<std::size_t> leader_;  ///< The side that chose the start, until the user moves.
};

}  // namespace layerheat
