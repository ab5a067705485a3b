
#include "app/gui/compare_window.h"
#include "tests/gui/window.h"
#include "views/compare/pair_view.h"
#include "views/compare/waterfall.h"

namespace layerheat::test {
namespace {

constexpr const char* separable = "resources/samples/resnet_mini_separable.onnx";

class Compare : public Window {
 protected:
  void TearDown() override {
    delete second;
    Window::TearDown();
  }

  /// Finds the window that the main one has opened.
  void arrive() {
    for (QWidget* each : QApplication::topLevelWidgets())
      second = second != nullptr ? second : qobject_cast<CompareWindow*>(each);
    ASSERT_NE(second, nullptr);
    second->resize(1400, 860);
    second->activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(second));
    finish();
  }

  void samples() {
    press("compare_samples");
    arrive();
  }

  void finish() {
    ASSERT_TRUE(QTest::qWaitFor([&] { return !second->document().busy(); }, patience_ms));
    settle();
  }

  void push(const char* button) {
    QTest::mouseClick(second->findChild<QAbstractButton*>(button), Qt::LeftButton);
    finish();
  }

  [[nodiscard]] GraphView& graph(std::size_t side) const {
    return second->findChild<PairView*>()->graph(side);
  }
  [[nodiscard]] RowView& table() const { return *second->findChild<RowView*>(); }
  [[nodiscard]] std::string name(std::size_t side) const {
    return second->document().pair()->comparison->sides[side]->file_name();
  }
  [[nodiscard]] std::string verdict() const {
    return second->findChild<PairView*>()->findChild<QLabel*>("verdict")->text().toStdString();
  }

  [[nodiscard]] std::string cards() const {
    QStringList texts;
    for (const QWidget* card : second->findChildren<QWidget*>("card")) {
      if (card->isVisible()) texts << card->accessibleDescription();
    }
    return texts.join('\n').toStdString();
  }

  [[nodiscard]] ItemId box(std::size_t side, const char* title) const {
    const auto& items = second->document().pair()->drawings[side].outline->items;
    return ItemId(std::ranges::find(items, title, &Item::title) - items.begin());
  }

  CompareWindow* second = nullptr;
};

TEST_F(Compare, IsReachedFromAnOpenModel) {
  open(sample);
  press("compare_button");
  choose_file(separable);
  arrive();
  EXPECT_EQ(name(0) + " " + name(1), "resnet_mini.onnx resnet_mini_separable.onnx");
}

TEST_F(Compare, IsReachedFromTheStartPage) {
  press("compare_two");
  choose_file(separable);
  choose_file(sample);
  arrive();
  EXPECT_EQ(name(1), "resnet_mini.onnx");
}

TEST_F(Compare, IsReachedByDroppingTwoFilesAndNamesABadOne) {
  drop({sample, "tests/data/cases/wrong/empty.onnx"}, window);
  arrive();
  EXPECT_THAT(second->findChild<QLabel*>("problem_b")->text().toStdString(),
              HasSubstr("empty.onnx: The file is empty"));
  EXPECT_TRUE(graph(0).isVisible() && !graph(1).isVisible());
  EXPECT_EQ(graph(0).heatmap()->name_of(root_item), "resnet_mini.onnx");
  EXPECT_EQ(cards(), "");
  EXPECT_FALSE(second->findChild<QAction*>("export_table")->isEnabled());

  push("open_b_button");
  choose_file(separable, second);
  finish();
  EXPECT_TRUE(graph(1).isVisible());
  EXPECT_THAT(cards(), HasSubstr("smaller"));
  // A bad file does not replace a comparison that is shown.
  push("open_b_button");
  choose_file("tests/data/cases/wrong/empty.onnx", second);
  finish();
  EXPECT_EQ(name(1), "resnet_mini_separable.onnx");
  EXPECT_THAT(second->findChild<Banner*>()->text().toStdString(), HasSubstr("The file is empty"));
}

TEST_F(Compare, TwoBadFilesLeaveAnEmptyWindowThatTakesClicks) {
  drop({"tests/data/cases/wrong/empty.onnx", "README.md"}, window);
  arrive();
  click(graph(0), {50, 50});
  QTest::keyClick(&graph(0), Qt::Key_Escape);
  EXPECT_EQ(second->document().pair(), nullptr);
  EXPECT_THAT(second->findChild<Banner*>()->text().toStdString(), HasSubstr("The file is empty"));
}

TEST_F(Compare, APredictedGpuCanBeChosenAndLeftAgain) {
  samples();
  auto& devices = *second->findChild<QComboBox*>("device");
  const auto choose = [&](int row) {
    devices.setCurrentIndex(row);
    emit devices.activated(row);
    finish();
  };
  choose(devices.findText("L4 ", Qt::MatchContains));
  EXPECT_THAT(cards(), testing::ContainsRegex("predicted on .*L4"));
  EXPECT_EQ(graph(1).heatmap()->metric(), Metric::latency);
  choose(0);
  EXPECT_THAT(cards(), HasSubstr("Not timed"));
  EXPECT_NE(graph(1).heatmap()->metric(), Metric::latency);
}

TEST_F(Compare, AProfileIsKeptForTheSamePairInEitherOrder) {
  drop({sample, separable}, window);
  arrive();
  push("profile_button");
  const double delta = second->document().pair()->comparison->latency->delta.value;
  delete std::exchange(second, nullptr);
  drop({separable, sample}, window);
  arrive();
  ASSERT_TRUE(second->document().pair()->comparison->latency);
  EXPECT_DOUBLE_EQ(second->document().pair()->comparison->latency->delta.value, -delta);
  EXPECT_THAT(second->findChild<Banner*>()->text().toStdString(), HasSubstr("measured earlier"));

  // Comparing the outputs neither dates the timings anew, nor keeps a second file.
  const auto measured = second->document().pair()->keeping.restored;
  push("outputs_button");
  EXPECT_EQ(measured_at(second->document().pair()->keeping.key), measured);
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(kept_profiles_folder())), 1);
  second->findChild<QAction*>("discard_profile")->trigger();
  finish();
  EXPECT_FALSE(second->document().pair()->comparison->latency);
  EXPECT_TRUE(is_empty(kept_profiles_folder()));
}

