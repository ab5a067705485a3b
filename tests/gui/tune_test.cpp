// Tuning in the window.
#include <QClipboard>
#include <QPlainTextEdit>
#include <QTableWidget>

#include "app/gui/compare_window.h"
#include "app/gui/tune_dialog.h"
#include "tests/gui/window.h"

namespace layerheat::test {
namespace {

void wait_for_tuning(const TuneDialog& dialog) {
  QSignalSpy endings(&dialog, &TuneDialog::ended);
  ASSERT_TRUE(!dialog.busy() || endings.wait(patience_ms));
}

TEST_F(Window, AVariantOfATuningOpensAsAComparison) {
  open(sample);
  find<QAction>("tune").trigger();
  auto& dialog = find<TuneDialog>();
  wait_for_tuning(dialog);
  auto& table = *dialog.findChild<QTableWidget*>();
  ASSERT_GE(table.rowCount(), 3);
  ASSERT_EQ(table.item(2, 0)->text(), "optimize_none");
  click(*table.viewport(), table.visualItemRect(table.item(2, 0)).center());
  press("copy_code");
  EXPECT_THAT(QGuiApplication::clipboard()->text().toStdString(),
              testing::HasSubstr("ORT_DISABLE_ALL"));

  press("open_variant");
  const QWidgetList windows = QApplication::topLevelWidgets();
  const auto found = std::ranges::find_if(
      windows, [](QWidget* each) { return qobject_cast<CompareWindow*>(each) != nullptr; });
  ASSERT_NE(found, windows.end());
  const std::unique_ptr<CompareWindow> second(qobject_cast<CompareWindow*>(*found));
  ASSERT_TRUE(QTest::qWaitFor([&] { return second->document().pair() != nullptr; }, patience_ms));
  EXPECT_EQ(second->windowTitle(), "baseline ↔ optimize_none – LayerHeat");
  EXPECT_TRUE(second->document().pair()->comparison->outputs->within());
}

TEST_F(Window, AStoppedTuningKeepsItsRows) {
  open(sample);
  find<QAction>("tune").trigger();
  auto& dialog = find<TuneDialog>();
  auto& table = *dialog.findChild<QTableWidget*>();
  ASSERT_TRUE(QTest::qWaitFor([&] { return table.rowCount() > 0; }, patience_ms));
  press("stop_tuning");
  wait_for_tuning(dialog);
  EXPECT_GE(table.rowCount(), 3);
  EXPECT_NE(table.item(0, 1)->text(), "");
}

TEST_F(Window, ATraceCannotBeTuned) {
  open("tests/data/traces/two_steps.json");
  EXPECT_FALSE(find<QAction>("tune").isEnabled());
}

}  // namespace
}  // namespace layerheat::test
