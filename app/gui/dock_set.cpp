#include "app/gui/dock_set.h"

#include <QDockWidget>
#include <QLayout>
#include <QSettings>
#include <QTabBar>

#include "app/gui/gpu_table.h"
#include "app/gui/operator_panel.h"
#include "app/gui/weight_panel.h"
#include "core/sources/decoders/open.h"
#include "views/docks/chart_panel.h"
#include "views/docks/hot_spots.h"
#include "views/docks/inputs_editor.h"
#include "views/docks/inspector.h"
#include "views/docks/match_list.h"
#include "views/docks/module_tree.h"
#include "views/docks/node_table.h"

namespace layerheat {
namespace {

constexpr QLatin1StringView layout_key("window/docks");

}  // namespace

DockSet::DockSet(QMainWindow& window) : window_(window) {
  window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
  window.setDockOptions(QMainWindow::AllowNestedDocks | QMainWindow::AllowTabbedDocks |
                        QMainWindow::GroupedDragging);
  // Saved layouts know the docks by these names.
  const std::array<std::pair<const char*, Panel*>, 15> named{
      {{"hot_spots", new HotSpots},
       {"modules", new ModuleTree},
       {"operators", new NodeTable},
       {"flame", new ChartPanel(Picture::flame)},
       {"memory", new ChartPanel(Picture::memory)},
       {"roofline", new ChartPanel(Picture::roofline)},
       {"batch", new ChartPanel(Picture::batch)},
       {"inspector", new Inspector},
       {"inputs_editor", new InputsEditor},
       {"timeline", new ChartPanel(Picture::timeline)},
       {"context", new ChartPanel(Picture::context)},
       {"gpus", new GpuTable},
       {"weights", new WeightPanel},
       {"docs", new OperatorPanel},
       {"found", new MatchList}}};
  for (const auto& [name, panel] : named) {
    auto* own = new QDockWidget(panel->windowTitle(), &window);
    own->setObjectName(name);
    own->setWidget(panel);
    own->hide();
    QObject::connect(own, &QDockWidget::visibilityChanged, panel, &Panel::set_in_sight);
    QObject::connect(
        own, &QDockWidget::visibilityChanged, panel, [this] { drop_doubled_titles(); },
        Qt::QueuedConnection);
    QObject::connect(
        own, &QDockWidget::topLevelChanged, panel, [this] { drop_doubled_titles(); },
        Qt::QueuedConnection);
    panels_ << panel;
    docks_ << own;
  }
}

void DockSet::arrange(bool fresh) {
  arranged_ = true;
  // The lists are tabs at the top, and the inspector and the charts are tabs under them.
  QDockWidget* inspector = dock("inspector");
  for (const std::vector<const char*>& names :
       {std::vector{"hot_spots", "modules", "operators", "flame", "context", "found"},
        std::vector{"inspector", "weights", "docs", "inputs_editor", "memory", "roofline", "batch",
                    "gpus"}}) {
    for (const char* name : names) {
      dock(name)->setFloating(false);
      window_.addDockWidget(Qt::RightDockWidgetArea, dock(name));
      if (name != names[0]) window_.tabifyDockWidget(dock(names[0]), dock(name));
    }
  }
  dock("timeline")->setFloating(false);
  window_.addDockWidget(Qt::BottomDockWidgetArea, dock("timeline"));
  for (QDockWidget* each : std::as_const(docks_)) {
    const auto known = wanted_.find(each->objectName().toStdString());
    each->setVisible(known == wanted_.end() || known->second);
  }
  docks_.front()->raise();
  inspector->raise();
  drop_doubled_titles();
  window_.layout()->activate();
  if (!fresh && window_.restoreState(QSettings().value(layout_key).toByteArray())) return;
  window_.resizeDocks({docks_.front()}, {std::min(window_.width() * 2 / 5, 560)}, Qt::Horizontal);
  window_.resizeDocks({docks_.front(), inspector}, {window_.height() / 2, window_.height() / 2},
                      Qt::Vertical);
}

void DockSet::hide() {
  arranged_ = false;
  for (QDockWidget* each : std::as_const(docks_)) each->hide();
}

void DockSet::set_enabled(bool enabled) {
  for (Panel* panel : std::as_const(panels_)) panel->setEnabled(enabled);
}

/// Hides the title bar of a tabbed dock, since its tab shows the name and can be dragged.
void DockSet::drop_doubled_titles() const {
  for (QTabBar* tabs : window_.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly))
    tabs->setElideMode(Qt::ElideNone);
  for (QDockWidget* each : docks_) {
    const bool in_tab = std::ranges::any_of(window_.tabifiedDockWidgets(each), &QWidget::isVisible);
    QWidget* blank = each->titleBarWidget();
    if (in_tab == (blank != nullptr)) continue;
    each->setTitleBarWidget(in_tab ? new QWidget(each) : nullptr);
    delete blank;
  }
}

