// The switches follow the picture, and exports leave the window's thread alone.
#include <QThread>

#include "tests/gui/window.h"

namespace layerheat::test {
namespace {

using Switches = Window;

TEST_F(Switches, FoldTakesEffectWhateverJobGetsInItsWay) {
  window.open({sample});
  find<QAction>("fold").trigger();  // While the model is read.
  settle();
  EXPECT_FALSE(model().drawing.folded);

  find<QAction>("fold").trigger();
  find<QAction>("open_all").trigger();  // This job replaces the first.
  settle();
  EXPECT_TRUE(model().drawing.folded);
  EXPECT_TRUE(find<QAction>("fold").isChecked());
}

TEST_F(Switches, GoBackWhenTheirJobIsCancelled) {
  open(sample);
  find<QAction>("fold").trigger();
  find<QAction>("sideways").trigger();
  find<QAbstractButton>("cancel").click();
  settle();
  EXPECT_TRUE(model().drawing.folded);
  EXPECT_TRUE(find<QAction>("fold").isChecked());
  EXPECT_FALSE(find<QAction>("sideways").isChecked());
}

using Closing = Window;

TEST_F(Closing, WaitsForAnExportAndStaysIfItFails) {
  open(sample);
  const auto export_and_close = [&](const char* action, const char* name) {
    find<QAction>(action).trigger();
    find<QAbstractButton>("save_csv").click();
    emit find<QFileDialog>().fileSelected((folder.path() / name).c_str());
    delete &find<QFileDialog>();
    find<QAbstractButton>("cancel").click();
    EXPECT_FALSE(window.close());
    settle();
  };
  export_and_close("export_csv", "no/such/folder.csv");
  EXPECT_TRUE(window.isVisible());
  EXPECT_THAT(banner(), HasSubstr("could not be written"));
  export_and_close("export_csv", "nodes.csv");
  EXPECT_FALSE(window.isVisible());
  EXPECT_TRUE(exists(folder.path() / "nodes.csv"));
}

TEST(Exports, RunOnAnotherThreadAndEachReportsBack) {
  Document document;
  const QSignalSpy written(&document, &Document::wrote);
  const QSignalSpy failed(&document, &Document::failed);
  bool on_main_thread = true;
  document.write(
      []() -> Result<std::filesystem::path> { return error(Fault::usage, say("Try again.")); });
  document.write([&]() -> Result<std::filesystem::path> {
    on_main_thread = QThread::isMainThread();
    return "a.csv";
  });
  ASSERT_TRUE(QTest::qWaitFor([&] { return !document.busy(); }, patience_ms));
  EXPECT_FALSE(on_main_thread);
  EXPECT_EQ(written.size(), 1);
  EXPECT_EQ(failed.size(), 1);
}

}  // namespace
}  // namespace layerheat::test
