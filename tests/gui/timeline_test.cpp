// The timeline's rows, gaps and arrows, and the findings that lead to them.
#include <QDockWidget>

#include "tests/gui/window.h"
#include "views/charts/timeline_chart.h"

namespace layerheat::test {
namespace {

std::string event_text(std::string_view category, std::string_view name, int start_us,
                       int length_us, int link = 0) {
  return std::format(
      R"({{"ph": "X", "cat": "{}", "name": "{}", "pid": {}, "tid": 1, "ts": {}, "dur": {}, "args": {{"correlation": {}}}}})",
      category, name, category == "kernel" ? 0 : 1, start_us, length_us, link);
}

/// After a pause in Python, kernels of 6 us start every 10 us.
std::string trace_with(int pause_us, int kernels) {
  std::string text = event_text("user_annotation", "ProfilerStep#1", 0, pause_us + (10 * kernels)) +
                     ',' + event_text("python_function", "data.py(7): load", 0, pause_us) + ',' +
                     event_text("python_function", "nn.Module: Net_0", pause_us, 10 * kernels);
  for (int at = pause_us, link = 1; link <= kernels; at += 10, ++link)
    text += std::format(",{},{},{}", event_text("cpu_op", "aten::relu", at, 4),
                        event_text("cuda_runtime", "cudaLaunchKernel", at + 2, 2, link),
                        event_text("kernel", "relu", at + 4, 6, link));
  return R"({"traceEvents": [)" + text + "]}";
}

class Timeline : public Window {
 protected:
  ChartView& chart_view() { return *find<ChartPanel>("timeline").findChild<ChartView*>(); }
  const TimelineChart& chart() { return dynamic_cast<const TimelineChart&>(chart_view().chart()); }
};

TEST_F(Timeline, AGpuThatIsFortyPercentIdleLooksSoAtAnyZoom) {
  open(folder.write("trace.json", trace_with(0, 5000)));
  for (int zooms = 0; zooms < 5; ++zooms) {
    const QImage picture = chart_view().grab().toImage();
    const QRect lane = chart().lane_rect(1).toAlignedRect();
    const QColor empty = picture.pixelColor(1, 1);
    const QColor full = picture.pixelColor(lane.center().x(), lane.bottom() - 2);
    double sum = 0;
    for (int x = lane.left(); x < lane.right(); ++x) {
      for (int y = lane.top(); y <= lane.bottom(); ++y) {
        const int change = std::abs(picture.pixelColor(x, y).blue() - empty.blue());
        sum += change > std::abs(full.blue() - empty.blue()) / 2 && change > 40 ? 1 : 0;
      }
    }
    EXPECT_NEAR(sum / chart().lane_rect(1).width() / chart().lane_rect(1).height(), 0.6, 0.09)
        << zooms;
    QWheelEvent wheel(lane.center(), {}, {}, {0, 480}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(&chart_view(), &wheel);
  }
}

TEST_F(Timeline, AFindingAndTheListBothLeadToTheGap) {
  open(folder.write("trace.json", trace_with(2000, 2000)));
  auto& findings = find<QLabel>("findings");
  EXPECT_THAT(findings.text().toStdString(), testing::Not(testing::HasSubstr("data.py")));
  press("unfold_findings");
  EXPECT_THAT(findings.text().toStdString(), testing::HasSubstr("load (data.py:7)"));
  chart_view().grab();
  EXPECT_TRUE(chart().arrows().empty());

  emit findings.linkActivated("1");
  settle();
  chart_view().grab();
  EXPECT_EQ(chart().scale().span_us, 1.5 * 2004);
  ASSERT_EQ(chart().arrows().size(), 1);
  EXPECT_NEAR(chart().scale().time_at(chart().arrows()[0].x1()), 2002, 1e-6);
  EXPECT_NEAR(chart().scale().time_at(chart().arrows()[0].x2()), 2004, 1e-6);
  const QPointF on_python(chart().scale().x_of(1000), chart().scale().area.top() + 6);
  EXPECT_EQ(chart().spot_at(on_python).tip, "load (data.py:7): 2.00 ms");

  QTest::mouseDClick(&chart_view(), Qt::LeftButton, {}, {2, 2});
  EXPECT_EQ(chart().scale().span_us, 22'000);
  click(chart_view(), chart().line_of(0).center());
  EXPECT_EQ(chart().scale().span_us, 1.5 * 2004);
}

TEST_F(Window, AFindingOnTheGraphSelectsItsLayer) {
  window.open({.path = "tests/data/decoders/llama3_8b",
               .inputs = {.phase = {.prompt = 4096}},
               .gpu = *predict::gpu_called("h100"),
               .prediction = PredictionPlan{Precision::fp32}});
  settle();
  auto& findings = find<QLabel>("findings");
  ASSERT_TRUE(findings.isVisible());
  emit findings.linkActivated("0");
  settle();
  settle();
  EXPECT_EQ(model().analysis->graph.nodes[window.document().selection().node].kind(),
            Kind::product);
  open("tests/data/cases/block.onnx");
  EXPECT_FALSE(findings.isVisible());
}

}  // namespace
}  // namespace layerheat::test
