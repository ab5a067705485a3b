// The window's menus.
#include <QActionGroup>
#include <QApplication>
#include <QMenuBar>
#include <QRegularExpression>

#include "app/engine/files.h"
#include "app/gui/main_window.h"
#include "app/gui/menus.h"
#include "app/gui/operator_panel.h"
#include "app/gui/preferences.h"
#include "app/gui/profile_dialog.h"
#include "app/gui/tool_bar.h"
#include "app/gui/weight_panel.h"
#include "core/model/graph/names.h"
#include "views/docks/inputs_editor.h"
#include "views/docks/inspector.h"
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
  add_exports(file);
  file->addSeparator();
  add_action(file, {"quit", tr("&Quit"), Qt::CTRL | Qt::Key_Q}, &QApplication::closeAllWindows);
}

void MainWindow::add_model_menu() {
  QMenu* model = menuBar()->addMenu(tr("&Model"));
  add_model_action(model, {"edit_inputs", tr("Edit the &Inputs"), Qt::CTRL | Qt::Key_L},
                   [this] { tools_->edit_inputs(); });
  add_model_action(
      model,
      {"inputs_table", tr("&Table of Inputs"), Qt::CTRL | Qt::SHIFT | Qt::Key_L, Glyph::sizes},
      [this] { DockSet::bring_up(inputs_editor()); });
  add_model_action(model, {"profile", tr("&Profile"), Qt::CTRL | Qt::Key_R, Glyph::run},
                   [this] { profile(); });
  action("profile").setToolTip(tr("Measure each layer's latency"));
  add_model_action(model,
                   {"profile_settings", tr("Profile &Settings…"), Qt::CTRL | Qt::SHIFT | Qt::Key_R,
                    Glyph::settings},
                   [this] { ask_profile_settings(this, [this] { profile(); }); });
  action("profile_settings")
      .setToolTip(tr("Profile settings: another machine, a sweep, precision, runs"));
  add_model_action(model, {"tune", tr("T&une…"), Qt::CTRL | Qt::ALT | Qt::Key_R, Glyph::tune},
                   [this] { tune(); });
  action("tune").setToolTip(tr("Try faster ways to run the model"));
  add_model_action(
      model, {"discard_profile", tr("&Discard the Profile"), Qt::CTRL | Qt::SHIFT | Qt::Key_Delete},
      [this] { document_.discard_profile(); });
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
    const std::array<QKeyCombination, 6> last_keys{Qt::Key_F4,
                                                   Qt::SHIFT | Qt::Key_F4,
                                                   Qt::CTRL | Qt::SHIFT | Qt::Key_G,
                                                   Qt::CTRL | Qt::SHIFT | Qt::Key_W,
                                                   Qt::CTRL | Qt::SHIFT | Qt::Key_D,
                                                   Qt::CTRL | Qt::SHIFT | Qt::Key_F};
    const QKeySequence keys = number < 9 ? Qt::ALT | Qt::Key(Qt::Key_1 + number)
                                         : last_keys.at(static_cast<std::size_t>(number - 9));
    add_model_action(panels, {"panel", panel->windowTitle(), keys}, [panel] {
      DockSet::bring_up(*panel);
    })->setData(QVariant::fromValue(panel));
    ++number;
  }
  add_model_action(panels, {"to_graph", tr("Back to the Graph"), Qt::ALT | Qt::Key_0},
                   [this] { graph_->setFocus(); });
  add_model_action(panels, {"reset_docks", tr("Reset the Layout"), Qt::Key_F9},
                   [this] { docks_.arrange(true); });
  add_schemes(view->addMenu(tr("&Theme")));
}

void MainWindow::enable_actions() {
  const OpenModel& model = *document_.model();
  const View view = *model.view;
  const Origin& origin = view->origin;
  const Recording* recording = view.timed_now() ? &view.timings->recording : nullptr;
  const bool predicts = model.request.gpu.has_value();
  const Imported* trace = recording != nullptr ? recording->imported() : nullptr;
  const auto enable = [this](std::initializer_list<const char*> names, bool applies) {
    for (const char* name : names) action(name).setEnabled(applies);
  };
  enable({"profile", "profile_settings"}, origin.can_run() || predicts);
  enable({"tune"}, origin.can_run() && !predicts);
  enable({"discard_profile"}, !model.keeping.key.empty());
  enable({"edit_inputs", "inputs_table"}, origin.has_model());
  enable({"choose_step", "choose_rank"},
         trace != nullptr && trace->step &&
             (origin.has_trace() || !model.request.trace.timings.empty()));
  enable({"export_trace", "export_time"}, recording != nullptr);
  enable({"export_roofline"}, recording != nullptr && recording->limits);
  enable({"export_batch"}, recording != nullptr && recording->sweep.size() > 1);
  enable({"export_timeline"}, recording != nullptr && !recording->timeline.bars.empty());
  enable({"export_context"}, view->generates());
  enable({"export_memory"}, !view->graph.unlinked || view->graph.memory);
  enable({"producer", "consumer", "next_branch", "previous_branch", "fold"}, !view->graph.unlinked);
  for (const Metric metric : all_metrics) {
    // Asking for the latency of a model that can run leads to a profile.
    const bool applies = is_timed(metric) ? view.timed() || origin.can_run()
                                          : !count_of(view->counts.total, metric).blank();
    action(std::string(name_of(metric)).c_str()).setEnabled(applies);
    tools_->enable_metric(metric, applies);
  }
  for (QAction* each : findChildren<QAction*>("panel"))
    each->setEnabled(docks_.applies(*each->data().value<Panel*>()));
}

void MainWindow::show_graph_menu(QPoint position) {
  QMenu* menu = menu_for(*graph_);
  const Selection chosen = document_.selection();
  const Graph& graph = document_.model()->analysis->graph;
  if (chosen) {
    QAction* first = menu->actions().at(0);
    const auto add_panel = [&](Panel* panel, const QString& text, bool applies) {
      if (!applies || !docks_.applies(*panel)) return;
      QAction* entry = menu->addAction(text, panel, [panel] { DockSet::bring_up(*panel); });
      menu->insertAction(first, entry);
    };
    add_panel(findChild<Inspector*>(), tr("&Inspect"), true);
    add_panel(findChild<WeightPanel*>(), tr("Show the &Weights"),
              !weights_of(graph, *document_.model()->drawing.outline, chosen).empty());
    add_panel(findChild<OperatorPanel*>(), tr("&Documentation"), static_cast<bool>(chosen.node));
    menu->insertSeparator(first);
    if (chosen.node)
      menu->addAction(tr("&Find Every %1")
                          .arg(qt(shown_operator(graph.nodes[chosen.node].op)).replace("&", "&&")),
                      this, [this, op = qt(graph.nodes[chosen.node].op)] {
                        tools_->search_for('^' + QRegularExpression::escape(op) + '$');
                      });
    if (!graph.unlinked) {
      menu->addSeparator();
      menu->addActions({&action("producer"), &action("consumer")});
    }
  }
  menu->popup(position);
}

void MainWindow::add_actions(const ViewOptions& start) {
  add_file_menu();
  add_model_menu();
  add_go_menu();
  add_view_menu(start);
  add_help(menuBar()->addMenu(tr("&Help")), dialogs());
}

}  // namespace layerheat
