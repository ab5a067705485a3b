// Where the cost is: in a sentence, and by block, by type or by layer.
#pragma once

#include <QStandardItemModel>

#include "core/insight/breakdown/breakdown.h"
#include "views/docks/panel.h"

class QComboBox;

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
  /// Both timed metrics rank by latency, since the possible saving has a column beside it.
  [[nodiscard]] Metric ranked_by() const { return timed() ? Metric::latency : heatmap().metric(); }
  [[nodiscard]] Selection selection_of(const Part& part) const;
  void write_headline(const Part& costliest);
  void fill();
  void add_row(QStandardItem& parent, Part part, const QString& name, const QString& type,
               std::int64_t count);
  void add_parts(QStandardItem& parent, std::vector<Part> parts, bool may_gather = true);
  /// Adds the rows two levels below `parent`. Rows are made lazily, one level ahead of those that
  /// are visible, so that each visible row shows whether it can be expanded.
  void add_grandchildren(QStandardItem& parent);
  void add_layers();
  [[nodiscard]] QModelIndex row_holding(const QModelIndex& parent,
                                        const std::vector<NodeId>& nodes) const;

  QLabel* headline_;
  ChartView* run_;
  QComboBox* by_;
  RowView* rows_;
  QStandardItemModel model_;
  std::optional<Blocks> blocks_;
  std::optional<Breakdown> breakdown_;
  std::vector<Part> parts_;  ///< What the rows stand for.
  Selection headline_selection_;
  /// The metric that the rows were filled for. They are filled again only for a new metric or
  /// model, so that opening a module in the graph does not collapse the expanded rows.
  Metric filled_by_ = Metric::flops;
};

}  // namespace layerheat
