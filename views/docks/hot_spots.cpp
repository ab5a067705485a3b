#include "views/docks/hot_spots.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QVBoxLayout>

#include "core/output/table/tables.h"
#include "views/charts/time_chart.h"
#include "views/docks/chart_panel.h"
#include "views/docks/rows.h"
#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

constexpr std::size_t most_hot_rows = 50;

/// Latency and possible saving always stand side by side.
Metric other_time(Metric shown) {
  return shown == Metric::latency ? Metric::winnable : Metric::latency;
}

bool holds(const Blocks& blocks, const Part& part, NodeId node) {
  GroupId module = blocks.module_of(node);
  while (module && !std::ranges::contains(part.modules, module))
    module = blocks.modules()[module].parent;
  return module || std::ranges::contains(part.nodes, node) ||
         std::ranges::any_of(part.pieces,
                             [&](const Part& piece) { return holds(blocks, piece, node); });
}

}  // namespace

HotSpots::HotSpots() : HotSpots(new QWidget, new RowView) {}

HotSpots::HotSpots(QWidget* above, RowView* rows)
    : Panel(tr("Hot Spots"), stacked(above, rows)),
      run_(new ChartView(Picture::time)),
      by_(new QComboBox),
      warning_key_(new QLabel("⚠ " + tr("one copy is much slower"))),
      rows_(rows) {
  run_->setFixedHeight(TimeChart::least_height);
  run_->hide();
  warning_key_->hide();
  by_->setObjectName("by");
  by_->setAccessibleName(tr("Group the rows"));
  by_->addItem(tr("By part"), std::to_underlying(By::block));
  by_->addItem(tr("By type"), std::to_underlying(By::type));
  by_->addItem(tr("By layer"), std::to_underlying(By::node));
  auto* layout = new QVBoxLayout(above);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(2);
  layout->addWidget(run_);
  auto* row = new QHBoxLayout;
  row->addWidget(by_);
  row->addWidget(warning_key_, 1, Qt::AlignRight);
  layout->addLayout(row);
  row->insertStretch(1);
  model_.setSortRole(exact_role);
  rows_->setAccessibleName(windowTitle());
  rows_->setModel(&model_);
  rows_->setSortingEnabled(true);
  connect(run_, &ChartView::wants_export, this, &Panel::wants_export);
  connect(by_, &QComboBox::currentIndexChanged, this, [this] {
    fill();
    show_selection();
  });
  connect(rows_, &RowView::expanded, this, [this](const QModelIndex& index) {
    add_grandchildren(*model_.itemFromIndex(index));
    colour_rows(*model_.itemFromIndex(index));
  });
  connect(rows_, &RowView::row_picked, this, [this](const QModelIndex& index) {
    emit picked(index.isValid()
                    ? selection_of(parts_.at(index.siblingAtColumn(0).data(key_role).toUInt()))
                    : Selection());
  });
}

/// Selects the part's first box, or else the module that is slower than its twins.
Selection HotSpots::selection_of(const Part& part) const {
  if (!part.pieces.empty()) return selection_of(part.pieces[0]);
  const Outline& outline = heatmap().outline();
  if (part.modules.empty())
    return {.node = std::ranges::max(part.nodes, {}, [&](NodeId id) {
              return Tally(view(), heatmap().metric(), id).number();
            })};
  const auto slow =
      timed() ? slowest_twin(view(), breakdown_->blocks(), part.modules) : std::nullopt;
  return {.item = breakdown_->item_of(slow ? Part{{part.modules[slow->index]}} : part, outline)};
}

/// The graph's scale changes whenever a module is opened.
void HotSpots::colour_rows(QStandardItem& parent) {
  const Theme theme = Theme::of(palette());
  for (int row = 0; row < parent.rowCount(); ++row) {
    const Part& part = parts_[parent.child(row)->data(key_role).toUInt()];
    parent.child(row, 1)->setData(
        part.form == Part::Form::remainder ? theme.frame : heatmap().colour(part, theme.is_dark),
        colour_role);
    if (rows_->isExpanded(parent.child(row)->index())) colour_rows(*parent.child(row));
  }
}

