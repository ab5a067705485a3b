// What the windows of one model and of two share: messages, progress, dropped files, the View
// menu's controls of the picture, and its export.
#pragma once

#include <QMainWindow>

#include "app/engine/request.h"
#include "app/gui/base_document.h"
#include "app/gui/csv_dialog.h"
#include "app/gui/dialogs.h"
#include "app/gui/menus.h"
#include "app/gui/picture_job.h"
#include "core/insight/metrics/view_options.h"
#include "views/export/figure.h"

namespace layerheat {

class Banner;
class GraphView;
class StatusBar;

class BaseWindow : public QMainWindow {
  Q_OBJECT

 protected:
  explicit BaseWindow(std::unique_ptr<BaseDocument> document);

  [[nodiscard]] virtual std::vector<GraphView*> graphs() const = 0;
  /// Returns the paths of the files that are open.
  [[nodiscard]] virtual std::vector<std::filesystem::path> files() const = 0;
  [[nodiscard]] virtual PictureSource picture_source() = 0;
  /// Colours the graphs again, after a change that needs no new layout.
  virtual void show_colours() = 0;
  /// Opens files that were dropped on the window. There is at least one.
  virtual void open_dropped(const std::vector<std::filesystem::path>& dropped, QPointF where) = 0;

  [[nodiscard]] BaseDocument& base_document() const { return *document_; }
  [[nodiscard]] Banner& banner() const { return *banner_; }
  [[nodiscard]] StatusBar& status() const { return *status_; }
  [[nodiscard]] const Dialogs& dialogs() const { return dialogs_; }
  [[nodiscard]] QAction& action(const char* name) const { return *findChild<QAction*>(name); }

  /// Adds an action that is disabled until `enable_model_actions` is called.
  QAction* add_model_action(QMenu* menu, const MenuEntry& entry, const std::function<void()>& act);
  void enable_model_actions();
  void add_picture_export(QMenu* file);
  void export_csv(std::vector<RowSource> sources, int first);
  /// Returns the menu for what is selected in the graph, with what applies in both windows. It
  /// deletes itself when it closes. The graph's `toggled` opens or closes a module.
  QMenu* menu_for(GraphView& graph);
  /// Makes a file's bytes, on another thread.
  using Figure = std::function<Result<QByteArray>(FigureFormat, const Theme&)>;
  /// Asks for a file name, and then calls `take`.
  void export_chart(Picture picture, const std::function<Figure()>& take);
  /// Adds the View menu's controls. The options that `start` sets overrule the remembered ones.
  void add_picture_controls(QMenu* view, const ViewOptions& start);

  void show_error(const Message& message);
  /// Returns the profile settings for that device. If they are wrong, shows why and returns
  /// nothing.
  std::optional<ProfilePlan> plan_on(DeviceChoice device);

  void closeEvent(QCloseEvent* event) override;
  /// A window that shrinks keeps room for the graph.
  void resizeEvent(QResizeEvent* event) override;
  void showEvent(QShowEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void export_picture();

  std::unique_ptr<BaseDocument> document_;
  Banner* banner_;
  StatusBar* status_;
  Dialogs dialogs_{*this, *document_};
  QList<QAction*> model_actions_;
};

}  // namespace layerheat
