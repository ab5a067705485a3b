#include "app/gui/dock_set.h"

#include <QDockWidget>
#include <QLayout>
#include <QSettings>

#include <QTabBar>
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
  const std::array<std::pair<const char*, Panel*>, 11> named{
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
       {"context", new ChartPanel(Picture::context)}}};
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
  context_.dock = docks_.takeLast();
  timeline_.dock = docks_.takeLast();
}

void DockSet::arrange(bool fresh) {
  arranged_ = true;
  QDockWidget* inspector = docks_[docks_.size() - 2];
  for (QDockWidget* dock : std::as_const(docks_)) {
    dock->setFloating(false);
    window_.addDockWidget(Qt::RightDockWidgetArea, dock);
    if (dock == docks_.back()) {
      window_.tabifyDockWidget(inspector, dock);
    } else if (dock != docks_.front() && dock != inspector) {
      window_.tabifyDockWidget(docks_.front(), dock);
    }
  }
  for (QDockWidget* dock : {timeline_.dock, context_.dock}) {
    dock->setFloating(false);
    window_.addDockWidget(Qt::BottomDockWidgetArea, dock);
  }
  for (QDockWidget* dock : std::as_const(docks_)) dock->show();
  docks_.front()->raise();
  inspector->raise();
  drop_doubled_titles();
  window_.layout()->activate();
  if (!fresh && window_.restoreState(QSettings().value(layout_key).toByteArray())) return;
  window_.resizeDocks({docks_.front()}, {window_.width() / 2}, Qt::Horizontal);
  window_.resizeDocks({docks_.front(), inspector},
                      {window_.height() * 3 / 5, window_.height() * 2 / 5}, Qt::Vertical);
}

/// Hides the title bar of a tabbed dock, since its tab shows the name and can be dragged.
void DockSet::drop_doubled_titles() const {
  for (QTabBar* tabs : window_.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly))
    tabs->setElideMode(Qt::ElideNone);
  for (QDockWidget* dock : docks_) {
    const bool in_tab = std::ranges::any_of(window_.tabifiedDockWidgets(dock), &QWidget::isVisible);
    QWidget* blank = dock->titleBarWidget();
    if (in_tab == (blank != nullptr)) continue;
    dock->setTitleBarWidget(in_tab ? new QWidget(dock) : nullptr);
    delete blank;
  }
}

void DockSet::show_strip(Strip& strip, bool wanted, int parts) const {
  if (std::exchange(strip.wanted, wanted) == wanted && wanted) return;
  constexpr int least_height = 700;
  strip.dock->setVisible(wanted && window_.height() >= least_height);
  if (wanted) window_.resizeDocks({strip.dock}, {window_.height() / parts}, Qt::Vertical);
}

void DockSet::show_timeline(bool wanted) { show_strip(timeline_, wanted, 6); }
void DockSet::show_context(bool wanted) { show_strip(context_, wanted, 4); }

void DockSet::save() const {
  if (arranged_) QSettings().setValue(layout_key, window_.saveState());
}

void DockSet::bring_up(Panel& panel) {
  panel.parentWidget()->show();
  panel.parentWidget()->raise();
  panel.setFocus();
}

}  // namespace layerheat
