#include "core/insight/differences/comparison.h"
#include "core/insight/differences/findings.h"
#include "core/insight/findings/diagnosis.h"
#include "core/insight/findings/run_parts.h"
#include "core/output/table/comparison_tables.h"
#include "core/output/table/tables.h"
#include "tests/support/support.h"

namespace layerheat::test {
namespace {

/// A block per time, each one Relu of 1,000 floats: 1,000 FLOPs and 8,000 bytes, which take 8 µs at
/// the limits. Runs are steady, but for `wobble_us` up and down in every node.
Analysis timed_blocks(const std::vector<double>& times_us, double run_us,
                      std::map<TimeKind, Samples> overheads = {}, double wobble_us = 0) {
  constexpr std::size_t runs = 20;
  Net net;
  TensorId x = net.input({1, 1000});
  Recording recording{
      .environment = {.device = "cpu"},
      .plain_runs = Samples(runs, run_us),
      .profiled_runs = Samples(runs, run_us),
      .overheads = std::move(overheads),
      .unattributed = Samples(runs),
      .limits = Limits{.flops_per_second = 1e12, .bytes_per_second = 1e9, .launch_us = 1}};
  recording.limits->peaks[Arithmetic::float32] = 1e12;
  for (int index = 0; const double time : times_us) {
    x = net.pointwise(std::format("layers.{}/Relu", index), {x});
    Samples samples(runs, time);
    for (std::size_t run = 0; run < runs; ++run)
      samples[run] += run % 2 == 0 ? wobble_us : -wobble_us;
    recording.timed.push_back({{NodeId(index++)}, samples, 1});
  }
  Analysis analysis = net.finish(x);
  analysis.timings = {summarize(analysis.graph, analysis.counts, std::move(recording))};
  return analysis;
}

TEST(Diagnosis, NamesTheBoundAndWhatCouldBeWon) {
  const Analysis analysis =
      timed_blocks({10, 60, 20}, 100, {{TimeKind::between_nodes, {10}}, {TimeKind::profiler, {7}}});
  const Diagnosis found = diagnose(View(analysis), Blocks(analysis));
  EXPECT_EQ(found.bound, Bottleneck::memory);
  EXPECT_DOUBLE_EQ(found.share, 0.9);
  EXPECT_DOUBLE_EQ(*found.winnable_us, 100 - (3 * 8));
  EXPECT_THAT(found.sentence.text(),
              testing::EndsWith("(76%) could be won, the most in layers.1."));
  const Gap gap(*analysis.first_timings());
  EXPECT_EQ(std::tuple(gap.parts_us, gap.profiler_us, gap.unexplained_us), std::tuple(107, 7, 0));
}

TEST(Diagnosis, AnIdleGpuWaitsForTheHost) {
  const Analysis analysis = timed_blocks({10, 10}, 100, {{TimeKind::idle, {150}}});
  const Diagnosis found = diagnose(View(analysis), Blocks(analysis));
  EXPECT_EQ(found.bound, Bottleneck::host);
  EXPECT_DOUBLE_EQ(found.share, 0.8);  // The other 70 µs of idling are the profiler's.
  EXPECT_THAT(found.sentence.text(), HasSubstr("the most in the GPU's idle time"));
}

TEST(Diagnosis, ABusyMachineTakesThePlaceOfTheBound) {
  const auto bound = [](double cpu_share, const char* device, double idle_us) {
    Analysis analysis = timed_blocks({50, 50}, 100 + idle_us, {{TimeKind::idle, {idle_us}}});
    std::get<Measured>(analysis.timings[0].recording.source).cpu_share = cpu_share;
    analysis.timings[0].recording.environment.device = device;
    return diagnose(View(analysis), Blocks(analysis)).bound;
  };
  EXPECT_EQ(bound(0.25, "cpu", 0), Bottleneck::busy);
  EXPECT_EQ(bound(0.9, "cpu", 0), Bottleneck::memory);
  EXPECT_EQ(bound(0.25, "cuda:0", 300), Bottleneck::busy);
  EXPECT_EQ(bound(0.25, "cuda:0", 2),
            Bottleneck::memory);  // The host kept the GPU fed all the same.
}

TEST(Diagnosis, WithNoLimitsNothingIsPromised) {
  Analysis analysis = timed_blocks({10, 10}, 20);
  Recording recording = analysis.first_timings()->recording;
  recording.limits.reset();
  analysis.timings = {summarize(analysis.graph, analysis.counts, recording)};
  const Diagnosis found = diagnose(View(analysis), Blocks(analysis));
  EXPECT_EQ(found.bound, Bottleneck::unknown);
  EXPECT_EQ(found.winnable_us, std::nullopt);
}

TEST(Blocks, MarkTheOneThatIsMuchSlowerThanItsTwins) {
  const auto marked = [](const std::vector<double>& times) {
    const Analysis analysis = timed_blocks(times, 100);
    const Table table = table_by(By::block, View(analysis));
    return readable(table.find("slow_twin")->cell(1), Unit::text) +
           readable(table.find("slow_twin_ratio")->cell(1), Unit::plain);
  };
  EXPECT_EQ(marked({10, 11, 30, 9, 10}),
            "layers.2"
            "3");
  EXPECT_EQ(marked({10, 11, 14, 9, 10}), "");
  EXPECT_EQ(marked({10, 30}), "");
}

TEST(Comparison, ARowIsADifferenceOnlyBeyondItsOwnNoise) {
  const auto noise = [](double run_us, double wobble_us) {
    const Analysis a = timed_blocks({1000, 1000, 1000}, 3000);
    const Analysis b = timed_blocks({1004, 1100, 2000}, run_us, {}, wobble_us);
    const compare::Comparison comparison =
        compare::make_comparison(a, b, compare::compare_rows(a, b), true);
    return std::vector(
        std::from_range,
        comparison.latency->rows | std::views::transform(&compare::RowLatency::within_noise));
  };
  EXPECT_THAT(noise(4104, 0), ElementsAre(true, false, false));
  EXPECT_THAT(noise(4104, 300), ElementsAre(true, true, false));
  EXPECT_THAT(noise(3000, 0), ElementsAre(true, true, false));
}

}  // namespace
}  // namespace layerheat::test
