#include "app/gui/base_window.h"

#include <QDragEnterEvent>

#include <QClipboard>
#include <QDockWidget>
#include <QGuiApplication>
#include <QLineEdit>
#include "app/gui/picture_dialog.h"
#include "app/gui/profile_dialog.h"
#include "app/gui/status_bar.h"
#include "app/gui/tool_bar.h"
#include "views/charts/chart.h"
#include "views/export/figure.h"
#include "views/graph/graph_view.h"
#include "views/style/wording.h"
#include "views/widgets/banner.h"

namespace layerheat {

BaseWindow::BaseWindow(std::unique_ptr<BaseDocument> document)
    : document_(std::move(document)), banner_(new Banner), status_(new StatusBar) {
  setWindowTitle("LayerHeat");
  setWindowIcon(logo(64));
  setAcceptDrops(true);
  setStatusBar(status_);
  const BaseDocument* own = document_.get();
  connect(own, &BaseDocument::progressed, status_, &StatusBar::show_progress);
  connect(own, &BaseDocument::busy_changed, this, [this] { status_->set_busy(document_->busy()); });
  connect(own, &BaseDocument::failed, this, &BaseWindow::show_error);
  connect(own, &BaseDocument::wrote, this, [this](const std::filesystem::path& path) {
    status_->showMessage(tr("Wrote %1").arg(qt(path.string())), 5000);
  });
  connect(status_, &StatusBar::cancelled, own, &BaseDocument::cancel);
}

QAction* BaseWindow::add_model_action(QMenu* menu, const MenuEntry& entry,
                                      const std::function<void()>& act) {
  model_actions_ << add_action(menu, entry, act);
  model_actions_.back()->setEnabled(false);
  return model_actions_.back();
}

void BaseWindow::enable_model_actions() {
  for (QAction* each : std::as_const(model_actions_)) each->setEnabled(true);
}

void BaseWindow::add_picture_export(QMenu* file) {
  add_model_action(
      file,
      {"export_figure", tr("Export &Picture…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E, Glyph::picture},
      [this] { export_picture(); });
}

void BaseWindow::export_picture() {
  PictureSource source = picture_source();
  for (const GraphView* graph : graphs()) source.visible.push_back(graph->visible_area());
  auto* dialog = new PictureDialog(this, source);
  connect(dialog, &PictureDialog::copied, this,
          [this] { status_->showMessage(tr("Copied the picture"), 5000); });
  connect(dialog, &PictureDialog::wants_saved, this,
          [this, source](Framing framing, const Theme& theme) {
            const Dialogs::Content content =
                [=](const std::filesystem::path& path) -> Result<std::string> {
              LH_TRY(format, figure_format(path));
              return make_picture_file(source, framing, theme, format)
                  .transform(&QByteArray::toStdString);
            };
            dialogs_.save_as(action("export_figure").iconText(),
                             Dialogs::picture_filters().first(framing == Framing::whole ? 4 : 3),
                             files(), [content] { return auto(content); });
          });
  dialog->open();
}

void BaseWindow::export_csv(std::vector<RowSource> sources, int first) {
  auto* dialog = new CsvDialog(this, std::move(sources), first);
  connect(dialog, &CsvDialog::wants_saved, this,
          [this, title = dialog->windowTitle()](const QString& name,
                                                const std::function<std::string()>& content) {
            dialogs_.save_as(
                title, {"CSV (*.csv)"}, files(),
                [content] {
                  return [content](const auto&) -> Result<std::string> { return content(); };
                },
                name.isEmpty() ? name : '_' + name);
          });
  dialog->open();
}

QMenu* BaseWindow::menu_for(GraphView& graph) {
  auto* menu = new QMenu(this);
  menu->setObjectName("graph_menu");
  menu->setAttribute(Qt::WA_DeleteOnClose);
  const Heatmap& heatmap = *graph.heatmap();
  const Selection chosen = graph.selection();
  if (!chosen) {
    for (const char* name : {"zoom_to_fit", "open_all", "close_all", "export_figure"})
      menu->addAction(&action(name));
    return menu;
  }
  const Outline& outline = heatmap.outline();
  if (chosen.item && !chosen.tensor) {
    const bool is_module = outline.items[chosen.item].type == Item::Type::module;
    const Scene::Box* box = heatmap.scene().find(chosen.item);
    const auto toggle = [&](const QString& text, ItemId module) {
      menu->addAction(text, &graph, [&graph, module] { emit graph.toggled(module); });
    };
    if (is_module && box != nullptr) toggle(box->open ? tr("&Close") : tr("&Open"), chosen.item);
    if (const ItemId around = outline.module_around(chosen.item); around != root_item)
      toggle(tr("C&lose %1").arg(heatmap.title_of(around).replace("&", "&&")), around);
  }
  const QString name = chosen.tensor ? qt(heatmap.analysis().graph.tensors[chosen.tensor].name)
                                     : heatmap.name_of(chosen.item);
  menu->addAction(tr("Copy the &Name"), [name] { QGuiApplication::clipboard()->setText(name); });
  return menu;
}

void BaseWindow::export_chart(Picture picture, const std::function<Figure()>& take) {
  dialogs_.save_as(
      Chart::title_of(picture), Dialogs::picture_filters().first(3), files(),
      [this, take] {
        return [figure = take(),
                theme = Theme::of(palette())](const auto& path) -> Result<std::string> {
          LH_TRY(format, figure_format(path));
          return figure(format, theme).transform(&QByteArray::toStdString);
        };
      },
      '_' + qt(name_of(picture)));
}

void BaseWindow::add_picture_controls(QMenu* view, const ViewOptions& start) {
  // Where there are two graphs, the other one follows.
  const auto longest = [this] {
    return std::ranges::max(
        graphs(), {}, [](const GraphView* graph) { return graph->heatmap()->scene().length(); });
  };
  const auto apply = [this, depth = start.depth, metric = start.metric](bool = false) {
    document_->set_options({action("fold").isChecked(),
                            action("sideways").isChecked() ? Direction::right : Direction::down,
                            depth, metric});
  };
  const auto show_minimaps = [this](bool on) {
    for (GraphView* graph : graphs()) graph->set_minimap_wanted(on);
  };

  add_switch(view, {"log_scale", tr("Lo&g Scale"), Qt::CTRL | Qt::Key_G}, false,
             [this](bool) { show_colours(); });
  view->addSeparator();
  add_model_action(view, {"zoom_in", tr("Zoom &In")}, [=] {
    longest()->zoom_by(1.25);
  })->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
  add_model_action(view, {"zoom_out", tr("Zoom &Out"), Qt::CTRL | Qt::Key_Minus},
                   [=] { longest()->zoom_by(0.8); });
  add_model_action(view, {"zoom_to_fit", tr("Zoom to &Fit"), Qt::CTRL | Qt::Key_0, Glyph::fit},
                   [=] { longest()->zoom_to_fit(); });
  view->addSeparator();
  add_model_action(view, {"open_all", tr("Open &All Modules"), Qt::CTRL | Qt::Key_U},
                   [this] { document_->open_to(std::numeric_limits<int>::max()); });
  add_model_action(view, {"close_all", tr("C&lose All Modules"), Qt::CTRL | Qt::SHIFT | Qt::Key_U},
                   [this] { document_->open_to(-1); });
  add_switch(view, {"fold", tr("Fold &Shape Arithmetic"), Qt::CTRL | Qt::Key_B}, true, apply);
  add_switch(view, {"sideways", tr("Left to &Right"), Qt::CTRL | Qt::Key_T}, false, apply);
  show_minimaps(
      add_switch(view, {"minimap", tr("&Minimap"), Qt::CTRL | Qt::Key_M}, true, show_minimaps)
          ->isChecked());
  view->addSeparator();

  if (start.direction) action("sideways").setChecked(start.direction == Direction::right);
  if (start.unfold) action("fold").setChecked(false);
  if (start.log_scale) action("log_scale").setChecked(true);
  apply();
  connect(document_.get(), &BaseDocument::options_changed, this, [this] {
    // Both switches change at once. Otherwise the first would ask for a picture with the second's
    // old state.
    const std::array quiet{QSignalBlocker(action("fold")), QSignalBlocker(action("sideways"))};
    action("fold").setChecked(document_->options().fold);
    action("sideways").setChecked(document_->options().direction == Direction::right);
  });
}

void BaseWindow::show_error(const Message& message) {
  banner_->say(Banner::Tone::error, for_window(message));
}

std::optional<ProfilePlan> BaseWindow::plan_on(DeviceChoice device) {
  Result<ProfilePlan> plan = stored_plan();
  if (!plan) {
    show_error(plan.error().message);
    return std::nullopt;
  }
  plan->settings.device = device;
  return std::move(*plan);
}

void BaseWindow::closeEvent(QCloseEvent* event) {
  if (!document_->exporting()) return;
  // The window stays until the file is written, and for good if it has an error to show.
  event->ignore();
  const auto closing = connect(document_.get(), &BaseDocument::wrote, this, &QWidget::close,
                               Qt::SingleShotConnection);
  connect(
      document_.get(), &BaseDocument::failed, this, [closing] { disconnect(closing); },
      Qt::SingleShotConnection);
}

void BaseWindow::resizeEvent(QResizeEvent* event) {
  for (QToolBar* bar : findChildren<QToolBar*>()) fit_tool_bar(*bar, width());
  // When the window shrinks, Qt takes all the room from the graph. The docks give some back on the
  // next turn of the event loop, once the layout is done.
  QMetaObject::invokeMethod(
      this,
      [this, before = event->oldSize()] {
        for (QDockWidget* dock : findChildren<QDockWidget*>()) {
          if (dock->isFloating() || !dock->isVisible() || !rect().intersects(dock->geometry()))
            continue;
          const bool below = dockWidgetArea(dock) == Qt::BottomDockWidgetArea;
          if (below && height() < before.height() && dock->height() > height() / 4)
            resizeDocks({dock}, {height() / 4}, Qt::Vertical);
          if (!below && width() < before.width() && dock->width() > width() * 2 / 5)
            resizeDocks({dock}, {width() * 2 / 5}, Qt::Horizontal);
        }
      },
      Qt::QueuedConnection);
}

void BaseWindow::showEvent(QShowEvent* /*event*/) {
  // A field would take a dropped file for text.
  for (QLineEdit* field : findChildren<QLineEdit*>()) field->setAcceptDrops(false);
}

void BaseWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!dropped_files(*event->mimeData()).empty()) event->acceptProposedAction();
}

void BaseWindow::dropEvent(QDropEvent* event) {
  if (const auto dropped = dropped_files(*event->mimeData()); !dropped.empty())
    open_dropped(dropped, event->position());
}

}  // namespace layerheat