TEST_F(Compare, ASideOpensAloneFromItsMenu) {
  samples();
  emit graph(1).wants_menu({});
  auto& menu = *second->findChild<QMenu*>("graph_menu");
  menu.actions().back()->trigger();
  menu.close();
  std::unique_ptr<MainWindow> alone;
  for (QWidget* each : QApplication::topLevelWidgets()) {
    if (each != &window && each->inherits("layerheat::MainWindow"))
      alone.reset(qobject_cast<MainWindow*>(each));
  }
  ASSERT_TRUE(alone && QTest::qWaitFor([&] { return !alone->document().busy(); }, patience_ms));
  EXPECT_EQ(alone->document().model()->analysis->file_name(), name(1));
}

TEST_F(Compare, TheGraphsOpenScrollAndSelectTogether) {
  samples();
  click(graph(0), graph(0).rect_of(box(0, "stage1.0")).topLeft() + QPointF(9, 9));
  finish();
  EXPECT_TRUE(second->document().pair()->drawings[1].open.contains(box(1, "stage1.0")));

  const double before = graph(0).centre().y();
  QTest::keyClick(&graph(1), Qt::Key_End);
  EXPECT_GT(graph(0).centre().y(), before);
  graph(1).zoom_by(0.8);
  EXPECT_EQ(graph(0).zoom(), graph(1).zoom());

  click(*table().viewport(), table().visualRect(table().model()->index(0, 1)).center());
  finish();
  const QString top = table().model()->index(0, 0).data().toString();
  EXPECT_TRUE(second->document().pair()->drawings[0].open.size() > 2 &&
              second->document().pair()->drawings[1].open.size() > 2)
      << top.toStdString();
}

TEST_F(Compare, EachSideHasItsOwnFiguresAndOnlyBTheDifference) {
  samples();
  const auto whole = [&](std::size_t side) { return graph(side).heatmap()->figure(root_item); };
  const auto flops = [&](std::size_t side) {
    return static_cast<double>(
        second->document().pair()->comparison->sides[side]->counts.total.flops.value);
  };
  EXPECT_EQ(whole(0), flops(0));
  EXPECT_EQ(whole(1), flops(1) - flops(0));
  EXPECT_EQ(graph(1).heatmap()->label(root_item), "44.2 M");
  EXPECT_EQ(graph(1).heatmap()->share_text(root_item), "−177 M");
  push("swap_button");
  EXPECT_EQ(name(1), "resnet_mini.onnx");
  EXPECT_GT(whole(1), 0);
  second->findChild<QComboBox*>("scale")->setCurrentIndex(1);
  EXPECT_EQ(whole(1), flops(1));
  EXPECT_EQ(graph(0).heatmap()->text_at(1), graph(1).heatmap()->text_at(1));
  second->findChild<QComboBox*>("by")->setCurrentText("By operator");
  EXPECT_EQ(table().model()->index(0, 0).data(), "Conv");
}

TEST_F(Compare, ALogScaleKeepsTheSignOfEveryDifference) {
  samples();
  for (const char* name : {"log_scale", "open_all"}) second->findChild<QAction*>(name)->trigger();
  finish();
  const Heatmap& heatmap = *graph(1).heatmap();
  for (const Scene::Box& each : heatmap.scene().boxes) {
    const double figure = heatmap.figure(each.item);
    EXPECT_EQ(heatmap.share_of(figure) <=> 0.5, figure <=> 0.0);
  }
}

