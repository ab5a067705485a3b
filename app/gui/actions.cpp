// The window's menus.
#include <QActionGroup>
#include <QMenuBar>

#include "app/engine/files.h"
#include "app/engine/pages.h"
#include "app/gui/main_window.h"
#include "app/gui/menus.h"
#include "app/gui/preferences.h"
#include "app/gui/profile_dialog.h"
#include "app/gui/tool_bar.h"
#include "core/output/perfetto/trace_events.h"
#include "core/output/text/formats.h"
#include "core/sources/saved/saved.h"
#include "views/charts/chart.h"
#include "views/docks/inputs_editor.h"
#include "views/graph/graph_view.h"
#include "views/style/theme.h"

namespace layerheat {

void MainWindow::add_file_menu() {
  QMenu* file = menuBar()->addMenu(tr("&File"));
  add_action(file, {"open", tr("&Open…"), QKeySequence::Open, Glyph::open}, [this] { browse(); });
  QMenu* recent = file->addMenu(tr("Open &Recent"));
  connect(file, &QMenu::aboutToShow, this, [this, recent] {
    recent->clear();
    for (const auto& path : recent_files())
      recent->addAction(qt(path.string()).replace("&", "&&"), this, [this, path] { open({path}); });
    recent->setEnabled(!recent->isEmpty());
  });
  QMenu* samples = file->addMenu(tr("Open Sa&mple"));
  for (const auto& path : bundled_samples())
    samples->addAction(qt(path.filename().string()), this, [this, path] { open({path}); });
  add_action(file, {"compare", tr("&Compare With…"), Qt::CTRL | Qt::Key_D, Glyph::compare},
             [this] { browse_pair(); });
  add_model_action(file, {"add_trace", tr("Add a Tr&ace…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O},
                   [this] { browse_trace(); });
  add_model_action(file, {"reload", tr("Re&load"), Qt::Key_F5, Glyph::reload},
                   [this] { reload(); });
  file->addSeparator();

  using Writer = std::function<Result<std::string>(const OpenModel&, const QString& filter)>;
  const auto add_export = [&](const MenuEntry& entry, const QStringList& filters,
                              const Writer& write) {
    add_model_action(file, entry, [=, this] {
      dialogs().save_as(action(entry.name).iconText(), filters, files(), [this, write] {
        return [write, model = *document_.model()](const auto&, const QString& filter) {
          return write(model, filter);
        };
      });
    });
  };
  add_export({"save", tr("&Save Analysis…"), QKeySequence::Save, Glyph::save},
             {tr("Saved analysis") + " (*.layerheat)"}, [](const OpenModel& model, const auto&) {
               return to_saved(*model.analysis, model.valid_earlier());
             });
  add_export({"export_csv", tr("&Export CSV…"), Qt::CTRL | Qt::Key_E, Glyph::table},
             Dialogs::csv_filters(), [](const OpenModel& model, const QString& filter) {
               return to_csv(node_table(model.view->for_export()), Dialogs::csv_style(filter));
             });
  add_export({"export_report", tr("Export Re&port…"), Qt::CTRL | Qt::ALT | Qt::Key_H},
             {"HTML (*.html)"}, [](const OpenModel& model, const auto&) {
               return html_report(model.view->for_export(), {});
             });
  add_picture_export(file);
  QMenu* charts = file->addMenu(tr("Export C&hart"));
  for (int number = 0; const Picture picture :
                       {Picture::overview, Picture::flame, Picture::memory, Picture::roofline,
                        Picture::batch, Picture::time, Picture::timeline, Picture::context})
    add_model_action(
        charts,
        {std::format("export_{}", name_of(picture)).c_str(), Chart::title_of(picture) + "…",
         Qt::CTRL | Qt::ALT | Qt::Key(Qt::Key_1 + number++)},
        [this, picture] { export_own_chart(picture); });
  add_export({"export_trace", tr("Export &Trace…"), Qt::CTRL | Qt::SHIFT | Qt::Key_T},
             {tr("Trace for Perfetto") + " (*.json)"}, [](const OpenModel& model, const auto&) {
               return to_trace_events(model.view->for_export());
             });
  add_model_action(
      file, {"export_tensorboard", tr("Export to Tensor&Board…"), Qt::CTRL | Qt::SHIFT | Qt::Key_B},
      [this] {
        dialogs().save_in(tr("Choose TensorBoard's Log Folder"), [this] {
          return [view = document_.model()->view](const auto& folder) {
            return write_event_file(folder, view->for_export());
          };
        });
      });
  file->addSeparator();
  add_action(file, {"quit", tr("&Quit"), Qt::CTRL | Qt::Key_Q}, [this] { close(); });
}

void MainWindow::export_own_chart(Picture picture) {
  const std::unique_ptr<Chart> trial = Chart::make(picture);
  trial->set_heatmap(graph_->shared_heatmap());
  if (trial->needs() != Chart::Needs::nothing) {
    show_error(trial->problem());
    return;
  }
  export_chart(picture, [=, this] {
    return std::bind_front(make_chart_figure, picture, graph_->shared_heatmap());
  });
}

void MainWindow::add_model_menu() {
  QMenu* model = menuBar()->addMenu(tr("&Model"));
  running_actions_ << add_action(model,
                                 {"edit_inputs", tr("Edit the &Inputs"), Qt::CTRL | Qt::Key_L},
                                 [this] { tools_->edit_inputs(); });
  add_model_action(
      model,
      {"inputs_table", tr("&Table of Inputs"), Qt::CTRL | Qt::SHIFT | Qt::Key_L, Glyph::sizes},
      [this] { DockSet::bring_up(inputs_editor()); });
  running_actions_ << add_action(
      model, {"profile", tr("&Profile"), Qt::CTRL | Qt::Key_R, Glyph::run}, [this] { profile(); });
  running_actions_.back()->setToolTip(tr("Measure each layer's latency"));
  running_actions_ << add_action(model,
                                 {"profile_settings", tr("Profile &Settings…"),
                                  Qt::CTRL | Qt::SHIFT | Qt::Key_R, Glyph::settings},
                                 [this] { ask_profile_settings(this, [this] { profile(); }); });
  running_actions_.back()->setToolTip(
      tr("Profile settings: another machine, a sweep, precision, runs"));
  running_actions_ << add_action(
      model, {"tune", tr("T&une…"), Qt::CTRL | Qt::ALT | Qt::Key_R, Glyph::tune},
      [this] { tune(); });
  running_actions_.back()->setToolTip(tr("Try faster ways to run the model"));
  add_model_action(model, {"choose_step", tr("&Choose a Step…"), Qt::CTRL | Qt::SHIFT | Qt::Key_P},
                   [this] { choose_step(); });
  add_model_action(model, {"choose_rank", tr("Choose a Ran&k…"), Qt::CTRL | Qt::SHIFT | Qt::Key_K},
                   [this] { choose_rank(); });
}

void MainWindow::add_go_menu() {
  QMenu* go = menuBar()->addMenu(tr("&Go"));
  const auto add = [&](const MenuEntry& entry, const std::function<void()>& act) {
    add_model_action(go, entry, act);
  };
  const auto by_cost = [this](int step) { navigator_.go_by_cost(tools_->chosen_metric(), step); };
  add({"find", tr("&Search"), Qt::CTRL | Qt::Key_F, Glyph::search},
      [this] { tools_->edit_search(); });
  add({"next_match", tr("&Next Match"), Qt::Key_F3}, [this] { navigator_.go_to_match(1); });
  add({"previous_match", tr("Pre&vious Match"), Qt::SHIFT | Qt::Key_F3},
      [this] { navigator_.go_to_match(-1); });
  go->addSeparator();
  add({"hottest", tr("&Hottest Node"), Qt::CTRL | Qt::Key_H, Glyph::flame}, [=] { by_cost(0); });
  add({"next_hottest", tr("Ne&xt Hottest"), Qt::CTRL | Qt::Key_J}, [=] { by_cost(1); });
  add({"previous_hottest", tr("Previous Ho&ttest"), Qt::CTRL | Qt::Key_K}, [=] { by_cost(-1); });
  go->addSeparator();
  add({"producer", tr("&Producer"), Qt::CTRL | Qt::Key_Up},
      [this] { navigator_.go_to_producer(); });
  add({"consumer", tr("&Consumer"), Qt::CTRL | Qt::Key_Down},
      [this] { navigator_.go_to_consumer(); });
  add({"next_branch", tr("Next B&ranch"), Qt::CTRL | Qt::Key_Right},
      [this] { navigator_.go_to_branch(1); });
  add({"previous_branch", tr("Previous Br&anch"), Qt::CTRL | Qt::Key_Left},
      [this] { navigator_.go_to_branch(-1); });
  go->addSeparator();
  QAction* back = add_action(go, {"back", tr("&Back"), Qt::ALT | Qt::Key_Left, Glyph::back},
                             [this] { navigator_.go_back(); });
  QAction* forward =
      add_action(go, {"forward", tr("&Forward"), Qt::ALT | Qt::Key_Right, Glyph::forward},
                 [this] { navigator_.go_forward(); });
  const auto enable = [=, this] {
    back->setEnabled(navigator_.can_go_back());
    forward->setEnabled(navigator_.can_go_forward());
  };
  connect(&navigator_, &Navigator::history_changed, this, enable);
  enable();
}

void MainWindow::add_view_menu(const ViewOptions& start) {
  QMenu* view = menuBar()->addMenu(tr("&View"));

  QMenu* colours = view->addMenu(tr("&Colour By"));
  for (int number = 0; const Metric metric : all_metrics)
    add_model_action(colours,
                     {std::string(name_of(metric)).c_str(), Heatmap::title_of(metric),
                      Qt::CTRL | Qt::Key(Qt::Key_1 + number++)},
                     [this, metric] { tools_->set_metric(metric); });
  add_picture_controls(view, start);

  QMenu* panels = view->addMenu(tr("&Panels"));
  for (int number = 0; Panel* panel : docks_.panels()) {
    const std::array<QKeyCombination, 3> last_keys{Qt::Key_F4, Qt::SHIFT | Qt::Key_F4,
                                                   Qt::CTRL | Qt::SHIFT | Qt::Key_G};
    const QKeySequence keys = number < 9 ? Qt::ALT | Qt::Key(Qt::Key_1 + number)
                                         : last_keys.at(static_cast<std::size_t>(number - 9));
    add_model_action(panels, {"panel", panel->windowTitle(), keys},
                     [panel] { DockSet::bring_up(*panel); });
    ++number;
  }
  add_model_action(panels, {"to_graph", tr("Back to the Graph"), Qt::ALT | Qt::Key_0},
                   [this] { graph_->setFocus(); });
  add_model_action(panels, {"reset_docks", tr("Reset the Layout"), Qt::Key_F9},
                   [this] { docks_.arrange(true); });
  add_schemes(view->addMenu(tr("&Theme")));
}

void MainWindow::add_actions(const ViewOptions& start) {
  add_file_menu();
  add_model_menu();
  add_go_menu();
  add_view_menu(start);
  add_help(menuBar()->addMenu(tr("&Help")), dialogs());
  for (QAction* each : std::as_const(running_actions_)) each->setEnabled(false);
}

}  // namespace layerheat
