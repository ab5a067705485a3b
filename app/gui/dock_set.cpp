#include "app/gui/dock_set.h"

#include <QDockWidget>
#include <QLayout>
#include <QSettings>
#include <QTabBar>

#include "app/gui/gpu_table.h"
#include "views/docks/chart_panel.h"
#include "views/docks/hot_spots.h"
#include "views/docks/inputs_editor.h"
#include "views/docks/inspector.h"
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
  const std::array<std::pair<const char*, Panel*>, 12> named{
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
       {"gpus", new GpuTable}}};
  for (const auto& [name, panel] : named) {
    auto* dock = new QDockWidget(panel->windowTitle(), &window);
    dock->setObjectName(name);
    dock->setWidget(panel);
    dock->hide();
    QObject::connect(dock, &QDockWidget::visibilityChanged, panel, &Panel::set_in_sight);
    QObject::connect(
        dock, &QDockWidget::visibilityChanged, panel, [this] { drop_doubled_titles(); },
        Qt::QueuedConnection);
    QObject::connect(
        dock, &QDockWidget::topLevelChanged, panel, [this] { drop_doubled_titles(); },
        Qt::QueuedConnection);
    panels_ << panel;
    docks_ << dock;
  }
  gpus_.dock = docks_.takeLast();
  context_.dock = docks_.takeLast();
  timeline_.dock = docks_.takeLast();
}

void DockSet::arrange(bool fresh) {
  arranged_ = true;
  // The lists are tabs at the top, and the inspector and the charts are tabs under them.
  const auto named = [this](const char* name) { return window_.findChild<QDockWidget*>(name); };
  QDockWidget* inspector = named("inspector");
  for (const std::vector<const char*>& names :
       {std::vector{"hot_spots", "modules", "operators", "flame", "context"},
        std::vector{"inspector", "inputs_editor", "memory", "roofline", "batch", "gpus"}}) {
    for (const char* name : names) {
      named(name)->setFloating(false);
      window_.addDockWidget(Qt::RightDockWidgetArea, named(name));
      if (name != names[0]) window_.tabifyDockWidget(named(names[0]), named(name));
    }
  }
  timeline_.dock->setFloating(false);
  window_.addDockWidget(Qt::BottomDockWidgetArea, timeline_.dock);
  for (QDockWidget* dock : std::as_const(docks_)) dock->show();
  docks_.front()->raise();
  inspector->raise();
  drop_doubled_titles();
  window_.layout()->activate();
  if (!fresh && window_.restoreState(QSettings().value(layout_key).toByteArray())) return;
  window_.resizeDocks({docks_.front()}, {std::min(window_.width() * 2 / 5, 560)}, Qt::Horizontal);
  window_.resizeDocks({docks_.front(), inspector}, {window_.height() / 2, window_.height() / 2},
                      Qt::Vertical);
}

/// Hides the title bar of a tabbed dock, since its tab shows the name and can be dragged.
void DockSet::drop_doubled_titles() const {
  for (QTabBar* tabs : window_.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly))
    tabs->setElideMode(Qt::ElideNone);
  for (QDockWidget* dock : docks_ + QList{context_.dock, gpus_.dock}) {
    const bool in_tab = std::ranges::any_of(window_.tabifiedDockWidgets(dock), &QWidget::isVisible);
    QWidget* blank = dock->titleBarWidget();
    if (in_tab == (blank != nullptr)) continue;
    dock->setTitleBarWidget(in_tab ? new QWidget(dock) : nullptr);
    delete blank;
  }
}

void DockSet::show_timeline(bool wanted) {
  if (std::exchange(timeline_.wanted, wanted) == wanted && wanted) return;
  constexpr int least_height = 760;
  timeline_.dock->setVisible(wanted && window_.height() >= least_height);
  if (wanted) window_.resizeDocks({timeline_.dock}, {window_.height() / 5}, Qt::Vertical);
}

void DockSet::show_context(bool wanted) {
  if (std::exchange(context_.wanted, wanted) == wanted && wanted) return;
  context_.dock->setVisible(wanted);
  // A dock that appears would cover the tab that is in front.
  if (wanted && window_.tabifiedDockWidgets(context_.dock).contains(docks_.front()))
    docks_.front()->raise();
}

void DockSet::show_gpus(bool wanted) {
  if (std::exchange(gpus_.wanted, wanted) == wanted && wanted) return;
  gpus_.dock->setVisible(wanted);
  if (wanted) gpus_.dock->raise();
}

void DockSet::show_memory(bool wanted) {
  if (std::exchange(shows_memory_, wanted) != wanted && wanted)
    window_.findChild<QDockWidget*>("memory")->raise();
}

void DockSet::uncover_inspector() const {
  auto* inspector = window_.findChild<QDockWidget*>("inspector");
  if (gpus_.dock->findChild<Panel*>()->is_in_sight() &&
      window_.tabifiedDockWidgets(gpus_.dock).contains(inspector))
    inspector->raise();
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
