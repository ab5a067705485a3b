#include "views/docks/node_table.h"

#include <QHeaderView>

namespace layerheat {

NodeTable::NodeTable()
    : NodeTable(
          new FilterField(tr("Filter the operators"), tr("Filter by name, operator or shape")),
          new RowView) {}

NodeTable::NodeTable(FilterField* filter, RowView* rows)
    : Panel(tr("Operators"), stacked(filter, rows)), rows_(rows) {
  rows_->setAccessibleName(windowTitle());
  rows_->setModel(&model_);
  rows_->header()->setSortIndicator(0, Qt::AscendingOrder);
  rows_->setSortingEnabled(true);
  connect(rows_, &RowView::row_picked, this, [this](const QModelIndex& index) {
    emit picked({.node = index.isValid() ? model_.node_at(index.row()) : NodeId()});
  });
  connect(&model_, &QAbstractItemModel::layoutChanged, rows_, &QAbstractItemView::scrollToTop);
  connect(filter, &FilterField::settled, this, [this](const QString& text) {
    model_.set_filter(NodeFilter(text));
    set_selection(selection());
  });
}

void NodeTable::refresh(bool new_model) {
  if (!new_model) return;
  model_.set_view({shared_heatmap(), &view()});
  rows_->setColumnHidden(NodeModel::column_of("latency_us"), view().timings == nullptr);
  rows_->fit_columns(NodeModel::column_of("name"));
}

void NodeTable::show_selection() {
  constexpr int most_ranges = 500;  // Qt's views take quadratic time in the number of ranges.
  std::vector<int> rows;
  for (const NodeId node : selected_nodes()) {
    if (model_.row_of(node) >= 0) rows.push_back(model_.row_of(node));
  }
  std::ranges::sort(rows);
  QItemSelection marked;
  for (const auto run : rows | std::views::chunk_by([](int a, int b) { return b == a + 1; }) |
                            std::views::take(most_ranges))
    marked.select(model_.index(run.front(), 0), model_.index(run.back(), 0));
  rows_->mark(marked);
}

}  // namespace layerheat
