// Replays the raw records that tests/gpu/run kept, against what torch.profiler measured beside
// them.
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/sources/ort_profile/runtime_names.h"
#include "core/sources/saved/saved.h"
#include "core/timing/events/records.h"
#include "tests/support/support.h"

namespace layerheat::test {
namespace {

namespace fs = std::filesystem;

void replay(const fs::path& records) {
  SCOPED_TRACE(records);
  const auto beside = [&](const char* extension) {
    return read_text(fs::path(records).replace_extension(extension));
  };
  const Analysis analysis = from_saved(beside(".layerheat")).value();
  Times times;
  std::vector<NodeOutline> executed;
  for (const std::string& line : split(read_text(records), '\n')) {
    Records part = read_records(line);
    times.append(attribute_runs(part).value());
    executed = std::move(part.executed);
  }
  Recording recording{.environment = analysis.first_timings()->environment(),
                      .plain_runs = times.run};
  recording.add_times(
      executed.empty() ? map_directly(analysis.graph) : map_onnx_runtime(analysis.graph, executed),
      times);
  const Timings profile = summarize(analysis.graph, analysis.counts, recording);

  const auto peer = nlohmann::json::parse(beside(".peer.json"));
  ASSERT_GT(peer.size(), 10);
  EXPECT_EQ(profile.unattributed_us, 0);
  const StepTimeline& timeline = profile.recording.timeline;
  EXPECT_TRUE(timeline.fits(analysis.graph));
  IdVector<NodeId, double> drawn_us(analysis.graph.nodes.size());
  for (const StepTimeline::Bar& bar : timeline.bars) {
    if (bar.node && timeline.lanes.at(static_cast<std::size_t>(bar.lane)).on_gpu)
      drawn_us[bar.node] += bar.length_us;
  }
  for (const NodeId id : analysis.graph.nodes.ids()) {
    const std::string& name = analysis.graph.nodes[id].name;
    const double wanted_us = peer.value(name, 0.0);
    EXPECT_NEAR(profile.nodes[id].latency.value_or(Spread{}).median, wanted_us,
                1 + (0.02 * wanted_us))
        << name;
    EXPECT_NEAR(drawn_us[id], wanted_us, 1 + (0.02 * wanted_us)) << name;
  }
}

TEST(Replay, EachNodeGetsThePeersTime) {
  int count = 0;
  for (const auto& entry : fs::recursive_directory_iterator("tests/data/gpu")) {
    if (entry.path().extension() != ".jsonl") continue;
    replay(entry.path());
    ++count;
  }
  EXPECT_GE(count, 2);
}

}  // namespace
}  // namespace layerheat::test