void HotSpots::refresh(bool /*new_model*/) {
  if (std::exchange(breakdown_, heatmap().breakdown()) == heatmap().breakdown() &&
      model_.rowCount() > 0)
    return;
  model_.clear();
  if (timed() && lacks_profile()) return;
  if (breakdown_->total().number() <= 0) {
    show_hint(breakdown_->total().unknown()
                  ? tr("This figure is unknown until the inputs' shapes are known.")
                  : tr("This figure is 0 for every layer. Choose another under Colour by."));
    return;
  }
  run_->setVisible(timed());
  if (timed()) run_->set_heatmap(shared_heatmap());
  fill();
}

void HotSpots::add_row(QStandardItem& parent, Part part, const QString& name, const QString& type,
                       std::int64_t count) {
  const double whole = breakdown_->total().number();
  const QString full =
      part.modules.empty() && count == 1 ? qt(analysis().graph.nodes[part.nodes[0]].name) : name;
  QList<QStandardItem*> row{
      text_item(count > 1 ? QString("%1  ×%2").arg(name).arg(count) : name, full),
      figure_item(part.cost.unknown() ? Cell::Unknown{} : Cell(part.cost.number() / whole),
                  Unit::share, breakdown_->share_of(breakdown_->parts()[0])),
      figure_item(part.cost.cell(), unit_of(heatmap().metric()), 0)};
  row[0]->setData(static_cast<uint>(parts_.size()), key_role);
  if (timed()) {
    const std::vector<NodeId> nodes = breakdown_->nodes_in(part);
    std::array<double, 3> by_bound{};
    for (const NodeId id : nodes) {
      const NodeTiming& timing = view().timings->nodes[id];
      if (timing.roofline)
        by_bound.at(std::to_underlying(timing.roofline->bound)) += timing.latency->median;
    }
    const auto* const most = std::ranges::max_element(by_bound);
    row << figure_item(measure(view(), other_time(heatmap().metric()), nodes), Unit::time, 0)
        << text_item(*most > 0 ? term(name_of(static_cast<Bound>(most - by_bound.begin()))) : "?");
    if (const auto slow = slowest_twin(view(), breakdown_->blocks(), part.modules)) {
      warning_key_->show();
      row[0]->setText("⚠ " + row[0]->text());
      row[0]->setToolTip(tr("%1 takes %2 times as long as identical blocks")
                             .arg(qt(breakdown_->blocks().modules()[part.modules[slow->index]].path)
                                      .toHtmlEscaped(),
                                  local_number(QString::number(slow->ratio, 'f', 1))));
    }
  }
  parts_.push_back(std::move(part));
  parent.appendRow(row << text_item(type));
}

void HotSpots::add_parts(QStandardItem& parent, std::vector<Part> parts) {
  const QVariant key = parent.data(key_role);
  const QString around =
      key.isValid() ? for_window(breakdown_->name_of(parts_[key.toUInt()])) : QString();
  if (key.isValid()) {
    // Tiny parts would bury the few that matter, so they go under one last row.
    const auto is_small = [&](const Part& part) {
      return !part.cost.unknown() && breakdown_->share_of(part) < 0.002;
    };
    const std::size_t small = std::ranges::stable_partition(parts, std::not_fn(is_small)).size();
    const std::size_t own =
        std::min(most_hot_rows, parts.size() - (small > 2 && small < parts.size() ? small : 0));
    if (own < parts.size()) {
      Part rest =
          remainder_of({std::from_range, parts | std::views::drop(own) | std::views::as_rvalue});
      parts.resize(own);
      parts.push_back(std::move(rest));
    }
  }
  bool ends_in_number = false;  // As "features.5" does. Its parts keep their whole names.
  around.section('.', -1).toInt(&ends_in_number);
  for (Part& part : parts) {
    QString name = for_window(breakdown_->name_of(part));
    const bool inside = !around.isEmpty() && !ends_in_number &&
                        (name.startsWith(around + '.') || name.startsWith(around + '/'));
    if (inside) name.remove(0, around.size() + 1);
    if (inside && !name.isEmpty() && (name[0] == '*' || name[0] == '[' || name[0].isDigit()))
      name.prepend(around.section('.', -1) + '.');
    const QString type = qt(breakdown_->type_of(part));
    const auto count = static_cast<std::int64_t>(part.pieces.empty() ? part.count() : 0);
    add_row(parent, std::move(part), name, type, count);
  }
}

