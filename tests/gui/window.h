// The window under test, and the ways in which a user acts on it.
#pragma once

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QApplication>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QSignalSpy>
#include <QTest>
#include <QTextBrowser>

#include <QMimeData>
#include <QWindow>
#include "app/gui/main_window.h"
#include "tests/support/support.h"
#include "views/docks/chart_panel.h"
#include "views/docks/inspector.h"
#include "views/docks/rows.h"
#include "views/graph/graph_view.h"
#include "views/widgets/banner.h"

namespace layerheat::test {

constexpr int patience_ms = 240'000;

class Window : public testing::Test {
 protected:
  void SetUp() override {
    window.resize(1400, 860);
    window.show();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&window));
    for (const RowView* rows : window.findChildren<RowView*>())
      new QAbstractItemModelTester(
          rows->model(), QAbstractItemModelTester::FailureReportingMode::Warning, &window);
  }

  void TearDown() override {
    QSettings().clear();
    remove_all(kept_profiles_folder());
  }

  template <class Widget>
  Widget& find(const char* name = nullptr) {
    auto* widget = name != nullptr ? window.findChild<Widget*>(name) : window.findChild<Widget*>();
    if (widget == nullptr) throw std::logic_error("the window has no such widget");
    return *widget;
  }

  void settle() {
    QSignalSpy changes(&window.document(), &Document::busy_changed);
    while (window.document().busy()) ASSERT_TRUE(changes.wait(patience_ms));
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  }

  void press(const char* button) {
    QTest::mouseClick(&find<QAbstractButton>(button), Qt::LeftButton);
  }

  void type(const QKeySequence& keys) {
    QTest::keySequence(
        QApplication::focusWidget() != nullptr ? QApplication::focusWidget() : &window, keys);
    settle();
  }

  /// Brings a panel to the front, by its key.
  template <class Kind>
  Kind& panel(const char* name = nullptr) {
    for (const QAction* action : window.findChildren<QAction*>("panel")) {
      if (action->text() == find<Kind>(name).windowTitle()) type(action->shortcut());
    }
    return find<Kind>(name);
  }

  /// As the window system sends it: to the window, which has to find the widget at that place.
  void drop(const QStringList& files, const QWidget& over) {
    QMimeData data;
    QList<QUrl> urls;
    for (const QString& file : files)
      urls << QUrl::fromLocalFile(QFileInfo(file).absoluteFilePath());
    data.setUrls(urls);
    const QPointF place = over.mapTo(over.window(), QPointF(over.rect().center()));
    QDragEnterEvent enter(place, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDragMoveEvent move(place, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent release(place, Qt::CopyAction, &data, Qt::LeftButton, {});
    QWindow* handle = over.window()->windowHandle();
    QCoreApplication::sendEvent(handle, &enter);
    move.setAccepted(enter.isAccepted());
    QCoreApplication::sendEvent(handle, &move);
    if (move.isAccepted()) QCoreApplication::sendEvent(handle, &release);
    settle();
  }

  void click(QWidget& widget, QPointF point) {
    QTest::mouseClick(&widget, Qt::LeftButton, {}, point.toPoint());
    settle();
  }

  void run_profile() {
    press("profile_button");
    settle();
  }

  void open(const std::filesystem::path& path) {
    window.open({path});
    settle();
  }

  void choose_file(const std::filesystem::path& path, const QWidget* owner = nullptr) {
    auto& dialog = owner != nullptr ? *owner->findChild<QFileDialog*>() : find<QFileDialog>();
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(absolute(path).c_str());
    const auto accept = dialog.acceptMode() == QFileDialog::AcceptSave ? QDialogButtonBox::Save
                                                                       : QDialogButtonBox::Open;
    QTest::mouseClick(dialog.findChild<QDialogButtonBox*>()->button(accept), Qt::LeftButton);
    settle();
  }

  /// Saves what the open CSV dialog shows.
  void save_csv(const std::filesystem::path& path, const QWidget* owner = nullptr) {
    (owner != nullptr ? owner : &window)->findChild<QPushButton*>("save_csv")->click();
    choose_file(path, owner);
  }

  /// Saves from the open picture dialog. `framing` is slide, screen or whole.
  void save_picture(const std::filesystem::path& path, const char* framing,
                    const QWidget* owner = nullptr) {
    const QWidget& parent = owner != nullptr ? *owner : window;
    parent.findChild<QAbstractButton*>(framing)->click();
    parent.findChild<QPushButton*>("save_picture")->click();
    choose_file(path, owner);
  }

  static void wait_for(const JobRunner& jobs) {
    ASSERT_TRUE(QTest::qWaitFor([&] { return !jobs.busy(); }, patience_ms));
  }

  void choose_metric(Metric metric) {
    auto& box = find<QComboBox>("metric");
    box.showPopup();  // Opened by a click, it would ignore the next one as half of a double click.
    const QModelIndex entry = box.model()->index(box.findText(Heatmap::title_of(metric)), 0);
    const QPoint place = box.view()->visualRect(entry).center();
    QTest::mouseMove(box.view()->viewport(), place);
    QTest::mouseClick(box.view()->viewport(), Qt::LeftButton, {}, place);
  }

  void type_inputs(const char* line) {
    auto& inputs = find<QLineEdit>("inputs");
    inputs.selectAll();
    QTest::keyClicks(&inputs, line);
    QTest::keyClick(&inputs, Qt::Key_Return);
    settle();
  }

  [[nodiscard]] const OpenModel& model() const { return *window.document().model(); }
  [[nodiscard]] ItemId item(const char* title) const {
    const auto& items = model().drawing.outline->items;
    return ItemId(std::ranges::find(items, title, &Item::title) - items.begin());
  }
  std::string banner() { return find<Banner>().text().toStdString(); }
  std::string notes() { return find<QLabel>("notes").text().toStdString(); }
  std::string cards() {
    QStringList labels;
    for (const QWidget* card : window.findChildren<QWidget*>("card"))
      labels << card->accessibleName();
    return labels.join(", ").toStdString();
  }
  std::string inspected() {
    return find<Inspector>().findChild<QTextBrowser*>()->toPlainText().toStdString();
  }

  [[nodiscard]] std::string selected() const {
    const Selection& now = window.document().selection();
    const Graph& graph = model().analysis->graph;
    if (now.tensor) return graph.tensors[now.tensor].name;
    if (now.node) return graph.nodes[now.node].name;
    return now.item ? model().drawing.outline->items[now.item].title : "";
  }

  bool selection_in_view() {
    auto& graph = find<GraphView>();
    return QRectF(graph.rect()).contains(graph.rect_of(window.document().selection().item));
  }

  MainWindow window;
  TempFolder folder;
};

constexpr const char* sample = "resources/samples/resnet_mini.onnx";

}  // namespace layerheat::test
