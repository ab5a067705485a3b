#include <QAccessible>
#include <QMenuBar>
#include <QMimeData>
#include <QStyleHints>

#include <csignal>
#include "app/gui/preferences.h"
#include "tests/gui/window.h"

namespace layerheat::test {
namespace {

class MainJob : public Window {
 protected:
  /// Profiles, switches the heatmap to latency, and exports: all by clicking.
  void profile_and_export(std::int64_t macs) {
    ASSERT_NE(window.document().model(), nullptr) << banner();
    press("profile_button");
    settle();
    ASSERT_TRUE(model().view->timings) << banner();
    choose_metric(Metric::params);
    const QImage by_params = find<GraphView>().grab().toImage();
    choose_metric(Metric::latency);
    EXPECT_NE(find<GraphView>().grab().toImage(), by_params);
    EXPECT_THAT(find<GraphView>().heatmap()->title().toStdString(),
                HasSubstr("Latency on " + model().view->timings->environment().device));

    press("export_csv_button");
    save_csv(folder.path() / "layers.csv");
    std::int64_t sum = 0;
    for (const CsvRow& row : parse_csv(read_text(folder.path() / "layers.csv"))) {
      sum += std::stol(row.at("macs"));
      EXPECT_TRUE(row.at("macs") == "0" || !row.at("latency_us").empty()) << row.at("name");
      EXPECT_FALSE(row.at("device").empty());
    }
    EXPECT_EQ(sum, macs);
  }
};

// The stem; ten 3x3 convolutions at full width and two that halve the size; two shortcuts; the
// classifier.
constexpr std::int64_t sample_macs =
    (64L * 64 * 16 * 75) + (11L * 64 * 64 * 16 * 144) + (2L * 32 * 32 * 32 * 16) + 640;

TEST_F(MainJob, OnAnOnnxSample) {
  press("resnet_mini.onnx");
  settle();
  profile_and_export(sample_macs);
}

TEST_F(MainJob, OnATorchScriptFileFromTheMenu) {
  find<QAction>("open").trigger();
  choose_file("resources/samples/resnet_mini.pt");
  profile_and_export(sample_macs);
}

TEST_F(MainJob, OnResNet50) {
  const std::filesystem::path corpus = qgetenv("LAYERHEAT_CORPUS").toStdString();
  if (corpus.empty())
    GTEST_SKIP() << "LAYERHEAT_CORPUS names no folder with resnet50.onnx and resnet50.traced.pt";
  for (const char* name : {"resnet50.onnx", "resnet50.traced.pt"}) {
    find<QAction>("open").trigger();
    choose_file(corpus / name);
    std::filesystem::remove(folder.path() / "layers.csv");
    profile_and_export(4'089'184'256);
  }
}

TEST_F(Window, ASavedAnalysisOpensWithItsTimingsAndFusedGroups) {
  open(sample);
  press("profile_button");
  settle();
  const double latency = model().analysis->timings.at(0).latency.median;
  find<QAction>("save").trigger();
  choose_file(folder.path() / "run.layerheat");
  open("tests/data/cases/block.onnx");
  open(folder.path() / "run.layerheat");
  EXPECT_EQ(model().analysis->timings.at(0).latency.median, latency);
  EXPECT_FALSE(find<QAbstractButton>("profile_button").isEnabled());
  find<QAction>("open_all").trigger();
  settle();
  EXPECT_FALSE(find<GraphView>().heatmap()->fused().empty());
  choose_metric(Metric::flops);
  EXPECT_TRUE(find<GraphView>().heatmap()->fused().empty());
}

TEST_F(Window, ProfileSettingsAreCheckedUsedAndRemembered) {
  open("tests/data/cases/symbolic_batch.onnx");
  press("profile_settings_button");
  QTest::keyClicks(&find<QLineEdit>("host"), "a box");
  QTest::keyClicks(&find<QLineEdit>("batches"), "2, 5");
  QTest::keyClicks(&find<QLineEdit>("launcher"), "env A=1");
  press("save_and_profile");
  EXPECT_THAT(find<QLabel>("problem").text().toStdString(), HasSubstr("not the name of a host"));
  find<QLineEdit>("host").clear();
  press("save_and_profile");
  settle();
  EXPECT_EQ(model().analysis->timings.at(0).recording.sweep.at(1).batch, 5);
  EXPECT_EQ(model().analysis->counts.total.macs.value, 2 * 4 * 3);
  find<QAction>("reload").trigger();
  settle();
  EXPECT_EQ(model().analysis->counts.total.macs.value, 2 * 4 * 3);

  press("profile_settings_button");
  EXPECT_EQ(find<QLineEdit>("launcher").text(), "env A=1");
  QTest::keyClicks(&find<QLineEdit>("host"), "box");
  const QByteArray path = qgetenv("PATH");
  qputenv("PATH",
          folder.write("ssh", "#!/bin/sh\necho No route >&2; exit 255").parent_path().c_str());
  press("save_and_profile");
  settle();
  qputenv("PATH", path);
  EXPECT_THAT(banner(), testing::AllOf(HasSubstr("reached on box"), HasSubstr("No route")));
}

TEST_F(Window, ProfilesOnAGpu) {
  const char* file = std::getenv("LAYERHEAT_GPU_MODEL");
  if (file == nullptr) GTEST_SKIP() << "./run simulate names a model, and gives it a GPU";
  open(file);
  if (const char* inputs = std::getenv("LAYERHEAT_GPU_INPUTS"); inputs != nullptr && *inputs != 0)
    type_inputs(inputs);
  press("profile_button");
  settle();
  ASSERT_TRUE(model().view->timings) << banner();
  const Timings& profile = *model().view->timings;
  EXPECT_EQ(profile.environment().device, "cuda:0") << profile.environment().why_cpu.text();
  EXPECT_GT(profile.nodes_us, profile.fell_back_us);
  EXPECT_EQ(profile.unattributed_us, 0);
  EXPECT_THAT(inspected(), HasSubstr("cuda:0"));
}

TEST_F(Window, AFileOpensWhereverItIsDropped) {
  drop({sample}, window);
  EXPECT_THAT(find<QLabel>("totals").text().toStdString(), HasSubstr("110 M</b> MACs"));
  for (const QWidget* place : std::array<const QWidget*, 5>{
           &find<GraphView>(), &find<QLineEdit>("inputs"), &find<QLineEdit>("search"),
           &find<Inspector>(), &find<QLabel>("headline")}) {
    const bool is_sample = model().analysis->file_name() == "resnet_mini.onnx";
    drop({is_sample ? "tests/data/cases/block.onnx" : sample}, *place);
    EXPECT_EQ(model().analysis->file_name(), is_sample ? "block.onnx" : "resnet_mini.onnx")
        << place->metaObject()->className();
  }
}

TEST_F(Window, CancelByClickAndByEscEndsTheWorker) {
  open(sample);
  const auto analysis = model().analysis;
  const auto record = folder.path() / "id";
  const auto script =
      std::format("#!/bin/sh\necho $$ > {0}.new; mv {0}.new {0}\nexec sleep 1000", record.string());
  qputenv("LAYERHEAT_WORKERS", folder.write("layerheat-onnx", script).parent_path().c_str());
  const auto& cancel = find<QPushButton>("cancel");
  for (const bool by_key : {false, true}) {
    std::filesystem::remove(record);
    press("profile_button");
    EXPECT_TRUE(QTest::qWaitFor([&] { return cancel.isVisible() && exists(record); }, patience_ms));
    if (by_key) {
      QTest::keyClick(window.windowHandle(), Qt::Key_Escape);
    } else {
      QTest::mouseClick(window.windowHandle(), Qt::LeftButton, {},
                        cancel.mapTo(&window, cancel.rect().center()));
    }
    EXPECT_TRUE(QTest::qWaitFor([&] { return !window.document().busy(); }, patience_ms));
    const pid_t worker = std::stoi(read_text(record));
    EXPECT_TRUE(QTest::qWaitFor([&] { return kill(worker, 0) != 0; }, patience_ms));
    EXPECT_EQ(model().analysis, analysis);
  }
  qunsetenv("LAYERHEAT_WORKERS");
}

TEST_F(Window, ABadFileAndACrashLeaveTheModelAsItWas) {
  open(sample);
  const auto analysis = model().analysis;
  open("tests/data/cases/wrong/state_dict.pt");
  EXPECT_THAT(banner(), HasSubstr("state_dict.pt: This is a state_dict"));

  qputenv("LAYERHEAT_WORKERS",
          folder.write("layerheat-onnx", "#!/bin/sh\nkill -SEGV $$").parent_path().c_str());
  press("profile_button");
  settle();
  EXPECT_THAT(banner(), HasSubstr("crashed"));

  qunsetenv("LAYERHEAT_WORKERS");
  EXPECT_FALSE(window.document().busy());
  EXPECT_EQ(model().analysis, analysis);
}

TEST_F(Window, ProfileTakesWhatIsTypedWithoutEnter) {
  open("tests/data/cases/symbolic_batch.onnx");
  EXPECT_THAT(notes(), HasSubstr("Assuming N = 1. Set sizes under Inputs."));
  QTest::keyClick(&find<QLineEdit>("inputs"), Qt::Key_End);
  QTest::keyClicks(&find<QLineEdit>("inputs"), "; N=7");
  press("profile_button");
  settle();
  EXPECT_TRUE(model().view->timings);
  EXPECT_EQ(model().analysis->counts.total.macs.value, 7 * 4 * 3);
}

TEST_F(Window, NewSizesRecountInPlaceAndMakeTimingsStale) {
  open("tests/data/cases/symbolic_batch.onnx");
  run_profile();
  type(Qt::CTRL | Qt::Key_H);
  const std::string chosen = selected();
  type_inputs("x=6x4");
  EXPECT_EQ(model().analysis->counts.total.macs.value, 6 * 4 * 3);
  EXPECT_EQ(selected(), chosen);
  EXPECT_THAT(banner(), HasSubstr("out of date"));
  EXPECT_THAT(inspected(), HasSubstr("out of date, measured for 1×4"));
  EXPECT_THAT(find<GraphView>().heatmap()->title().toStdString(), HasSubstr("Out of date"));
  press("export_csv_button");
  save_csv(folder.path() / "layers.csv");
  EXPECT_EQ(parse_csv(read_text(folder.path() / "layers.csv")).at(0).at("latency_us"), "");

  type_inputs("x=1x4");
  EXPECT_TRUE(model().view->timings && !model().view->stale);
  type_inputs("x=2x4");
  press("offer");
  settle();
  EXPECT_FALSE(model().view->stale);
}

TEST_F(Window, AChangedFileIsOfferedAndF5ReadsItAgain) {
  const std::string bytes = read_text("tests/data/cases/block.onnx");
  open(folder.write("model.onnx", bytes));
  std::filesystem::rename(folder.write("new", read_text("tests/data/cases/symbolic_batch.onnx")),
                          folder.path() / "model.onnx");
  ASSERT_TRUE(QTest::qWaitFor([&] { return banner().contains("changed on disk"); }, patience_ms));
  press("offer");
  settle();
  EXPECT_EQ(model().analysis->counts.total.macs.value, 12);
  std::ignore = folder.write("model.onnx", bytes);
  type(Qt::Key_F5);
  EXPECT_EQ(model().analysis->counts.total.macs.value, 1200);
}

TEST_F(Window, EachModelsSizesAreRememberedWhileTheyFit) {
  const auto path = folder.write("model.onnx", read_text("tests/data/cases/symbolic_batch.onnx"));
  open(path);
  type_inputs("x=9x4");
  open(sample);
  open(path);
  EXPECT_EQ(model().analysis->counts.total.macs.value, 9 * 4 * 3);
  EXPECT_EQ(recent_files().at(0), path);
  open(sample);
  open(folder.write("model.onnx", read_text("tests/data/cases/block.onnx")));
  EXPECT_EQ(model().analysis->counts.total.macs.value, 1200);
}

TEST_F(Window, TorchScriptShowsItsGraphBeforeItsShapesAndAFailureTakesItBack) {
  std::vector<bool> provisional;
  const auto watching = QObject::connect(&window.document(), &Document::model_changed,
                                         [&] { provisional.push_back(model().provisional); });
  open("tests/data/cases/block.pt");
  QObject::disconnect(watching);
  EXPECT_THAT(provisional, ElementsAre(true, false));
  const auto analysis = model().analysis;
  window.open({"tests/data/cases/scripted_loop.pt", {.tensors = {{.type = floats({3, 5})}}}});
  settle();
  EXPECT_THAT(banner(), HasSubstr("cannot take 3x5"));
  EXPECT_EQ(model().analysis, analysis);
}

TEST_F(Window, EveryActionHasItsOwnKeyAndHelpListsIt) {
  open(sample);
  type(Qt::CTRL | Qt::Key_F1);
  const QString listed = find<QDialog>("keys").findChild<QTextBrowser*>()->toPlainText();
  QSet<QKeySequence> keys;
  for (const QMenu* menu : window.menuBar()->findChildren<QMenu*>()) {
    for (const QAction* action : menu->actions()) {
      if (action->isSeparator() || action->menu<QMenu*>() != nullptr ||
          menu->title().contains(QRegularExpression("Recent|Sa&mple")))
        continue;
      EXPECT_FALSE(action->shortcut().isEmpty() || keys.contains(action->shortcut()))
          << action->text().toStdString();
      EXPECT_TRUE(listed.contains(action->iconText() + '\n' +
                                  action->shortcut().toString(QKeySequence::NativeText)))
          << action->text().toStdString();
      keys << action->shortcut();
    }
  }
  EXPECT_GT(keys.size(), 40);
}

TEST_F(Window, EveryControlHasAnAccessibleName) {
  open(sample);
  for (QWidget* widget : window.findChildren<QWidget*>()) {
    const bool control = widget->inherits("QLineEdit") || widget->inherits("QComboBox") ||
                         widget->inherits("QAbstractButton") || widget->inherits("QTreeView") ||
                         widget->inherits("QTextBrowser");
    const bool qts_own =
        widget->objectName().startsWith("qt_") || widget->parent()->inherits("QLineEdit");
    if (control && !qts_own && widget->isVisible()) {
      EXPECT_FALSE(QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty())
          << widget->metaObject()->className() << widget->objectName().toStdString();
    }
  }
}

TEST_F(Window, TheThemeCanBeChosenOrFollowTheSystem) {
  open(sample);
  const auto canvas = [&] {
    return find<GraphView>().grab().toImage().pixelColor(2, 2).lightness();
  };
  type(Qt::Key_F8);
  EXPECT_LT(canvas(), 60);
  type(Qt::Key_F6);
  EXPECT_GT(canvas(), 240);
  QGuiApplication::styleHints()->setColorScheme(Qt::ColorScheme::Dark);
  settle();
  EXPECT_EQ(canvas() < 60, QGuiApplication::styleHints()->colorScheme() == Qt::ColorScheme::Dark);
  type(Qt::Key_F7);
  EXPECT_GT(canvas(), 240);
}

TEST_F(Window, PicturesAreExportedInFourFormats) {
  open(sample);
  for (const auto& [name, start] : std::map<std::string, std::string>{
           {"a.svg", "<?xml"}, {"a.pdf", "%PDF"}, {"a.png", "\x89PNG"}, {"a.dot", "digraph"}}) {
    press("export_figure_button");
    save_picture(folder.path() / name, "whole");
    EXPECT_TRUE(read_text(folder.path() / name).starts_with(start)) << name;
  }
}

TEST_F(Window, AScriptedFileAsksForItsInputs) {
  open("tests/data/cases/scripted_loop.pt");
  EXPECT_THAT(banner(), HasSubstr("does not record its inputs"));
  EXPECT_EQ(find<GraphView>().heatmap()->metric(), Metric::params);
  choose_metric(Metric::flops);  // No node has a count yet, so this cannot be chosen.
  EXPECT_EQ(find<GraphView>().heatmap()->metric(), Metric::params);
  type_inputs("3x5");
  EXPECT_THAT(banner(), HasSubstr("cannot take 3x5"));
  type_inputs("x=[3, 4]");
  EXPECT_EQ(banner(), "");
  EXPECT_EQ(model().analysis->counts.total.macs.value, 144);
}

}  // namespace
}  // namespace layerheat::test
