#include "views/docks/module_tree.h"

#include <QHeaderView>
#include <QSortFilterProxyModel>

#include "views/node_filter.h"

namespace layerheat {

/// Sorts by the exact figures, and by the first column in the order of execution.
class ModuleSorter : public QSortFilterProxyModel {
 public:
  using QSortFilterProxyModel::QSortFilterProxyModel;

  void set_filter(const NodeFilter& filter) {
    beginFilterChange();
    filter_ = filter;
    endFilterChange();
  }

  std::shared_ptr<const Heatmap> heatmap;

 protected:
  [[nodiscard]] bool filterAcceptsRow(int row, const QModelIndex& parent) const override {
    if (filter_.empty()) return true;
    const ItemId id = ModuleModel::item_at(sourceModel()->index(row, 0, parent));
    const NodeId node = heatmap->outline().items[id].node;
    return node
               ? filter_.matches(heatmap->analysis().graph, node)
               : filter_.matches(heatmap->name_of(id)) || filter_.matches(heatmap->subtitle_of(id));
  }

  [[nodiscard]] bool lessThan(const QModelIndex& a, const QModelIndex& b) const override {
    if (a.column() == 0) return a.row() < b.row();
    return a.column() < ModuleModel::first_figure
               ? a.data().toString() < b.data().toString()
               : a.data(exact_role).toDouble() < b.data(exact_role).toDouble();
  }

 private:
  NodeFilter filter_;
};

ModuleTree::ModuleTree()
    : ModuleTree(new FilterField(tr("Filter the modules"), tr("Filter by name, operator or shape")),
                 new RowView) {}

ModuleTree::ModuleTree(FilterField* filter, RowView* rows)
    : Panel(tr("Modules"), stacked(filter, rows)),
      model_(new ModuleModel),
      sorter_(new ModuleSorter(this)),
      rows_(rows) {
  model_->setParent(sorter_);
  sorter_->setSourceModel(model_);
  sorter_->setRecursiveFilteringEnabled(true);
  rows_->setAccessibleName(windowTitle());
  rows_->setModel(sorter_);
  rows_->setRootIsDecorated(true);
  rows_->header()->setSortIndicator(0, Qt::AscendingOrder);
  rows_->setSortingEnabled(true);
  connect(rows_, &RowView::row_picked, this, [this](const QModelIndex& index) {
    emit picked(
        {.item = index.isValid() ? ModuleModel::item_at(sorter_->mapToSource(index)) : ItemId()});
  });
  connect(filter, &FilterField::settled, this, [this](const QString& text) {
    constexpr std::size_t most_expanded = 20'000;
    sorter_->set_filter(NodeFilter(text));
    if (!text.isEmpty() && heatmap().outline().items.size() < most_expanded) rows_->expandAll();
    if (text.isEmpty()) rows_->collapseAll();
    set_selection(selection());
  });
}

void ModuleTree::refresh(bool new_model) {
  if (!new_model) return;
  sorter_->heatmap = shared_heatmap();
  model_->set_heatmap(shared_heatmap());
  for (const ItemId id : heatmap().outline().readable())
    rows_->expand(sorter_->mapFromSource(model_->index_of(id)));
  rows_->setColumnHidden(model_->columnCount() - 1, analysis().profile() == nullptr);
  rows_->fit_columns();
}

void ModuleTree::show_selection() {
  const QModelIndex row = sorter_->mapFromSource(model_->index_of(selection().item));
  rows_->mark(row.isValid() ? QItemSelection(row, row) : QItemSelection());
}

}  // namespace layerheat
