#include "views/docks/module_model.h"

#include "views/docks/rows.h"
#include "views/style/theme.h"

namespace layerheat {

void ModuleModel::set_heatmap(std::shared_ptr<const Heatmap> heatmap, bool summed) {
  beginResetModel();
  heatmap_ = std::move(heatmap);
  const Outline& outline = heatmap_->outline();
  members_.assign(outline.items.size(), {});
  rows_.assign(outline.items.size(), -1);
  parents_.assign(outline.items.size(), {});
  shown_as_.assign(outline.items.size(), {});
  for (std::vector<std::pair<ItemId, ItemId>> pending{{root_item, root_item}}; !pending.empty();) {
    const auto [id, parent] = pending.back();
    pending.pop_back();
    const Item& item = outline.items[id];
    if (item.tensor || (item.form == Item::Form::stack && summed)) continue;
    const bool has_row = item.type != Item::Type::piece && item.form != Item::Form::stack;
    if (has_row) {
      rows_[id] = static_cast<int>(members_[parent].size());
      members_[parents_[id] = parent].push_back(id);
    }
    for (const ItemId child : item.children | std::views::reverse)
      pending.emplace_back(child, has_row ? id : parent);
  }
  const auto closed = [summed](ItemId) { return summed; };
  outline.sum_stacks(closed, [&](ItemId first, ItemId copy) {
    if (!shown_as_[copy]) shown_as_[copy] = first;
  });
  for (const auto& [metric, sums] : std::views::zip(metrics, sums_))
    sums = {tally_items(heatmap_->view(), outline, metric), outline, closed};
  endResetModel();
}

QModelIndex ModuleModel::index_of(ItemId item) const {
  while (rows_.holds(item) && shown_as_[item]) item = shown_as_[item];
  return rows_.holds(item) && rows_[item] >= 0 ? createIndex(rows_[item], 0, item.index())
                                               : QModelIndex();
}

QModelIndex ModuleModel::index(int row, int column, const QModelIndex& parent) const {
  return hasIndex(row, column, parent)
             ? createIndex(row, column,
                           members_[item_at(parent)][static_cast<std::size_t>(row)].index())
             : QModelIndex();
}

QModelIndex ModuleModel::parent(const QModelIndex& child) const {
  return child.isValid() ? index_of(parents_[item_at(child)]) : QModelIndex();
}

int ModuleModel::rowCount(const QModelIndex& parent) const {
  return heatmap_ && parent.column() <= 0 ? static_cast<int>(members_[item_at(parent)].size()) : 0;
}

int ModuleModel::columnCount(const QModelIndex& /*parent*/) const {
  return first_figure + static_cast<int>(metrics.size());
}

QVariant ModuleModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  const ItemId id = item_at(index);
  const Item& item = heatmap_->outline().items[id];
  if (index.column() >= first_figure) {
    const auto place = static_cast<std::size_t>(index.column() - first_figure);
    if (role == Qt::ForegroundRole && is_timed(metrics[place]) && heatmap_->view().stale)
      return Theme::light().edge;
    return figure_data(sums_[place].values[id].cell(), unit_of(metrics[place]),
                       sums_[place].values[root_item].number(), role);
  }
  if (role == Qt::ToolTipRole) return "<nobr>" + heatmap_->name_of(id).toHtmlEscaped();
  if (role == key_role && index.column() == 0) return heatmap_->name_of(id);
  if (role != Qt::DisplayRole) return {};
  // A node's box has its operator first, and a module's its name.
  if (index.column() == 1) return item.node ? heatmap_->title_of(id) : heatmap_->subtitle_of(id);
  // The heatmap's title depends on the stacks that are open in the graph, not in this list.
  QString name = item.twins > 1 ? qt(item.title) : heatmap_->title_of(id);
  if (item.node && !item.subtitle.empty()) name = heatmap_->subtitle_of(id);
  return sums_[0].copies[id] > 1 ? QString("%1  ×%2").arg(name).arg(sums_[0].copies[id]) : name;
}

QVariant ModuleModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) return {};
  if (role == Qt::InitialSortOrderRole)
    return section >= first_figure ? Qt::DescendingOrder : Qt::AscendingOrder;
  if (role != Qt::DisplayRole) return {};
  if (section < first_figure) return section == 0 ? tr("Module") : tr("Type");
  const Metric metric = metrics.at(static_cast<std::size_t>(section - first_figure));
  return is_timed(metric) && heatmap_ && heatmap_->view().stale ? tr("Latency (out of date)")
                                                                : Heatmap::title_of(metric);
}

}  // namespace layerheat
