#include "views/docks/node_model.h"

#include <algorithm>
#include <array>

#include "views/docks/rows.h"
#include "views/graph/heatmap.h"
#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

struct Heading {
  std::string_view key;
  const char* title;
};

constexpr std::array<Heading, 9> headings{{
    {"id", "#"},
    {"name", QT_TRANSLATE_NOOP("layerheat::NodeModel", "Layer")},
    {"op", QT_TRANSLATE_NOOP("layerheat::NodeModel", "Operator")},
    {"params", QT_TRANSLATE_NOOP("layerheat::NodeModel", "Params")},
    {"macs", QT_TRANSLATE_NOOP("layerheat::NodeModel", "MACs")},
    {"flops", QT_TRANSLATE_NOOP("layerheat::NodeModel", "FLOPs")},
    {"activations", QT_TRANSLATE_NOOP("layerheat::NodeModel", "Activations")},
    {"latency_us", QT_TRANSLATE_NOOP("layerheat::NodeModel", "Latency")},
    {"output_shapes", QT_TRANSLATE_NOOP("layerheat::NodeModel", "Output")},
}};

bool has_bar(const Column& column) {
  return column.unit == Unit::count || column.unit == Unit::params || column.unit == Unit::time;
}

}  // namespace

int NodeModel::column_of(std::string_view key) {
  return static_cast<int>(std::ranges::find(headings, key, &Heading::key) - headings.begin());
}

void NodeModel::set_view(std::shared_ptr<const View> view) {
  beginResetModel();
  view_ = std::move(view);
  const Table table = node_table(*view_);
  listed_.clear();
  for (const NodeId id : (*view_)->graph.nodes.ids()) {
    if (!table.minor(id.index())) listed_.push_back(id);
  }
  columns_.clear();
  largest_.clear();
  for (const Heading& heading : headings) {
    const Column& column =
        columns_.emplace_back(*std::ranges::find(table.columns, heading.key, &Column::key));
    double& largest = largest_.emplace_back();
    for (const NodeId id : has_bar(column) ? listed_ : std::vector<NodeId>{})
      largest = std::max(largest, column.cell(id.index()).number().value_or(0));
  }
  apply_filter();
  endResetModel();
}

void NodeModel::set_filter(const NodeFilter& filter) {
  filter_ = filter;
  if (!view_) return;
  beginResetModel();
  apply_filter();
  endResetModel();
}

void NodeModel::apply_filter() {
  rows_.assign_range(listed_ | std::views::filter([&](NodeId id) {
                       return filter_.matches((*view_)->graph, id);
                     }));
  arrange();
}

int NodeModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}
int NodeModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(headings.size());
}

QString NodeModel::text_of(NodeId node, int column) const {
  const Column& source = columns_[static_cast<std::size_t>(column)];
  if (source.key == "id") return QString::number(node.value);
  if (source.key == "op") return operator_name(*view_, node);
  if (source.key == "name") return layer_name((*view_)->graph, node);
  return cell_text(source.cell(node.index()), source.unit);
}

QVariant NodeModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  const NodeId node = node_at(index.row());
  const auto place = static_cast<std::size_t>(index.column());
  const Column& column = columns_[place];
  if (role == Qt::ForegroundRole && column.unit == Unit::time && view_->stale)
    return Theme::light().edge;
  if (has_bar(column))
    return figure_data(column.cell(node.index()), column.unit, largest_[place], role);
  switch (role) {
    case Qt::DisplayRole: return text_of(node, index.column());
    case Qt::ToolTipRole:
      return "<nobr>" + cell_text(column.cell(node.index()), column.unit).toHtmlEscaped();
    case Qt::TextAlignmentRole:
      return (Qt::AlignVCenter | (column.key == "id" ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    case key_role: return column.key == "name" ? node.value : QVariant();
    default: return {};
  }
}

QVariant NodeModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) return {};
  const bool figure = section >= column_of("params") && section <= column_of("latency_us");
  if (role == Qt::DisplayRole && section == column_of("latency_us") && view_ && view_->stale)
    return tr("Latency (out of date)");
  if (role == Qt::DisplayRole) return tr(headings[static_cast<std::size_t>(section)].title);
  if (role == Qt::InitialSortOrderRole) return figure ? Qt::DescendingOrder : Qt::AscendingOrder;
  if (role == Qt::ToolTipRole && section == column_of("latency_us") && view_ && view_->timings) {
    return tr("Median on %1").arg(for_window(view_->timings->environment().device_words()));
  }
  return {};
}

void NodeModel::sort(int column, Qt::SortOrder order) {
  sort_column_ = std::clamp(column, 0, columnCount() - 1);
  sort_order_ = order;
  if (!view_) return;
  emit layoutAboutToBeChanged({}, VerticalSortHint);
  const QModelIndexList held = persistentIndexList();
  const std::vector<NodeId> before = rows_;
  arrange();
  for (const QModelIndex& old : held)
    changePersistentIndex(old,
                          index(row_of(before[static_cast<std::size_t>(old.row())]), old.column()));
  emit layoutChanged({}, VerticalSortHint);
}

void NodeModel::arrange() {
  const Column& column = columns_[static_cast<std::size_t>(sort_column_)];
  IdVector<NodeId, std::pair<double, QString>> keys((*view_)->graph.nodes.size());
  for (const NodeId id : rows_) {
    const Cell cell = column.cell(id.index());
    keys[id] = {cell.number().value_or(-1),
                column.unit == Unit::text ? text_of(id, sort_column_) : QString()};
  }
  std::ranges::sort(rows_, [&](NodeId a, NodeId b) {
    return keys[a] == keys[b] ? a < b : (keys[a] < keys[b]) == (sort_order_ == Qt::AscendingOrder);
  });
  row_of_.assign(keys.size(), -1);
  for (int row = 0; const NodeId id : rows_) row_of_[id] = row++;
}

}  // namespace layerheat
