// The values of the selected weight, with their range and their histogram.
#pragma once

#include "app/gui/inspecting_panel.h"
#include "views/docks/value_table.h"

class QCheckBox;
class QComboBox;
class QTableView;

namespace layerheat {

class Histogram;

/// Returns the stored tensors behind a selection, with the params first. Those of a node include
/// the weights that reach it through a dequantization, a cast or a transposition.
std::vector<TensorId> weights_of(const Graph& graph, const Outline& outline,
                                 const Selection& selection);

class WeightPanel : public InspectingPanel {
  Q_OBJECT

 public:
  WeightPanel();

 signals:
  void wants_saved(const std::shared_ptr<const layerheat::WeightReader>& reader,
                   layerheat::Values which);

 protected:
  void show_selection() override;
  void forget() override { weights_.clear(); }

 private:
  explicit WeightPanel(QWidget* content);
  [[nodiscard]] Values which() const;
  void say_instead(const QString& text);
  void load(std::size_t part);
  void show_values();
  void copy() const;

  std::vector<TensorId> weights_;  ///< The entries of `weight_`.
  std::shared_ptr<const WeightReader> reader_;
  ValueTable model_;
  QComboBox* weight_;
  QComboBox* part_;
  QCheckBox* stored_;
  QPushButton* save_;
  QLabel* about_;
  QLabel* figures_;
  Histogram* histogram_;
  QTableView* table_;
};

}  // namespace layerheat
