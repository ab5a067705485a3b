#include "core/insight/facts/facts.h"

#include "core/base/text.h"
#include "core/model/graph/names.h"
#include "core/output/text/formats.h"
#include "core/sources/saved/saved.h"
#include "tests/support/support.h"

namespace layerheat::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

Analysis released(const std::string& name) {
  return from_saved(read_text("tests/data/released/9ed9f66/" + name + ".layerheat")).value();
}

/// Returns each fact as "Label: line, line".
std::vector<std::string> texts(const std::vector<Fact>& all) {
  std::vector<std::string> lines;
  lines.reserve(all.size());
  for (const Fact& fact : all)
    lines.push_back(fact.label.text() + ": " + join(fact.plain_lines(), ", "));
  return lines;
}

/// One ReLU of 1,000 elements, with a run of 100 µs and another of 300 µs.
Analysis timed_twice() {
  Net net;
  Analysis analysis = net.finish(net.pointwise("Relu", {net.input({1, 1000})}));
  for (const double time : {100, 300})
    analysis.timings.push_back(summarize(analysis.graph, analysis.counts,
                                         {.environment = {"cpu"},
                                          .plain_runs = {time},
                                          .profiled_runs = {time},
                                          .timed = {{{NodeId(0)}, {time}, 1}},
                                          .unattributed = {0}}));
  return analysis;
}

TEST(Facts, AViewShowsTheTimingsThatItIsGiven) {
  const Analysis analysis = timed_twice();
  EXPECT_THAT(texts(facts(View(analysis))), Contains("Throughput: 10.0 k samples/s"));
  const View second(analysis, &analysis.timings[1]);
  EXPECT_THAT(texts(facts(second)), Contains("Throughput: 3.33 k samples/s"));
  EXPECT_THAT(texts(facts(second, NodeId(0))), Contains("Latency: 300 µs (measured)"));
  EXPECT_THAT(texts(facts(View(analysis, nullptr))), Not(Contains(HasSubstr("Latency"))));
}

TEST(Facts, StaleTimesSaySoAndGiveNoRate) {
  const Analysis analysis = timed_twice();
  const std::string sizes = "1×4";
  const View stale(analysis, analysis.timings.data(), &sizes);
  EXPECT_THAT(texts(facts(stale)), Contains(HasSubstr("100 µs (out of date, measured for 1×4")));
  EXPECT_THAT(texts(facts(stale)), Not(Contains(HasSubstr("Throughput"))));
  EXPECT_FALSE(stale.for_export().timed());
}

TEST(Facts, TheTerminalPrintsEveryFact) {
  for (const char* name : {"onnx", "trace", "predicted", "decoder", "module"}) {
    const Analysis analysis = released(name);
    const std::array views{View(analysis)};
    const std::string report = write_report(views, By::node, OutputFormat::table);
    for (const Fact& fact : facts(views[0])) {
      for (const std::string& line : fact.plain_lines())
        EXPECT_THAT(report, HasSubstr(line)) << name;
    }
  }
}

TEST(Columns, SortingKnowsEveryColumnBeforeAModelIsRead) {
  for (const char* name : {"onnx", "trace", "predicted", "decoder", "module"}) {
    const Analysis analysis = released(name);
    for (const By by : magic_enum::enum_values<By>()) {
      if (analysis.timings.empty() && (by == By::time || by == By::batch)) continue;
      for (const Column& column : table_by(by, View(analysis)).columns)
        EXPECT_TRUE(check_sort(by, {column.key})) << name << ' ' << column.key;
      EXPECT_FALSE(check_sort(by, {"colour"}));
    }
  }
}

TEST(Origin, FollowsFromTheFormatsNameInFormat2AndIsSavedInFormat3) {
  using enum Origin::Type;
  for (const auto& [name, type, framework] : {std::tuple{"onnx", model_file, Framework::onnx},
                                              {"script", model_file, Framework::pytorch},
                                              {"trace", trace, Framework::pytorch},
                                              {"engine", trace, Framework::tensorrt},
                                              {"decoder", configuration, Framework::pytorch},
                                              {"module", live_module, Framework::pytorch}}) {
    const Analysis again = from_saved(to_saved(released(name))).value();
    EXPECT_EQ(std::pair(again.origin.type, again.graph.framework), std::pair(type, framework))
        << name;
    EXPECT_FALSE(again.origin.has_model());
  }
}

TEST(Origin, ANodesPassAndHintsComeFromTheAttributesOfFormat2) {
  // Two linear layers of 8×16×32 and 8×32×4. The input needs no gradient.
  const Analysis step = from_saved(to_saved(released("module"))).value();
  EXPECT_EQ(step.counts.total.backward_macs.value, (8 * 16 * 32) + (2 * 8 * 32 * 4));
  for (const Node& node : step.graph.nodes)
    EXPECT_FALSE(std::ranges::contains(node.attributes, "pass", &Attribute::name));
  const Analysis decoder = from_saved(to_saved(released("decoder"))).value();
  EXPECT_TRUE(std::ranges::any_of(
      decoder.graph.nodes, [](const Node& node) { return node.operation.hints.kernels > 1; }));
}

TEST(OperatorNames, AreNormalizedAndHaveFamilies) {
  EXPECT_EQ(normalized_operator("aten::relu_"), "relu");
  EXPECT_EQ(normalized_operator("aten::__and__"), "and");
  EXPECT_EQ(normalized_operator("com.microsoft::FusedConv"), "FusedConv");
  for (const char* op : {"Conv", "QLinearConv", "aten::conv2d", "aten::_convolution"})
    EXPECT_EQ(family_of(op), OperatorFamily::convolution) << op;
  EXPECT_EQ(family_of("aten::conv_transpose2d"), OperatorFamily::other);
  EXPECT_EQ(family_key("HardSwish"), family_key("aten::hardswish_"));
  EXPECT_NE(family_key("HardSwish"), family_key("HardSigmoid"));
}

}  // namespace
}  // namespace layerheat::test
