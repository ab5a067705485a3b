// The comparison window's menus and toolbar.
#include <QComboBox>
#include <QLineEdit>
#include <QMenuBar>

#include <QApplication>
#include <QLabel>
#include "app/engine/pages.h"
#include "app/gui/compare_window.h"
#include "app/gui/main_window.h"
#include "app/gui/menus.h"
#include "app/gui/profile_dialog.h"
#include "app/gui/tool_bar.h"
#include "core/model/inputs/input_line.h"
#include "core/output/saved_comparison/saved_comparison.h"
#include "core/output/text/formats.h"
#include "views/compare/difference_table.h"
#include "views/compare/pair_view.h"
#include "views/docks/rows.h"
#include "views/style/theme.h"
#include "views/widgets/banner.h"

namespace layerheat {

void CompareWindow::replace(std::size_t side, ModelRequest model, Both<ModelRequest> models) {
  if (is_saved_comparison(model.path)) {
    open({.saved = model.path});
    return;
  }
  models[side] = std::move(model);
  // A saved comparison leaves no model for the other side.
  if (models[1 - side].path.empty()) {
    choose(1 - side, models);
  } else {
    open({std::move(models)});
  }
}

void CompareWindow::choose(std::size_t side, const Both<ModelRequest>& models) {
  dialogs().choose_model(side == 0 ? tr("Choose Model A") : tr("Choose Model B"),
                         [=, this](const auto& path) { replace(side, {path}, models); });
}

void CompareWindow::save() {
  dialogs().save_as(action("save").iconText(), {tr("Saved comparison") + " (*.layerheat)"}, files(),
                    [this] {
                      return [comparison = pair()->comparison](const auto&) -> Result<std::string> {
                        return to_saved(*comparison);
                      };
                    });
}

void CompareWindow::run(bool profile) {
  const auto plan = plan_on(device_->device());
  if (!plan) return;
  if (const auto gpu = device_->gpu(); gpu && profile) {
    CompareRequest request{pair()->request.models};
    const Both<Precision> precisions{
        plan->settings.precision,
        stored_settings_of_b().precision.value_or(plan->settings.precision)};
    for (const auto [model, precision] : std::views::zip(request.models, precisions)) {
      model.gpu = gpu;
      model.prediction = {precision};
    }
    open(std::move(request));
    return;
  }
  // Profiling keeps the outputs that were compared, and comparing outputs keeps the timings.
  CompareRequest request = pair()->request;
  request.plan = *plan;

  request.plan.sweep = {};
  request.of_b = stored_settings_of_b();
  request.timed = {profile, profile};
  for (ModelRequest& model : request.models) {
    if (profile) model.prediction.reset();
  }
  if (!profile || pair()->comparison->outputs) request.outputs.emplace();
  if (const compare::Comparison& shown = *pair()->comparison;
      !profile && shown.latency && !shown.has_prediction()) {
    // The outputs will stand beside these timings, so they must be of the same settings.
    request.earlier = pair()->comparison;
    const RunSettings b = shown.timings(1).recording.settings();
    request.plan.settings = shown.timings(0).recording.settings();
    request.of_b = {b.device, b.precision, b.optimize};
  }
  open(std::move(request));
}

void CompareWindow::follow_gpu() {
  if (pair() == nullptr) return;
  CompareRequest request{pair()->request.models};
  if (device_->gpu()) {
    run(true);
  } else if (request.models[1].prediction) {
    for (ModelRequest& model : request.models) {
      model.gpu.reset();
      model.prediction.reset();
    }
    open(std::move(request));
  }
}

void CompareWindow::recount() {
  if (pair() == nullptr || !pair()->request.has_models()) return;
  CompareRequest request{pair()->request.models};
  for (const std::size_t side : {0U, 1U}) {
    if (pair()->missing && pair()->missing->first == side) continue;
    const Result<> typed = apply_input_line(view_->inputs(side).text().toStdString(),
                                            pair()->comparison->sides[side]->graph.inputs,
                                            request.models[side].inputs);
    if (typed) continue;
    show_error(typed.error().message);
    return;
  }
  open(std::move(request));
}

void CompareWindow::show_graph_menu(std::size_t side, QPoint position) {
  QMenu* menu = menu_for(view_->graph(side));
  if (pair()->request.has_models())
    menu->addAction(tr("&Inspect This Model, with Its Weights"),
                    [model = pair()->request.models[side]] {
                      auto* window = new MainWindow({}, model);
                      window->setAttribute(Qt::WA_DeleteOnClose);
                      window->show();
                    });
  menu->popup(position);
}

void CompareWindow::export_rows() {
  std::vector<RowSource> sources;
  int first = 0;
  for (const auto& [by, title] : DifferenceTable::groupings()) {
    if (by == table_->by()) first = static_cast<int>(sources.size());
    sources.push_back({by == By::node ? QString() : qt(name_of(by)), title,
                       [comparison = pair()->comparison, rows = by] {
                         return bundle_table(*comparison, rows, bundles_by(rows, *comparison));
                       }});
  }
  export_csv(std::move(sources), first);
}

void CompareWindow::export_report() {
  dialogs().save_as(
      action("export_report").iconText(), {"HTML (*.html)", "Markdown (*.md)", "JSON (*.json)"},
      files(), [this] {
        return [comparison = pair()->comparison, by = table_->by()](const auto& path) {
          return format_of(path).and_then([&](OutputFormat format) -> Result<std::string> {
            return format == OutputFormat::html ? html_report(*comparison, {})
                                                : write_comparison(*comparison, by, format);
          });
        };
      });
}

void CompareWindow::add_actions() {
  QMenu* file = menuBar()->addMenu(tr("&File"));
  add_action(file, {"open_a", tr("Open as &A…"), QKeySequence::Open, Glyph::open},
             [this] { choose(0, document_.wanted_files().models); });
  add_action(file, {"open_b", tr("Open as &B…"), Qt::CTRL | Qt::Key_D, Glyph::open},
             [this] { choose(1, document_.wanted_files().models); });
  add_model_action(file,
                   {"swap", tr("&Swap A and B"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, Glyph::swap},
                   [this] { document_.swap_sides(); });
  add_action(file, {"reload", tr("Re&load"), Qt::Key_F5, Glyph::reload},
             [this] { open(document_.wanted_files()); });
  file->addSeparator();
  add_model_action(file, {"save", tr("Sa&ve Comparison…"), QKeySequence::Save, Glyph::save},
                   [this] { save(); });
  add_model_action(file, {"export_table", tr("&Export CSV…"), Qt::CTRL | Qt::Key_E, Glyph::table},
                   [this] { export_rows(); });
  add_model_action(file, {"export_report", tr("Export Re&port…"), Qt::CTRL | Qt::ALT | Qt::Key_H},
                   [this] { export_report(); });
  add_picture_export(file);
  add_model_action(
      file, {"export_waterfall", tr("Export &Waterfall…"), Qt::CTRL | Qt::ALT | Qt::Key_1}, [this] {
        export_chart(Picture::waterfall, [this] {
          return [comparison = pair()->comparison](FigureFormat format, const Theme& theme) {
            return make_waterfall_figure(*comparison, format, theme);
          };
        });
      });
  file->addSeparator();
  add_action(file, {"close", tr("&Close"), Qt::CTRL | Qt::Key_W}, [this] { close(); });
  add_action(file, {"quit", tr("&Quit"), Qt::CTRL | Qt::Key_Q}, &QApplication::closeAllWindows);

  QMenu* model = menuBar()->addMenu(tr("&Model"));
  add_model_action(model, {"profile", tr("&Profile"), Qt::CTRL | Qt::Key_R, Glyph::run},
                   [this] { run(true); });
  add_model_action(model, {"outputs", tr("Compare &Outputs"), Qt::CTRL | Qt::Key_Y, Glyph::compare},
                   [this] { run(false); });
  add_model_action(model,
                   {"profile_settings", tr("Profile &Settings…"), Qt::CTRL | Qt::SHIFT | Qt::Key_R,
                    Glyph::settings},
                   [this] { ask_profile_settings(this, [this] { run(true); }, true); });
  add_model_action(
      model, {"discard_profile", tr("&Discard the Profile"), Qt::CTRL | Qt::SHIFT | Qt::Key_Delete},
      [this] {
        discard_profile(pair()->keeping.key);
        open({pair()->request.models});
      });

  QMenu* go = menuBar()->addMenu(tr("&Go"));
  add_model_action(go, {"find", tr("&Search"), Qt::CTRL | Qt::Key_F, Glyph::search},
                   [this] { search_->setFocus(Qt::ShortcutFocusReason); });
  add_model_action(go, {"next_match", tr("&Next Match"), Qt::Key_F3}, [this] { go_to_match(1); });
  add_model_action(go, {"previous_match", tr("Pre&vious Match"), Qt::SHIFT | Qt::Key_F3},
                   [this] { go_to_match(-1); });

  QMenu* view = menuBar()->addMenu(tr("&View"));
  add_picture_controls(view, view_options_);
  add_schemes(view->addMenu(tr("&Theme")));
  add_help(menuBar()->addMenu(tr("&Help")), dialogs());
}

void CompareWindow::add_tool_bar() {
  QToolBar& bar = *addToolBar(tr("Toolbar"));
  bar.setMovable(false);
  bar.toggleViewAction()->setVisible(false);
  const auto button = [&](const char* name, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly) {
    add_button(bar, &action(name), style);
  };
  for (const char* name : {"open_a", "swap", "open_b"}) button(name);
  for (const std::size_t side : {0U, 1U})
    connect(&view_->inputs(side), &QLineEdit::returnPressed, this, &CompareWindow::recount);
  add_labelled(bar, ToolBar::tr("Device"), device_ = new DeviceBox, "device");
  connect(device_, &QComboBox::activated, this, &CompareWindow::follow_gpu);
  button("profile", Qt::ToolButtonTextBesideIcon);
  button("profile_settings");
  button("outputs", Qt::ToolButtonTextBesideIcon);

  metric_ = new QComboBox;
  for (const Metric each : all_metrics) {
    if (each != Metric::winnable)
      metric_->addItem(Heatmap::title_of(each), std::to_underlying(each));
  }
  metric_->addItems({tr("Error"), tr("Signal-to-noise")});
  add_labelled(bar, ToolBar::tr("Colour by"), metric_, "metric");
  scale_ = new QComboBox;
  scale_->setObjectName("scale");
  scale_->setAccessibleName(tr("Scale"));
  scale_->addItems({tr("Difference"), tr("Shared scale")});
  scale_->setCurrentIndex(view_options_.shared_scale ? 1 : 0);
  bar.addWidget(scale_);
  bar.addSeparator();
  bar.addWidget(search_ = new FilterField(ToolBar::tr("Search"), ToolBar::tr("Search")));
  bar.addWidget(matches_ = new QLabel);
  search_->setObjectName("search");
  matches_->setObjectName("matches");
  matches_->setContentsMargins(4, 0, 4, 0);
  connect(search_, &FilterField::settled, this, &CompareWindow::search);
  connect(search_, &QLineEdit::returnPressed, this, [this] {
    go_to_match(QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
  });
  for (const char* name : {"save", "export_table", "export_figure"}) button(name);

  connect(scale_, &QComboBox::currentIndexChanged, this, [this] { show_scenes(); });
  connect(metric_, &QComboBox::currentIndexChanged, this, &CompareWindow::choose_colours);
}

void CompareWindow::choose_colours() {
  // The measures of error end the list.
  view_options_.error = magic_enum::enum_cast<ErrorMeasure>(
      static_cast<std::uint8_t>(metric_->currentIndex() + 2 - metric_->count()));
  if (!view_options_.error)
    view_options_.metric = static_cast<Metric>(metric_->currentData().toInt());
  metric_chosen_ = metric_chosen_ || !view_options_.error;
  show_scenes();
  if (pair() == nullptr) return;
  show_notes();
  if (view_options_.error && !pair()->comparison->outputs)
    banner().say(Banner::Tone::note, tr("The outputs have not been compared."),
                 tr("Compare Outputs"), [this] { run(false); });
  if (view_options_.metric == Metric::latency && !view_options_.error &&
      !pair()->comparison->latency)
    banner().say(Banner::Tone::note, tr("Latency has not been measured for these inputs."),
                 tr("Profile"), [this] { run(true); });
}

}  // namespace layerheat
