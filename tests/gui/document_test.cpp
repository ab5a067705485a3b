// The switches follow the picture, and exports leave the window's thread alone.
#include <QDockWidget>
#include <QThread>

#include "app/gui/phase_bar.h"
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

/// A window that is given a file as it starts, as by the command line.
class Starting : public testing::Test {
 protected:
  void TearDown() override { QSettings().clear(); }

  static bool shows_workspace(const MainWindow& window) {
    const auto docks = window.findChildren<QDockWidget*>();
    const bool graph = window.findChild<GraphView*>()->isVisible();
    EXPECT_EQ(window.findChild<QComboBox*>("metric")->isVisible(), graph);
    EXPECT_EQ(std::ranges::any_of(docks, &QWidget::isVisible), graph);
    return graph;
  }
  static bool takes_input(const MainWindow& window) {
    const bool tools = window.findChild<QComboBox*>("metric")->isEnabled();
    EXPECT_EQ(window.findChild<Inspector*>()->isEnabled(), tools);
    return tools;
  }
  static void wait(const MainWindow& window) {
    ASSERT_TRUE(QTest::qWaitFor([&] { return !window.document().busy(); }, patience_ms));
    QCoreApplication::processEvents();
  }
};

TEST_F(Starting, TheWorkspaceTakesInputOnceTheModelIsThere) {
  MainWindow window({}, ModelRequest{sample});
  window.show();
  EXPECT_TRUE(shows_workspace(window));
  EXPECT_FALSE(takes_input(window));
  for (const QLabel* label : window.findChildren<QLabel*>())
    EXPECT_FALSE(label->isVisible() && label->text().contains("slower"));
  wait(window);
  EXPECT_TRUE(shows_workspace(window));
  EXPECT_TRUE(takes_input(window));
}

TEST_F(Starting, AFailedOrCancelledFileLeadsToTheStartPage) {
  for (const char* file : {"README.md", sample}) {
    MainWindow window({}, ModelRequest{file});
    window.show();
    if (file == sample) window.findChild<QAbstractButton*>("cancel")->click();
    wait(window);
    EXPECT_FALSE(shows_workspace(window));
    window.open({sample});
    wait(window);
    EXPECT_TRUE(shows_workspace(window));
    EXPECT_TRUE(takes_input(window));
  }
}

TEST_F(Starting, ALanguageModelsBarDoesNotComeBackWithTheLayout) {
  for (const auto& [file, has_bar] :
       {std::pair("tests/data/decoders/llama3_8b", true), std::pair("README.md", false)}) {
    MainWindow window({}, ModelRequest{file});
    window.show();
    EXPECT_FALSE(window.findChild<PhaseBar*>()->isVisible());
    wait(window);
    EXPECT_EQ(window.findChild<PhaseBar*>()->isVisible(), has_bar);
    window.close();
  }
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
