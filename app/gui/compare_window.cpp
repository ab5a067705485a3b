#include "app/gui/compare_window.h"

#include <QComboBox>
#include <QDockWidget>
#include <QLineEdit>
#include <QScreen>

#include <QLabel>
#include <QStandardItemModel>
#include "app/gui/dropping.h"
#include "app/gui/tool_bar.h"
#include "core/insight/differences/totals.h"
#include "core/model/inputs/input_line.h"
#include "views/compare/difference_table.h"
#include "views/compare/pair_view.h"
#include "views/compare/waterfall.h"
#include "views/docks/inspector.h"
#include "views/style/theme.h"
#include "views/style/wording.h"
#include "views/widgets/banner.h"
#include "views/widgets/node_filter.h"

namespace layerheat {

namespace {

/// Returns the innermost module that is, or holds, `outer` and holds `inner` too.
ItemId module_holding(const Outline& outline, ItemId outer, ItemId inner) {
  for (; outer != root_item; outer = outline.module_around(outer)) {
    for (ItemId at = inner; at; at = outline.items[at].parent) {
      if (at == outer) return outer;
    }
  }
  return root_item;
}

}  // namespace

CompareWindow::CompareWindow(const ViewOptions& start)
    : BaseWindow(std::make_unique<PairDocument>()),
      view_options_(start),
      metric_chosen_(start.metric.has_value()),
      view_(new PairView),
      table_(new DifferenceTable),
      waterfall_(new Waterfall) {
  resize(QSize(1440, 960).boundedTo(screen()->availableSize() * 0.94));
  setCentralWidget(under_banner(&banner(), view_));
  add_docks();
  add_actions();
  add_tool_bar();
  view_->graph(1).setFocus();

  connect(&document_, &PairDocument::pair_changed, this, &CompareWindow::show_pair);
  connect(&document_, &PairDocument::scenes_changed, this, [this](std::size_t side, ItemId anchor) {
    show_scenes(side, anchor);
    if (!anchor) search();
    if (!anchor) view_->show_start();
  });
  connect(&document_, &PairDocument::wants_shown, this, [this](const Both<ItemId>& items) {
    show_scenes();
    select(items, true);
  });
  connect(view_, &PairView::picked, this, &CompareWindow::pick_item);
  connect(view_, &PairView::picked_edge, this, [this](std::size_t side, TensorId tensor) {
    select({}, false);
    view_->graph(side).set_selection({.tensor = tensor});
    inspectors_[side]->set_selection({.tensor = tensor});
    inspectors_[side]->parentWidget()->raise();
  });
  connect(view_, &PairView::wants_file, this,
          [this](std::size_t side) { choose(side, document_.wanted_files().models); });
  for (const std::size_t side : {0U, 1U})
    connect(&view_->graph(side), &GraphView::wants_menu, this,
            [this, side](QPoint position) { show_graph_menu(side, position); });
  // The box of devices goes back to what is shown if a prediction fails.
  connect(&document_, &PairDocument::failed, this, [this] {
    if (pair() != nullptr) enable_actions();
  });
  connect(view_, &PairView::toggled, &document_, &PairDocument::toggle);
  connect(table_, &DifferenceTable::picked, this, &CompareWindow::pick_rows);
  connect(waterfall_, &Waterfall::picked, this, [this](const std::vector<std::size_t>& rows) {
    table_->mark(rows);
    pick_rows(rows, false);
  });
}

void CompareWindow::add_docks() {
  for (const std::size_t side : {0U, 1U}) {
    inspectors_[side] = new Inspector;
    inspectors_[side]->setWindowTitle(side == 0 ? tr("Inspector A") : tr("Inspector B"));
    inspectors_[side]->setObjectName(side == 0 ? "inspector_a" : "inspector_b");
    inspectors_[side]->set_in_sight(true);
    connect(inspectors_[side], &Panel::picked, this, [this, side](const Selection& wanted) {
      if (wanted.node) pick_rows({pair()->pairing->row_of(side, wanted.node)}, false);
      if (wanted.tensor) inspectors_[side]->set_selection(wanted);
    });
  }
  setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
  QList<QDockWidget*> docks;
  for (QWidget* content :
       std::array<QWidget*, 4>{table_, inspectors_[0], inspectors_[1], waterfall_}) {
    docks << new QDockWidget(content->windowTitle());
    docks.back()->setWidget(content);
    docks.back()->setTitleBarWidget(new QWidget);
    docks.back()->setFeatures(QDockWidget::NoDockWidgetFeatures);
    addDockWidget(Qt::BottomDockWidgetArea, docks.back());
  }
  tabifyDockWidget(docks[1], docks[2]);
  tabifyDockWidget(docks[2], docks[3]);
  docks[2]->raise();
  resizeDocks(docks.first(2), {width() * 13 / 20, width() * 7 / 20}, Qt::Horizontal);
  resizeDocks({docks[0]}, {height() / 4}, Qt::Vertical);
}

void CompareWindow::search() {
  found_rows_.clear();
  match_ = -1;
  if (pair() == nullptr) return;
  const NodeFilter filter(search_->text());
  std::set<std::size_t> rows;
  for (const std::size_t side : {0U, 1U}) {
    const Graph& graph = pair()->comparison->sides[side]->graph;
    std::vector<NodeId> nodes = filter.empty() ? std::vector<NodeId>() : graph.all_nodes();
    const std::set tensors(std::from_range,
                           filter.empty() ? std::vector<TensorId>() : filter.tensors_in(graph));
    std::erase_if(nodes, [&](NodeId id) {
      const auto is_found = [&](TensorId tensor) { return tensors.contains(tensor); };
      return !filter.matches(graph, id) && std::ranges::none_of(graph.nodes[id].inputs, is_found);
    });
    for (const NodeId id : nodes) rows.insert(pair()->pairing->row_of(side, id));
    view_->graph(side).set_found(filter.empty() ? std::nullopt : std::optional(nodes));
  }
  found_rows_.assign_range(rows);
  matches_->setText(filter.empty() ? QString() : ToolBar::tr("%1 found").arg(rows.size()));
}

void CompareWindow::go_to_match(int step) {
  const auto count = std::ssize(found_rows_);
  if (count == 0) return;
  match_ = (std::max<std::ptrdiff_t>(match_, step < 0 ? 0 : -1) + step + count) % count;
  matches_->setText(ToolBar::tr("%1 of %2").arg(match_ + 1).arg(count));
  const std::vector rows{found_rows_[static_cast<std::size_t>(match_)]};
  table_->mark(rows);
  pick_rows(rows, false);
}

void CompareWindow::select(const Both<ItemId>& items, bool reveal) {
  view_->select(items, reveal);
  for (const std::size_t side : {0U, 1U}) {
    const Item& item = pair()->drawings[side].outline->items[items[side] ? items[side] : root_item];
    inspectors_[side]->set_selection({items[side], item.node, item.tensor});
  }
}

std::vector<GraphView*> CompareWindow::graphs() const {
  return {&view_->graph(0), &view_->graph(1)};
}

std::vector<std::filesystem::path> CompareWindow::files() const {
  if (pair()->request.finished) return {pair()->comparison->sides[0]->path};
  if (!pair()->request.saved.empty()) return {pair()->request.saved};
  return {pair()->request.models[0].path, pair()->request.models[1].path};
}

void CompareWindow::show_colours() { show_scenes(); }

void CompareWindow::enable_actions() {
  const DrawnPair& shown = *pair();
  const compare::Comparison& comparison = *shown.comparison;
  const bool both = !shown.missing;
  const bool has_models = both && shown.request.has_models();
  const auto can_run = [](const auto& side) { return side->origin.can_run(); };
  const bool runs = has_models && std::ranges::all_of(comparison.sides, can_run);
  const ModelRequest& b = shown.request.models[1];
  const auto gpu = b.prediction ? b.gpu : std::nullopt;
  enable_model_actions();
  for (const char* name : {"swap", "save", "export_table", "export_report", "export_figure"})
    action(name).setEnabled(both);
  for (const char* name : {"profile", "profile_settings"})
    action(name).setEnabled(has_models && (gpu || std::ranges::any_of(comparison.sides, can_run)));
  action("outputs").setEnabled(runs);
  action("discard_profile").setEnabled(!shown.keeping.key.empty());
  action("export_waterfall").setEnabled(comparison.latency.has_value());
  name_profile_action(action("profile"), gpu.has_value());
  device_->show_model(comparison.sides[can_run(comparison.sides[0]) ? 0 : 1]->origin, gpu);
  device_->setEnabled(has_models);
  scale_->setEnabled(both);
  for (int row = 0; row < metric_->count(); ++row) {
    const QVariant metric = metric_->itemData(row);
    bool applies = comparison.outputs || runs;
    if (metric.isValid() && is_timed(static_cast<Metric>(metric.toInt()))) {
      applies = comparison.latency || action("profile").isEnabled();
    } else if (metric.isValid()) {
      applies =
          !count_of(comparison.sides[1]->counts.total, static_cast<Metric>(metric.toInt())).blank();
    }
    qobject_cast<QStandardItemModel*>(metric_->model())->item(row)->setEnabled(applies);
  }
  table_->parentWidget()->setVisible(both);
  waterfall_->parentWidget()->setVisible(comparison.latency.has_value());
  for (const std::size_t side : {0U, 1U})
    inspectors_[side]->parentWidget()->setVisible(both || shown.missing->first != side);
}

void CompareWindow::show_notes() {
  const compare::Comparison& comparison = *pair()->comparison;
  QStringList notes;
  for (const Message& note : comparison.warnings()) notes << for_window(note);
  for (const std::size_t side : {0U, 1U}) {
    const Analysis& analysis = *comparison.sides[side];
    if (const auto own = comparison.view(side).caveats(); !own.empty() && !analysis.counts.exact())
      notes << for_window(about(analysis.file_name(), own[0]));
  }
  notes.removeDuplicates();
  notes = notes.mid(0, 3);
  const Keeping& keeping = pair()->keeping;
  if (!keeping.note().isEmpty()) notes << keeping.note();
  banner().say(Banner::Tone::note, notes.join('\n'),
               keeping.restored ? tr("Profile Again") : QString(), [this] { run(true); });
}

void CompareWindow::show_pair(bool same_picture, bool new_outputs) {
  const compare::Comparison& comparison = *pair()->comparison;
  setWindowTitle(
      pair()->missing
          ? qt(comparison.title(0)) + " – LayerHeat"
          : QString("%1 ↔ %2 – LayerHeat").arg(qt(comparison.title(0)), qt(comparison.title(1))));
  enable_actions();
  show_notes();
  view_->show_comparison(comparison);
  if (const auto& missing = pair()->missing)
    view_->show_missing(missing->first, for_window(missing->second));
  for (const std::size_t side : {0U, 1U}) {
    const Analysis& analysis = *comparison.sides[side];
    view_->inputs(side).setText(qt(input_line(analysis.graph.inputs)));
    view_->inputs(side).setCursorPosition(0);
    view_->inputs(side).setReadOnly(!analysis.origin.has_model());
  }

  // Show what was just measured, and nothing that is not.
  const bool newly_timed =
      comparison.latency && (pair()->request.timed[0] || comparison.has_prediction());
  if (new_outputs && !view_options_.error && !pair()->request.finished && !pair()->keeping.restored)
    view_options_.error = ErrorMeasure::error;
  if (!comparison.outputs || (newly_timed && !new_outputs)) view_options_.error.reset();
  if (!metric_chosen_ || (view_options_.metric == Metric::latency && !comparison.latency))
    view_options_.metric = leading_metric(comparison);
  if (newly_timed && (pair()->request.timed[0] || !metric_chosen_))
    view_options_.metric = Metric::latency;
  const QSignalBlocker shown_below(metric_);
  metric_->setCurrentIndex(
      view_options_.error
          ? metric_->count() - 2 + std::to_underlying(*view_options_.error)
          : std::max(metric_->findData(std::to_underlying(*view_options_.metric)), 0));
  if (newly_timed || pair()->keeping.restored) waterfall_->parentWidget()->raise();

  waterfall_->set_comparison(pair()->comparison);
  waterfall_->mark({});
  show_scenes();
  search();
  if (!same_picture || pair()->request.timed[0]) view_->show_start();
  if (const auto& outputs = pair()->comparison->outputs;
      view_options_.error && new_outputs && outputs->first_diverging)
    pick_rows({*outputs->first_diverging}, false);
}

void CompareWindow::show_scenes(std::size_t anchor_side, ItemId anchor) {
  if (pair() == nullptr) return;
  view_options_.log_scale = action("log_scale").isChecked();
  view_options_.shared_scale = scale_->currentIndex() == 1 || pair()->missing;
  view_->show_pair(*pair()->pairing, pair()->scenes(), view_options_, anchor_side, anchor);
  table_->set_comparison(pair()->comparison, view_options_.metric.value_or(Metric::flops),
                         view_options_.error.has_value());
  for (const std::size_t side : {0U, 1U})
    inspectors_[side]->set_heatmap(view_->graph(side).shared_heatmap());
}

void CompareWindow::pick_item(std::size_t side, ItemId item) {
  Both<ItemId> items;
  items[side] = item;
  items[1 - side] = pair()->pairing->counterpart(side, item);
  // A counterpart inside a closed module is shown by that module.
  const Drawing& other = pair()->drawings[1 - side];
  while (items[1 - side] && other.scene->find(items[1 - side]) == nullptr)
    items[1 - side] = other.outline->items[items[1 - side]].parent;
  select(items, false);
  if (item) inspectors_[side]->parentWidget()->raise();

  std::set<std::size_t> rows;
  for (const std::size_t each : {0U, 1U}) {
    const Outline& outline = *pair()->drawings[each].outline;
    if (!items[each] || (each != side && outline.items[items[each]].type !=
                                             pair()->drawings[side].outline->items[item].type))
      continue;
    const NodeId node = outline.items[items[each]].node;
    for (const NodeId id : node ? std::vector{node} : outline.nodes_in(items[each]))
      rows.insert(pair()->pairing->row_of(each, id));
  }
  table_->mark({rows.begin(), rows.end()});
  waterfall_->mark({rows.begin(), rows.end()});
}

void CompareWindow::pick_rows(const std::vector<std::size_t>& rows, bool module) {
  if (pair() == nullptr) return;
  Both<ItemId> items;
  for (const std::size_t side : {0U, 1U}) {
    const Outline& outline = *pair()->drawings[side].outline;
    ItemId& item = items[side];
    for (const std::size_t row : rows) {
      const NodeId lead = pair()->comparison->rows[row].lead[side];
      if (!lead || (item && !module)) continue;
      const ItemId own = outline.item_of[lead];
      const ItemId both = item && item != own ? module_holding(outline, item, own) : own;
      if (both != root_item) item = both;
    }
  }
  waterfall_->mark(rows);
  document_.reveal(items);
}

void CompareWindow::open_dropped(const std::vector<std::filesystem::path>& dropped, QPointF where) {
  const std::size_t side = where.x() < width() / 2.0 ? 0 : 1;
  const Both<ModelRequest> models = document_.wanted_files().models;
  const std::vector<ModelRequest> requests =
      requests_for(dropped, models[side].path.empty() ? nullptr : &models[side]);
  if (requests.size() > 1) {
    open({{requests[0], requests[1]}});
  } else {
    replace(side, requests[0], models);
  }
}

CompareWindow* show_comparison(CompareRequest request) {
  auto* window = new CompareWindow;
  window->setAttribute(Qt::WA_DeleteOnClose);
  window->open(std::move(request));
  window->show();
  return window;
}

}  // namespace layerheat
