// Predicted times in the window.
#include <QSlider>

#include "tests/gui/window.h"

namespace layerheat::test {
namespace {

class PredictingWindow : public Window {
 protected:
  void choose_device(const QString& name) {
    auto& list = find<QComboBox>("device");
    list.setCurrentIndex(list.findText(name, Qt::MatchStartsWith));
    emit list.activated(list.currentIndex());
    settle();
  }
  const Heatmap& shown() { return *find<GraphView>().heatmap(); }
};

TEST_F(PredictingWindow, AListedGpuColoursTheGraphAndLosesNoMeasurement) {
  QSettings().setValue("profile/runs", 2);
  open(sample);
  choose_device("CPU");
  run_profile();
  const double measured = model().view->timings->latency.median;

  choose_device("RTX 4090");
  EXPECT_EQ(shown().title().toStdString(), "Latency on cuda (NVIDIA GeForce RTX 4090), predicted");
  EXPECT_THAT(notes(), testing::HasSubstr("Nothing was measured"));
  EXPECT_EQ(find<QAction>("profile").iconText(), "Predict");
  type(Qt::CTRL | Qt::Key_H);
  EXPECT_THAT(inspected(), testing::ContainsRegex("Estimate\n.*compute .* efficiency, memory"));

  choose_device("CPU");
  EXPECT_EQ(model().view->timings->latency.median, measured);
  EXPECT_FALSE(model().view->stale);
  EXPECT_EQ(find<QAction>("profile").iconText(), "Profile");
}

TEST_F(PredictingWindow, ATraceCanBePredictedAndComesBack) {
  open("tests/data/traces/two_steps.json");
  choose_device("T4");
  EXPECT_TRUE(model().view->is_predicted());
  choose_device("Auto");
  EXPECT_TRUE(model().view->timings->recording.imported());
}

TEST_F(PredictingWindow, APredictionFollowsTheSlidersAndLeavesTheMetric) {
  open("tests/data/decoders/llama3_8b");
  EXPECT_FALSE(find<QAction>("profile").isEnabled()) << "No GPU is chosen for the user.";
  choose_device("H100 SXM");
  ASSERT_TRUE(model().view->time_to_first_token_us());
  const double before = *model().view->time_to_first_token_us();
  EXPECT_EQ(shown().metric(), Metric::latency);
  choose_metric(Metric::macs);
  QTest::keyClick(find<QWidget>("tokens").findChild<QSlider*>(), Qt::Key_End);
  settle();
  EXPECT_GT(model().view->time_to_first_token_us(), 10 * before);
  EXPECT_EQ(shown().metric(), Metric::macs);
}

}  // namespace
}  // namespace layerheat::test
