#include "views/docks/module_tree.h"

#include <QHeaderView>
#include <QSortFilterProxyModel>

#include <QCheckBox>
#include <QHBoxLayout>
#include "views/widgets/node_filter.h"

namespace layerheat {

/// Sorts figures by their exact values. The first column sorts in execution order.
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

ModuleTree::ModuleTree() : ModuleTree(new QWidget, new RowView) {}

ModuleTree::ModuleTree(QWidget* above, RowView* rows)
    : Panel(tr("Modules"), stacked(above, rows)),
      filter_(new FilterField(tr("Filter the modules"), tr("Filter by name, operator or shape"))),
      summed_(new QCheckBox(tr("Sum repeated blocks"))),
      model_(new ModuleModel),
      sorter_(new ModuleSorter(this)),
      rows_(rows) {
  auto* line = new QHBoxLayout(above);
  line->setContentsMargins(0, 0, 0, 0);
  line->addWidget(filter_, 1);
  line->addWidget(summed_);
  summed_->setObjectName("summed");
  summed_->setAccessibleName(summed_->text());
  summed_->setChecked(true);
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
  const auto fill_anew = [this] {
    fill();
    set_selection(selection());
  };
  connect(filter_, &FilterField::settled, this, fill_anew);
  connect(summed_, &QCheckBox::toggled, this, fill_anew);
}

void ModuleTree::refresh(bool new_model) {
  if (new_model) fill();
}

void ModuleTree::fill() {
  constexpr std::size_t most_expanded = 20'000;
  const Outline& outline = heatmap().outline();
  const NodeFilter filter(filter_->text());
  sorter_->set_filter(NodeFilter());
  sorter_->heatmap = shared_heatmap();
  // A filter must find a layer in any of the blocks.
  model_->set_heatmap(shared_heatmap(), summed_->isChecked() && filter.empty());
  sorter_->set_filter(filter);
  if (!filter.empty() && outline.items.size() < most_expanded) rows_->expandAll();
  for (const ItemId id : first_view(*heatmap().breakdown(), outline))
    rows_->expand(sorter_->mapFromSource(model_->index_of(id)));
  rows_->setColumnHidden(model_->columnCount() - 1, view().timings == nullptr);
  rows_->fit_columns();
}

void ModuleTree::show_selection() {
  const QModelIndex row = sorter_->mapFromSource(model_->index_of(selection().item));
  rows_->mark(row.isValid() ? QItemSelection(row, row) : QItemSelection());
}

}  // namespace layerheat