bool DockSet::set_wanted(const char* name, bool wanted) {
  const auto before = wanted_.try_emplace(name, true).first;
  QDockWidget* own = dock(name);
  if (wanted) {
    unfit_.erase(own->findChild<Panel*>());
  } else {
    unfit_.insert(own->findChild<Panel*>());
  }
  if (std::exchange(before->second, wanted) && wanted) return false;
  own->setVisible(wanted);
  return wanted;
}

void DockSet::show_for(View view) {
  const Analysis& analysis = view;
  std::vector<QDockWidget*> in_front;
  for (QDockWidget* each : std::as_const(docks_)) {
    if (each->findChild<Panel*>()->is_in_sight()) in_front.push_back(each);
  }
  const Recording* recording = view.timed_now() ? &view.timings->recording : nullptr;
  const bool has_model = analysis.origin.has_model();
  bool appeared = set_wanted("inputs_editor", has_model);
  appeared |=
      set_wanted("batch", has_model || (recording != nullptr && recording->sweep.size() > 1));
  appeared |= set_wanted(
      "weights", has_model && (!analysis.decoder || decoders::has_values(*analysis.decoder)));
  appeared |= set_wanted("docs", analysis.graph.framework != Framework::tensorrt);
  appeared |= set_wanted("context", analysis.generates());
  // A dock that appears would cover the tab that is in front.
  for (QDockWidget* each : appeared ? in_front : std::vector<QDockWidget*>()) each->raise();
  if (appeared && in_front.empty()) docks_.front()->raise();

  const bool trains = analysis.counts.trains && analysis.counts.step_peak;
  if (!std::exchange(shows_memory_, trains) && trains) dock("memory")->raise();
  if (set_wanted("gpus", analysis.decoding && analysis.decoding->served)) dock("gpus")->raise();

  QDockWidget* timeline = dock("timeline");
  if (!set_wanted("timeline", recording != nullptr && !recording->timeline.bars.empty())) return;
  // A file's run on a CPU has one lane and no gaps, so its timeline opens only on request.
  constexpr int least_height = 760;
  timeline->setVisible(window_.height() >= least_height &&
                       (recording->from_trace() || recording->environment.on_gpu()));
  window_.resizeDocks({timeline}, {window_.height() / 5}, Qt::Vertical);
}

void DockSet::show_matches(bool wanted) {
  QDockWidget* found = dock("found");
  const bool was_in_front = found->findChild<Panel*>()->is_in_sight();
  if (set_wanted("found", wanted)) found->raise();
  if (!wanted && was_in_front) docks_.front()->raise();
}

void DockSet::uncover_inspector() const {
  if (dock("gpus")->findChild<Panel*>()->is_in_sight() &&
      window_.tabifiedDockWidgets(dock("gpus")).contains(dock("inspector")))
    dock("inspector")->raise();
}

void DockSet::save() const {
  if (arranged_) QSettings().setValue(layout_key, window_.saveState());
}

void DockSet::bring_up(Panel& panel) {
  panel.parentWidget()->show();
  panel.parentWidget()->raise();
  panel.setFocus();
}

}  // namespace layerheat
