// Traces in the window: dropping them, and the timeline.
#include <QDockWidget>
#include <QInputDialog>

#include "tests/gui/window.h"
#include "views/charts/timeline_chart.h"
#include "views/docks/chart_panel.h"

namespace layerheat::test {
namespace {

constexpr const char* two_steps = "tests/data/traces/two_steps.json";

TEST_F(Window, ADroppedTraceOpensWithATimelineThatSharesTheSelection) {
  drop({two_steps}, window);
  EXPECT_EQ(find<GraphView>().heatmap()->metric(), Metric::latency);
  EXPECT_THAT(find<QLabel>("totals").text().toStdString(), testing::HasSubstr("imported"));
  EXPECT_FALSE(find<QAction>("profile").isEnabled());
  ASSERT_TRUE(find<QDockWidget>("timeline").isVisible());
  auto& view = *find<ChartPanel>("timeline").findChild<ChartView*>();
  const auto& chart = dynamic_cast<const TimelineChart&>(view.chart());
  view.grab();

  const QRectF gemm = chart.rect_of(NodeId(0));
  const QRectF relu = chart.rect_of(NodeId(1));
  EXPECT_NEAR(gemm.width() / relu.width(), 10, 0.01);
  EXPECT_THAT(chart.spot_at((gemm.center() + relu.center()) / 2).tip.toStdString(),
              testing::HasSubstr("idles for 300 µs"));
  click(view, relu.center());
  EXPECT_EQ(selected(), "relu");

  QWheelEvent wheel(relu.center(), {}, {}, {0, 1000}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
  QCoreApplication::sendEvent(&view, &wheel);
  EXPECT_LT(chart.rect_of(NodeId(0)).left(), 100);
  type(Qt::CTRL | Qt::Key_H);
  view.grab();
  EXPECT_TRUE(QRectF(view.rect()).contains(chart.rect_of(NodeId(0)).center()));

  open(sample);
  EXPECT_FALSE(find<QDockWidget>("timeline").isVisible());
}

TEST_F(Window, OneStepCanBeChosen) {
  open(two_steps);
  EXPECT_EQ(model().view->timings->nodes[NodeId(0)].latency->median, 150);
  find<QAction>("choose_step").trigger();
  find<QInputDialog>().setIntValue(4);
  find<QInputDialog>().accept();
  settle();
  EXPECT_EQ(model().view->timings->nodes[NodeId(0)].latency->median, 200);
}

TEST_F(Window, OneRankCanBeChosen) {
  open(folder.write("merged.json", R"({"traceEvents": [
    {"ph": "X", "cat": "cpu_op", "name": "aten::relu", "pid": 1, "tid": 1, "ts": 0, "dur": 20},
    {"ph": "X", "cat": "cpu_op", "name": "aten::relu", "pid": 2, "tid": 2, "ts": 0, "dur": 30}]})"));
  EXPECT_EQ(model().view->timings->nodes_us, 20);
  find<QAction>("choose_rank").trigger();
  find<QInputDialog>().setIntValue(1);
  find<QInputDialog>().accept();
  settle();
  EXPECT_EQ(model().view->timings->nodes_us, 30);
}

TEST_F(Window, ALayerFileGoesWithItsProfile) {
  drop({"tests/data/traces/engine.profile.json"}, window);
  EXPECT_FALSE(model().analysis->counts.total.macs.exact);
  drop({"tests/data/traces/engine.layers.json"}, window);
  EXPECT_EQ(model().analysis->counts.total.macs.value, 2 * 4 * 36 * 27);
  type(Qt::CTRL | Qt::Key_H);
  EXPECT_THAT(inspected(),
              testing::AllOf(testing::HasSubstr("sm80_xmma_fprop"), testing::HasSubstr("float16")));
}

TEST_F(Window, ATraceIsLaidOnTheOpenModelOrOfferedAlone) {
  open(sample);
  std::string profile = R"([{"count": 1})";
  for (const Node& node : model().analysis->graph.nodes)
    profile += std::format(R"(, {{"name": "{}", "averageMs": 0.002}})", node.name);
  const auto path = folder.write("profile.json", profile + "]");
  drop({path.c_str()}, find<GraphView>());
  ASSERT_NE(model().view->timings, nullptr);
  EXPECT_EQ(model().analysis->origin.format, "ONNX");
  EXPECT_THAT(notes(), testing::HasSubstr("100.0% of the time in profile.json"));

  run_profile();
  EXPECT_TRUE(model().view->timings->recording.measured());

  drop({two_steps}, find<GraphView>());
  EXPECT_THAT(banner(), testing::HasSubstr("another model"));
  EXPECT_EQ(model().analysis->origin.format, "ONNX");
  QTest::mouseClick(find<Banner>().findChild<QPushButton*>(), Qt::LeftButton);
  settle();
  EXPECT_EQ(model().analysis->origin.format, "torch.profiler");
}

TEST_F(Window, ACaptureAndAFolderAreDroppedOnAReplay) {
  open("tests/data/traces/replay.json");
  EXPECT_TRUE(model().analysis->counts.total.macs.blank());
  EXPECT_THAT(notes(), testing::HasSubstr("Drop a trace of the graph's capture"));
  drop({"tests/data/traces/replay.capture.json"}, find<GraphView>());
  // Two layers and the head, for 4 tokens: see tests/models/servers.py.
  constexpr int macs = 4 * 64 * ((2 * (192 + 64 + 256 + 128)) + 96);
  EXPECT_EQ(model().analysis->counts.total.macs.value, macs);

  open("tests/data/traces/replay.json");
  drop({"tests/data/traces/served"}, find<GraphView>());
  ASSERT_TRUE(model().analysis->decoding);
  EXPECT_EQ(model().view->timings->recording.placed_share, 1);
  EXPECT_THAT(find<QLabel>("trust").text().toStdString(),
              testing::HasSubstr("layers told by kernel order"));
}

}  // namespace
}  // namespace layerheat::test