TEST_F(Compare, HasTheViewSwitchesAndTakesTheDirection) {
  second = new CompareWindow({.direction = Direction::right});
  second->open({{ModelRequest{sample}, ModelRequest{separable}}});
  second->show();
  arrive();
  const auto both_are = [&](Direction direction, bool folded) {
    return std::ranges::all_of(second->document().pair()->drawings, [&](const Drawing& each) {
      return each.scene->direction == direction && each.folded == folded;
    });
  };
  EXPECT_TRUE(both_are(Direction::right, true));
  second->findChild<QAction*>("open_all")->trigger();
  finish();
  push("swap_button");
  EXPECT_TRUE(both_are(Direction::right, true));
  const double before = graph(0).centre().x();
  graph(1).reveal(ItemId(second->document().pair()->drawings[1].outline->item_of.back()));
  EXPECT_NE(graph(0).centre().x(), before);

  second->findChild<QAction*>("sideways")->trigger();
  second->findChild<QAction*>("fold")->trigger();
  finish();
  EXPECT_TRUE(both_are(Direction::down, false));
  EXPECT_EQ(graph(1).heatmap()->scene().direction, Direction::down);
}

TEST_F(Compare, ProfilesComparesOutputsAndExports) {
  samples();
  push("profile_button");
  EXPECT_THAT(verdict(), HasSubstr("99% interval"));
  EXPECT_EQ(graph(0).heatmap()->metric(), Metric::latency);
  click(*second->findChild<Waterfall*>(), {100, 14});
  finish();
  EXPECT_EQ(table().selectionModel()->selectedRows().value(0).row(), 0);

  const Samples runs =
      second->document().pair()->comparison->sides[1]->first_timings()->recording.plain_runs;
  push("outputs_button");
  ASSERT_TRUE(second->document().pair()->comparison->latency);
  EXPECT_EQ(second->document().pair()->comparison->sides[1]->first_timings()->recording.plain_runs,
            runs);
  EXPECT_EQ(table().model()->headerData(2, Qt::Horizontal), "SNR");
  EXPECT_THAT(cards(), HasSubstr("Outputs differ"));
  EXPECT_THAT(graph(1).heatmap()->title().toStdString(), HasSubstr("Error"));
  push("export_table_button");
  save_csv(folder.path() / "diff.csv", second);
  finish();
  EXPECT_THAT(read_text(folder.path() / "diff.csv"), HasSubstr("delta_latency_us"));
  second->findChild<QAction*>("export_report")->trigger();
  choose_file(folder.path() / "diff.md", second);
  finish();
  EXPECT_THAT(read_text(folder.path() / "diff.md"), HasSubstr("| MACs | 110 M |"));
  second->findChild<QAction*>("export_waterfall")->trigger();
  choose_file(folder.path() / "steps.svg", second);
  finish();
  EXPECT_THAT(read_text(folder.path() / "steps.svg"), HasSubstr("measured on cpu"));
}

TEST_F(Compare, IsSavedAndOpensAgainFromTheMenuAndByDropping) {
  samples();
  push("outputs_button");
  const std::string before = verdict();
  const std::filesystem::path file = folder.path() / "two.layerheat";
  push("save_button");
  choose_file(file, second);
  finish();
  delete std::exchange(second, nullptr);

  find<QAction>("open").trigger();
  choose_file(file);
  arrive();
  EXPECT_EQ(verdict(), before);
  EXPECT_THAT(graph(1).heatmap()->title().toStdString(), HasSubstr("Error"));
  EXPECT_FALSE(second->findChild<QAction*>("profile")->isEnabled());
  push("swap_button");
  EXPECT_EQ(name(0), "resnet_mini_separable.onnx");

  // One model replaces the saved comparison, so the window asks for the other.
  push("open_a_button");
  choose_file(sample, second);
  choose_file(sample, second);
  finish();
  EXPECT_EQ(name(0) + " " + name(1), "resnet_mini.onnx resnet_mini.onnx");
  EXPECT_TRUE(second->findChild<QAction*>("profile")->isEnabled());
  drop({file.c_str()}, *second);
  finish();
  EXPECT_EQ(verdict(), before);
}

TEST_F(Compare, SearchFindsALayerOnBothSidesAndTheInspectorsShowIt) {
  samples();
  auto* search = second->findChild<QLineEdit*>("search");
  QTest::keyClicks(search, "classifier");
  QTest::keyClick(search, Qt::Key_Return);
  finish();
  EXPECT_EQ(second->findChild<QLabel*>("matches")->text(), "1 of 1");
  for (const char* name : {"inspector_a", "inspector_b"})
    EXPECT_THAT(second->findChild<Inspector*>(name)
                    ->findChild<QTextBrowser*>()
                    ->toPlainText()
                    .toStdString(),
                HasSubstr("10 outputs × 64 inner = 640 MACs"));
}

}  // namespace
}  // namespace layerheat::test