void HotSpots::add_grandchildren(QStandardItem& parent) {
  for (int row = 0; row < parent.rowCount(); ++row) {
    QStandardItem& child = *parent.child(row);
    if (!child.hasChildren())
      add_parts(child, breakdown_->parts_of(parts_[child.data(key_role).toUInt()]));
  }
}

/// With timings, lists the nodes with the largest possible saving as well as the slowest.
void HotSpots::add_layers() {
  const std::vector<NodeId> all = analysis().graph.all_nodes();
  std::vector<NodeId> nodes = costliest(view(), heatmap().metric(), all, most_hot_rows);
  for (const NodeId id : timed()
                             ? costliest(view(), other_time(heatmap().metric()), all, most_hot_rows)
                             : std::vector<NodeId>()) {
    if (!std::ranges::contains(nodes, id)) nodes.push_back(id);
  }
  for (const NodeId id : nodes)
    add_row(*model_.invisibleRootItem(), {{}, {id}, Tally(view(), heatmap().metric(), id)},
            layer_name(analysis().graph, id), operator_name(view(), id), 1);
}

void HotSpots::fill() {
  const auto by = static_cast<By>(by_->currentData().toInt());
  QStringList titles{by == By::type ? tr("Type") : tr("Part"), tr("Share"),
                     Heatmap::title_of(heatmap().metric())};
  if (timed()) titles << Heatmap::title_of(other_time(heatmap().metric())) << tr("Bound by");
  model_.clear();
  parts_.clear();
  warning_key_->hide();
  model_.setHorizontalHeaderLabels(titles << tr("Type"));
  QStandardItem& root = *model_.invisibleRootItem();
  if (by == By::node) add_layers();
  if (by == By::block) add_parts(root, breakdown_->parts());
  if (by == By::block) add_grandchildren(root);
  for (LayerType& type :
       by == By::type ? layer_types(analysis(), breakdown_->blocks()) : std::vector<LayerType>()) {
    Part part{.nodes = std::move(type.nodes)};
    for (const NodeId id : part.nodes) part.cost += Tally(view(), heatmap().metric(), id);
    if (part.cost.number() > 0) add_row(root, std::move(part), qt(type.name), {}, type.count);
  }
  for (int column = 1; column < titles.size() - 1; ++column)
    model_.setHeaderData(column, Qt::Horizontal, Qt::DescendingOrder, Qt::InitialSortOrderRole);
  rows_->setRootIsDecorated(by == By::block);
  // The parts are in order already, with the remainder last.
  rows_->sortByColumn(by == By::block ? -1 : 1, Qt::DescendingOrder);
  if (by == By::block && root.rowCount() <= 6) rows_->expand(model_.index(0, 0));
  // On a busy machine, savings and bounds would be those of the other work.
  int columns = static_cast<int>(titles.size()) - (by == By::type ? 1 : 0);
  if (heatmap().metric() == Metric::latency &&
      (view().timings->busy() || !view().timings->recording.limits))
    columns = 3;
  rows_->keep_columns(3, columns);
  rows_->fit_columns();
  rows_->set_width(1, fontMetrics().averageCharWidth() * 13);
}

QModelIndex HotSpots::row_holding(const QModelIndex& parent,
                                  const std::vector<NodeId>& nodes) const {
  for (int row = 0; row < model_.rowCount(parent); ++row) {
    const QModelIndex index = model_.index(row, 0, parent);
    const Part& part = parts_[index.data(key_role).toUInt()];
    if (!std::ranges::all_of(nodes,
                             [&](NodeId id) { return holds(breakdown_->blocks(), part, id); }))
      continue;
    const QModelIndex inner = rows_->isExpanded(index) ? row_holding(index, nodes) : QModelIndex();
    return inner.isValid() ? inner : index;
  }
  return {};
}

void HotSpots::show_selection() {
  colour_rows(*model_.invisibleRootItem());
  std::vector<NodeId> costly = selected_nodes();
  std::erase_if(costly,
                [&](NodeId id) { return Tally(view(), heatmap().metric(), id).number() <= 0; });
  const QModelIndex row =
      costly.empty() ? QModelIndex() : row_holding({}, {costly.front(), costly.back()});
  rows_->mark(row.isValid() ? QItemSelection(row, row) : QItemSelection());
}

}  // namespace layerheat
