// Where the cost is: by part, by type or by layer.
#pragma once

#include <QStandardItemModel>

#include "core/insight/breakdown/breakdown.h"
#include "views/docks/panel.h"

class QComboBox;
class QLabel;

namespace layerheat {

class ChartView;
class RowView;

class HotSpots : public Panel {
  Q_OBJECT

 public:
  HotSpots();

 protected:
  void refresh(bool new_model) override;
  void show_selection() override;

 private:
  HotSpots(QWidget* above, RowView* rows);

  [[nodiscard]] bool timed() const { return is_timed(heatmap().metric()); }
  [[nodiscard]] Selection selection_of(const Part& part) const;
  void colour_rows(QStandardItem& parent);
  void fill();
  void add_row(QStandardItem& parent, Part part, const QString& name, const QString& type,
               std::int64_t count);
  void add_parts(QStandardItem& parent, std::vector<Part> parts);
  /// Adds the rows two levels below `parent`. Rows are made lazily, one level ahead of those that
  /// are visible, so that each visible row shows whether it can be expanded.
  void add_grandchildren(QStandardItem& parent);
  void add_layers();
  [[nodiscard]] QModelIndex row_holding(const QModelIndex& parent,
                                        const std::vector<NodeId>& nodes) const;

  ChartView* run_;
  QComboBox* by_;
  QLabel* warning_key_;
  RowView* rows_;
  QStandardItemModel model_;
  /// The rows are filled again only for another breakdown, so that opening a module in the graph
  /// does not collapse the expanded rows.
  std::shared_ptr<const Breakdown> breakdown_;
  std::vector<Part> parts_;  ///< What the rows stand for.
};

}  // namespace layerheat
