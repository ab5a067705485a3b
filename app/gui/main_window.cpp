#include "app/gui/main_window.h"

#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QVBoxLayout>

#include "app/engine/files.h"
#include "app/gui/compare_window.h"
#include "app/gui/gpu_table.h"
#include "app/gui/operator_panel.h"
#include "app/gui/phase_bar.h"
#include "app/gui/preferences.h"
#include "app/gui/status_bar.h"
#include "app/gui/tool_bar.h"
#include "app/gui/tune_dialog.h"
#include "app/gui/weight_panel.h"
#include "core/insight/facts/first_screen.h"
#include "core/model/inputs/input_line.h"
#include "core/sources/traces/traces.h"
#include "views/docks/chart_panel.h"
#include "views/docks/inputs_editor.h"
#include "views/docks/inspector.h"
#include "views/docks/match_list.h"
#include "views/graph/graph_view.h"
#include "views/style/theme.h"
#include "views/style/wording.h"
#include "views/widgets/banner.h"
#include "views/widgets/card_strip.h"
#include "views/widgets/start_page.h"

namespace layerheat {
namespace {

constexpr QLatin1StringView geometry_key("window/geometry");

}  // namespace

MainWindow::MainWindow(const ViewOptions& start, std::optional<ModelRequest> model)
    : BaseWindow(std::make_unique<Document>()),
      cards_(new CardStrip),
      pages_(new QStackedWidget),
      graph_(new GraphView) {
  if (!restoreGeometry(QSettings().value(geometry_key).toByteArray()))
    resize(QSize(1440, 900).boundedTo(screen()->availableSize() * 0.94));
  add_actions(start);
  if (model) open(std::move(*model));
  tools_ = new ToolBar(this);
  addToolBar(tools_);
  tools_->hide();
  addToolBarBreak();
  phases_ = new PhaseBar(this);
  addToolBar(phases_);
  phases_->hide();

  auto* start_page = new StartPage(bundled_samples(), recent_files());
  connect(start_page, &StartPage::browse, this, &MainWindow::browse);
  connect(start_page, &StartPage::browse_pair, this, &MainWindow::browse_pair);
  connect(start_page, &StartPage::pair_chosen, this,
          [](const std::filesystem::path& a, const std::filesystem::path& b) {
            show_comparison({{ModelRequest{a}, ModelRequest{b}}});
          });
  connect(start_page, &StartPage::chosen, this,
          [this](const std::filesystem::path& path) { open({path}); });
  pages_->addWidget(start_page);
  pages_->addWidget(graph_);
  setCentralWidget(under_banner(&banner(), under_banner(cards_, pages_)));

  if (start.metric) tools_->set_metric(*start.metric);
  connect_views();
  connect_inspection();
  // The workspace is laid out while the file is read.
  if (document_.busy()) show_workspace(true);
}

void MainWindow::connect_inspection() {
  auto* weights = findChild<WeightPanel*>();
  connect(weights, &WeightPanel::wants_saved, this, &MainWindow::save_weight);
  connect(findChild<Inspector*>(), &Inspector::wants_documentation, this,
          [this] { DockSet::bring_up(*findChild<OperatorPanel*>()); });
  connect(graph_, &GraphView::wants_menu, this, &MainWindow::show_graph_menu);
  connect(graph_, &GraphView::picked_edge, this, [this](TensorId tensor) {
    document_.select({.tensor = tensor});
    findChild<Inspector*>()->parentWidget()->raise();
  });
  // A click on a weight's name asks for its values.
  for (const Panel* panel : std::array<Panel*, 2>{findChild<Inspector*>(), findChild<MatchList*>()})
    connect(panel, &Panel::picked, this, [this, weights](const Selection& chosen) {
      const Graph& graph = document_.model()->analysis->graph;
      if (graph.tensors.holds(chosen.tensor) && graph.tensors[chosen.tensor].stored() &&
          graph.tensors[chosen.tensor].role != Role::cache && docks_.applies(*weights)) {
        weights->parentWidget()->show();
        weights->parentWidget()->raise();
      }
    });
}

void MainWindow::connect_views() {
  connect(&document_, &Document::model_changed, this, &MainWindow::show_model);
  connect(&document_, &Document::model_changed, this, &MainWindow::show_matches);
  connect(&document_, &Document::scene_changed, this, &MainWindow::show_heatmap);
  connect(&document_, &Document::selection_changed, this, &MainWindow::show_selection);
  connect(&document_, &Document::wants_shown, graph_, &GraphView::reveal);

  connect(&document_, &Document::changed_on_disk, this, [this] {
    banner().say(Banner::Tone::note, tr("The file has changed on disk."), tr("Reload"),
                 [this] { reload(); });
  });
  connect(&navigator_, &Navigator::found_changed, this, &MainWindow::show_matches);

  connect(graph_, &GraphView::picked, this, [this](ItemId item) {
    document_.select({.item = item});
    docks_.uncover_inspector();
  });
  connect(cards_, &CardStrip::wants_leader, this,
          [this] { document_.reveal({.item = graph_->heatmap()->leader()}); });
  connect(cards_, &CardStrip::wants_finding, this, &MainWindow::show_finding);
  connect(cards_, &CardStrip::wants_profile, this, &MainWindow::profile);
  connect(cards_, &CardStrip::wants_sizes, this, [this] { DockSet::bring_up(inputs_editor()); });
  connect(graph_, &GraphView::toggled, &document_, &Document::toggle);
  for (const Panel* panel : docks_.panels()) {
    connect(panel, &Panel::picked, &document_, &Document::reveal);
    connect(panel, &Panel::wants_export, this, &MainWindow::export_own_chart);
    connect(panel, &Panel::wants_profile, this, &MainWindow::profile);
    connect(panel, &Panel::wants_settings, &action("profile_settings"), &QAction::trigger);
  }
  connect(tools_, &ToolBar::inputs_entered, this, [this] {
    if (auto request = typed_request()) document_.recount(std::move(*request));
  });
  connect(&inputs_editor(), &InputsEditor::edited, this,
          [this](const std::vector<InputEdit>& edits) {
            ModelRequest request = document_.model()->request;
            request.trace = {};
            for (const InputEdit& edit : edits) {
              const Result<> applied =
                  apply_input_edit(edit, document_.model()->analysis->graph.inputs, request.inputs);
              if (applied) continue;
              show_error(applied.error().message);
              inputs_editor().drop_last_edit();
              return;
            }
            document_.recount(std::move(request));
          });
  connect(&document_, &Document::failed, this, [this] {
    // While inputs are missing, a correct edit can fail too, so it is kept.
    if (document_.model() != nullptr && !document_.model()->analysis->graph.truncated)
      inputs_editor().drop_last_edit();
  });
  connect(&document_, &Document::failed, this, [this](const Message& problem) {
    if (const auto trace = std::exchange(pending_trace_, std::nullopt))
      banner().say(Banner::Tone::error, for_window(problem),
                   traces::kind_of(trace->path) == traces::TraceKind::none
                       ? tr("Open the Model Alone")
                       : tr("Open the Trace Alone"),
                   [this, trace] { open(*trace); });
  });
  connect(phases_, &PhaseBar::changed, this, &MainWindow::follow_phase_bar);
  connect(
      &document_, &Document::busy_changed, this,
      [this] {
        if (document_.busy()) return;
        if (document_.model() == nullptr) {
          show_workspace(false);
        } else if (phase_waits_) {
          follow_phase_bar();
        } else {  // An error also ends here, and leaves the model as it was.
          if (document_.model()->request.gpu || tools_->devices().gpu()) show_device();
          phases_->show_pass(*document_.model()->analysis, document_.model()->request.inputs);
        }
      },
      Qt::QueuedConnection);
  connect(findChild<GpuTable*>(), &GpuTable::gpu_chosen, this, [this](const predict::GpuSpec& gpu) {
    tools_->show_model(*document_.model()->analysis, gpu);
    profile();
  });
  connect(tools_, &ToolBar::gpu_changed, this, &MainWindow::follow_gpu);
  connect(tools_, &ToolBar::metric_changed, this, &MainWindow::show_colours);
  connect(tools_, &ToolBar::searched, &navigator_, &Navigator::search);
  connect(tools_, &ToolBar::wants_match, &navigator_, &Navigator::go_to_match);
}

InputsEditor& MainWindow::inputs_editor() const { return *findChild<InputsEditor*>(); }

std::vector<GraphView*> MainWindow::graphs() const { return {graph_}; }

std::vector<std::filesystem::path> MainWindow::files() const {
  const ModelRequest& request = document_.model()->request;
  std::vector paths{request.path, request.trace.timings, request.trace.layers,
                    request.trace.capture};
  std::erase(paths, "");
  return paths;
}

void MainWindow::reload() { document_.recount(document_.model()->request); }

void MainWindow::follow_phase_bar() {
  phase_waits_ = document_.busy();
  if (phase_waits_) return;
  const OpenModel& model = *document_.model();
  ModelRequest request = model.request;
  request.trace = {};
  request.decoder = model.analysis->decoder;
  request.inputs = phases_->applied_to(model.analysis->graph.inputs, std::move(request.inputs));
  document_.recount(std::move(request));
}

void MainWindow::follow_gpu() {
  ModelRequest request = document_.model()->request;
  if (tools_->devices().gpu()) {
    profile();
  } else if (std::exchange(request.gpu, std::nullopt)) {
    request.prediction.reset();
    document_.recount(std::move(request));
  }
}

void MainWindow::show_device() {
  const OpenModel& model = *document_.model();
  tools_->show_model(*model.analysis, model.request.gpu);
  name_profile_action(action("profile"), model.request.gpu.has_value());
  enable_actions();
}

void MainWindow::show_workspace(bool wanted) {
  tools_->setEnabled(document_.model() != nullptr);
  docks_.set_enabled(document_.model() != nullptr);
  if (wanted == (pages_->currentWidget() == graph_)) return;
  pages_->setCurrentWidget(wanted ? graph_ : pages_->widget(0));
  wanted ? docks_.arrange(false) : docks_.hide();
  tools_->setVisible(wanted);
  phases_->hide();  // The saved layout may show it, and only a model can say whether it applies.
}

void MainWindow::show_model(bool same_picture) {
  const OpenModel& model = *document_.model();
  const Analysis& analysis = *model.analysis;
  const bool first = pages_->widget(0) != graph_;
  if (first) {
    show_workspace(true);
    QWidget* start_page = pages_->widget(0);
    pages_->removeWidget(start_page);
    start_page->deleteLater();
    enable_model_actions();
  }
  setWindowTitle(qt(analysis.file_name()) + " – LayerHeat");
  if (inspection_) inspection_->stop();
  inspection_ = std::make_shared<Inspection>(model.request, model.analysis);
  for (InspectingPanel* panel : findChildren<InspectingPanel*>())
    panel->set_inspection(inspection_);
  const View view = *model.view;
  docks_.show_for(view);
  show_device();
  if (!phase_waits_) phases_->show_pass(analysis, model.request.inputs);
  if (!model.provisional) pending_trace_.reset();
  status().show_totals(view);
  inputs_editor().set_options(model.request.inputs);

  const bool timed = is_timed(tools_->chosen_metric());
  const bool had_timings =
      same_picture && graph_->heatmap()->view().timings != nullptr && view.timed() &&
      (graph_->heatmap()->view().timings->latency.median == view.timings->latency.median ||
       (graph_->heatmap()->view().is_predicted() && view.is_predicted()));
  breakdowns_.clear();
  const Metric counted = leading_metric(View(analysis, nullptr));
  QSignalBlocker shown_below(tools_);
  if (!model.provisional && std::exchange(leading_, counted) == tools_->chosen_metric())
    tools_->set_metric(counted);
  if (view.timed() && !timed && !had_timings) tools_->set_metric(Metric::latency);
  if (!view.timed() && timed && !first) tools_->set_metric(counted);
  if (!model.provisional &&
      !action(std::string(name_of(tools_->chosen_metric())).c_str()).isEnabled())
    tools_->set_metric(leading_metric(view));
  shown_below.unblock();
  cards_->show_model(*breakdown_by(leading_metric(view)), model.provisional);
  show_heatmap();
  show_notes();
  if (!same_picture || (view.timed_now() && !had_timings)) graph_->show_start();
  if (!same_picture) graph_->setFocus();
  tools_->show_inputs(analysis.graph.inputs, !model.provisional);
}

void MainWindow::show_notes() {
  const View view = *document_.model()->view;
  const Analysis& analysis = view;
  const auto note = [this](const QString& text, const QString& offer = {},
                           const std::function<void()>& act = {}) {
    banner().say(Banner::Tone::note, text, offer, act);
  };
  if (document_.model()->provisional) {
    note({});
  } else if (view.stale) {
    note(tr("The timings are out of date: the inputs or the file have changed."), tr("Profile"),
         [this] { profile(); });
  } else if (is_timed(tools_->chosen_metric()) && !view.timed()) {
    note(tr("Latency has not been measured for these inputs."),
         action("profile").isEnabled() ? action("profile").iconText() : QString(),
         [this] { profile(); });
  } else if (input_line(analysis.graph.inputs).contains("=?") && analysis.graph.truncated &&
             analysis.origin.has_model()) {
    note(
        tr("This file does not record its inputs. Replace each ? under Inputs with a shape such as "
           "1x3x224x224, or with a value, and press Enter."));
  } else {
    // The other notes are folded under the cards, so that a warning stands out.
    const Trust trust(view);
    const QString warning = trust.level == Trust::Level::low ? for_window(trust.reason) : QString();
    if (const Keeping& keeping = document_.model()->keeping; !keeping.note().isEmpty()) {
      note((keeping.note() + '\n' + warning).trimmed(),
           keeping.restored ? tr("Profile Again") : action("save").iconText(),
           [this, again = keeping.restored.has_value()] {
             action(again ? "profile" : "save").trigger();
           });
      return;
    }
    if (!analysis.graph.needs_a_run) {
      note(warning,
           assumes_single_pixel(analysis.graph) && analysis.origin.has_model() ? tr("Set Sizes")
                                                                               : QString(),
           [this] { DockSet::bring_up(inputs_editor()); });
      return;
    }
    note(tr("Some shapes depend on the data, so the totals are lower bounds."),
         tr("Run once for shapes"), [this] {
           if (auto request = typed_request()) {
             request->learn_shapes = true;
             document_.recount(std::move(*request));
           }
         });
  }
}

std::shared_ptr<const Breakdown> MainWindow::breakdown_by(Metric metric) {
  std::shared_ptr<const Breakdown>& made = breakdowns_[metric];
  const OpenModel& model = *document_.model();
  if (!made) made = std::make_shared<const Breakdown>(*model.view, model.drawing.blocks, metric);
  return made;
}

void MainWindow::show_colours() {
  if (document_.model() == nullptr) return;
  const bool was_timed = is_timed(graph_->heatmap()->metric());
  show_heatmap();
  if (!document_.model()->view->timed() && was_timed != is_timed(tools_->chosen_metric()))
    show_notes();
}

void MainWindow::show_heatmap(ItemId anchor) {
  const OpenModel& model = *document_.model();
  const bool redrawn = graph_->heatmap() != nullptr &&
                       &graph_->heatmap()->view() == model.view.get() &&
                       &graph_->heatmap()->scene() != model.drawing.scene.get();
  const auto heatmap = std::make_shared<const Heatmap>(
      model.view, model.drawing.outline, model.drawing.scene, breakdown_by(tools_->chosen_metric()),
      action("log_scale").isChecked());
  cards_->show_headline(*heatmap->breakdown());
  graph_->set_heatmap(heatmap, anchor);
  if (redrawn && !anchor) graph_->show_start();
  for (Panel* panel : docks_.panels()) panel->set_heatmap(heatmap);
}

void MainWindow::show_finding(const Finding& finding) {
  if (finding.gap) {
    ChartPanel& timeline = *findChild<ChartPanel*>("timeline");
    DockSet::bring_up(timeline);
    timeline.set_in_sight(true);
    timeline.show_gap(*finding.gap);
    return;
  }
  document_.reveal({.node = finding.nodes.at(0)});
  graph_->set_found(finding.nodes);
  marks_finding_ = true;
}

void MainWindow::show_selection() {
  if (std::exchange(marks_finding_, false)) graph_->set_found(navigator_.found());
  graph_->set_selection(document_.selection());
  for (Panel* panel : docks_.panels()) panel->set_selection(document_.selection());
  tools_->show_matches(navigator_.match_number(), navigator_.found()
                                                      ? std::optional(navigator_.matches().size())
                                                      : std::nullopt);
}

void MainWindow::show_matches() {
  // The navigator hears of a new model before the graph has it.
  if (graph_->heatmap() == nullptr ||
      &graph_->heatmap()->outline() != document_.model()->drawing.outline.get())
    return;
  graph_->set_found(navigator_.found());
  findChild<MatchList*>()->set_matches(navigator_.matches());
  docks_.show_matches(navigator_.found().has_value());
  enable_actions();
  show_selection();
}

std::optional<ModelRequest> MainWindow::typed_request() {
  const OpenModel& model = *document_.model();
  ModelRequest request = model.request;
  request.trace = {};  // A trace's times hold only for the sizes that it was recorded with.
  const Result<> typed = apply_input_line(tools_->typed_inputs().toStdString(),
                                          model.analysis->graph.inputs, request.inputs);
  if (typed) return request;
  show_error(typed.error().message);
  return std::nullopt;
}

void MainWindow::profile() {
  const auto plan = plan_on(tools_->devices().device());
  if (!plan) return;
  const bool resizable = document_.model()->analysis->origin.has_model();
  std::optional<ModelRequest> request = resizable ? typed_request() : document_.model()->request;
  if (!request) return;
  request->prediction.reset();
  request->gpu = tools_->devices().gpu();
  if (request->gpu) {
    request->prediction = {plan->settings.precision, resizable ? plan->sweep : Sweep()};
    document_.recount(std::move(*request));
  } else {
    document_.profile(std::move(*request), *plan);
  }
}

void MainWindow::tune() {
  const auto plan = plan_on(tools_->devices().device());
  std::optional<ModelRequest> request = plan ? typed_request() : std::nullopt;
  if (!request) return;
  request->prediction.reset();
  TuneRequest wanted{std::move(*request), *plan};
  wanted.plan.sweep = {};
  (new TuneDialog(this, std::move(wanted)))->open();
}

void MainWindow::closeEvent(QCloseEvent* event) {
  QSettings().setValue(geometry_key, saveGeometry());
  docks_.save();
  BaseWindow::closeEvent(event);
}

}  // namespace layerheat
