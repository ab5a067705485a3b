#include "core/timing/timings/timings.h"

#include "core/insight/metrics/metric.h"
#include "core/model/costs/rules.h"
#include "core/output/table/tables.h"
#include "core/output/text/formats.h"
#include "core/runtimes/machine/devices.h"
#include "core/sources/ort_profile/runtime_names.h"
#include "core/timing/events/records.h"
#include "tests/support/support.h"

namespace layerheat::test {
namespace {

/// A call of a unit, the launch of a correlation or its work, in microseconds.
struct Seen {
  std::int32_t id = 0;
  std::int64_t start_us = 0;
  std::int64_t end_us = 0;
  Event::Type type = Event::Type::kernel;
  std::int64_t stream = 7;

  [[nodiscard]] Period period() const { return {start_us * 1000, end_us * 1000}; }
};

struct Recorded {
  bool on_gpu = false;
  std::vector<Seen> runs{{0, 0, 100}};
  std::vector<Seen> calls;
  std::vector<Seen> launches;
  std::vector<Seen> work;
  std::set<std::int32_t> host_units;
  std::int64_t lost = 0;
};

Result<Times> times_of(const Recorded& seen) {
  Records records{seen.on_gpu, seen.host_units};
  records.events.lost = seen.lost;
  for (const Seen& run : seen.runs) records.add_run(1, run.period());
  for (const Seen& call : seen.calls) records.add_call(call.id, "op", 1, call.period());
  for (const Seen& launch : seen.launches) records.add_launch(launch.id, 1, launch.period().first);
  for (const Seen& work : seen.work)
    records.add_work(work.type, work.id, "gemm", work.period(), 0, work.stream);
  return attribute_runs(records);
}

TEST(Spread, InterpolatesBetweenRanks) {
  const Spread spread = spread_of({40, 10, 30, 20});
  EXPECT_DOUBLE_EQ(spread.median, 25);
  EXPECT_DOUBLE_EQ(spread.p5, 11.5);
  EXPECT_DOUBLE_EQ(spread.p95, 38.5);
}

TEST(Runs, AreAHundredOrWhatFitsTheTime) {
  EXPECT_EQ(planned_runs({}, 1000), 100);
  EXPECT_EQ(planned_runs({}, 500'000), 20);
  EXPECT_EQ(planned_runs({.seconds = 1}, 1000), 500);
  EXPECT_EQ(planned_runs({.runs = 3}, 1000), 3);
}

TEST(Attribution, ALoopKeepsOnlyTheTimeOutsideItsBody) {
  const Times times =
      times_of({.calls = {{1, 20, 30}, {1, 30, 45}, {0, 10, 50}, {2, 50, 90}}}).value();
  EXPECT_THAT(times.units.at(0).time, ElementsAre(15));
  EXPECT_THAT(times.units.at(1).time, ElementsAre(25));
  EXPECT_EQ(times.units.at(1).calls, 2);
  EXPECT_THAT(times.overheads.at(TimeKind::between_nodes), ElementsAre(20));
}

TEST(Attribution, TheProfilersCostLeavesEachCallWhatItNeeds) {
  Times times{.run = {100},
              .units = {{0, {.time = {50}, .calls = 2}},
                        {1, {.time = {3}, .calls = 1}},
                        {2, {.time = {0.5}, .calls = 1}}}};
  times.take_out_profiler(4, 1);
  EXPECT_EQ(times.units[0].time, Samples{50 - (2 * 4)});
  EXPECT_EQ(times.units[1].time, Samples{1});
  EXPECT_EQ(times.units[2].time, Samples{0.5});
  EXPECT_EQ(times.overheads[TimeKind::profiler], Samples{8 + 2});
}

TEST(Attribution, ANodeThatOnlyWaitsGetsNothing) {
  const Times times = times_of({.on_gpu = true,
                                .calls = {{0, 0, 5}, {1, 5, 95}},
                                .launches = {{7, 2}},
                                .work = {{7, 10, 90}}})
                          .value();
  EXPECT_THAT(times.units.at(0).time, ElementsAre(80));
  EXPECT_THAT(times.units.at(0).kernels, ElementsAre("gemm"));
  EXPECT_THAT(times.units.at(1).time, ElementsAre(0));
  EXPECT_THAT(times.overheads.at(TimeKind::idle), ElementsAre(20));
}

TEST(Attribution, ARunIsNoLongerIfTheClockOfTheGpuIsAhead) {
  const Times times =
      times_of({.on_gpu = true, .calls = {{0, 0, 5}}, .launches = {{7, 2}}, .work = {{7, 40, 120}}})
          .value();
  EXPECT_THAT(times.run, ElementsAre(100));
  EXPECT_THAT(times.overheads.at(TimeKind::idle), ElementsAre(20));
}

TEST(Attribution, OverlappingStreamsInAnyOrderStillAddUp) {
  const Times times = times_of({.on_gpu = true,
                                .calls = {{1, 5, 9}, {0, 0, 5}},
                                .launches = {{2, 6}, {1, 2}},
                                .work = {{9, 80, 85}, {2, 30, 70}, {1, 10, 50}}})
                          .value();
  EXPECT_THAT(times.units.at(0).time, ElementsAre(40));
  EXPECT_THAT(times.units.at(1).time, ElementsAre(40));
  EXPECT_THAT(times.unattributed, ElementsAre(5));
  EXPECT_THAT(times.overheads.at(TimeKind::overlap), ElementsAre(-20));
  EXPECT_THAT(times.overheads.at(TimeKind::idle), ElementsAre(35));
}

TEST(Attribution, MissingRecordsAreAnErrorNotALowFigure) {
  EXPECT_THAT(message_of(times_of({.lost = 3})), HasSubstr("dropped 3"));
  EXPECT_THAT(message_of(times_of({.on_gpu = true, .runs = {{0, 0, 9}}})),
              HasSubstr("no work on the GPU"));
}

TEST(Attribution, ARunWhoseKernelsAreMissingIsAnError) {
  EXPECT_THAT(
      message_of(times_of({.on_gpu = true, .runs = {{0, 0, 9}, {0, 10, 19}}, .work = {{1, 2, 5}}})),
      HasSubstr("1 of 2 runs"));
}

TEST(Attribution, KernelsOfARealTraceGetTheirRecordedOwners) {
  const std::filesystem::path folder = "../shared/gpu";
  if (!exists(folder))
    GTEST_SKIP() << "the V100 trace is other people's data, and is not in " << folder;
  Records records{.on_gpu = true};
  records.add_run(1, {0, 1'000'000'000'000});
  for (const CsvRow& row : parse_csv(read_text(folder / "v100_operators.csv")))
    records.add_call(std::stoi(row.at("id")), "op", std::stol(row.at("thread")),
                     {std::stol(row.at("start_ns")), std::stol(row.at("end_ns"))});
  std::map<std::string, int> recorded;  // Each kernel is named after its correlation.
  std::map<int, double> recorded_us;
  for (const CsvRow& row : parse_csv(read_text(folder / "v100_kernels.csv"))) {
    const std::string& name = row.at("correlation");
    const std::int64_t start_ns = std::stol(row.at("start_ns"));
    const std::int64_t duration_ns = std::stol(row.at("duration_ns"));
    records.add_launch(std::stol(name), std::stol(row.at("launch_thread")),
                       std::stol(row.at("launch_ns")));
    records.add_work(Event::Type::kernel, std::stol(name), name,
                     {start_ns, start_ns + duration_ns});
    recorded[name] = std::stoi(row.at("operator_id"));
    recorded_us[recorded[name]] += static_cast<double>(duration_ns) / 1000;
  }
  const Times times = attribute_runs(records).value();
  std::map<std::string, int> found;
  for (const auto& [unit, samples] : times.units) {
    for (const std::string& kernel : samples.kernels) found[kernel] = unit;
    EXPECT_NEAR(samples.time.at(0), recorded_us[unit], 1e-6) << unit;
  }
  EXPECT_EQ(found.size(), 6095);
  EXPECT_EQ(found, recorded);
}

TEST(Attribution, AppendedRunsKeepTheTimelineOfATypicalOne) {
  Times times;
  for (const std::int64_t length_us : {90, 20, 30, 10, 40})
    times.append(times_of({.runs = {{0, 0, length_us}}, .calls = {{0, 1, 9}}}).value());
  EXPECT_THAT(times.run, ElementsAre(90, 20, 30, 10, 40));
  EXPECT_EQ(times.timeline.length_us, 30);
  EXPECT_DOUBLE_EQ(times.units.at(0).calls, 1);
}

/// Tensors: 0 is the input; node N writes tensor N + 1.
Analysis residual_block() {
  Net net;
  const TensorType type = floats({1, 2, 4, 4});
  const auto conv = [&](TensorId x) {
    return net.node("Conv", rules::convolution(floats({2, 2, 3, 3}), type, false), {x}, type);
  };
  const TensorId x = net.input(*type.shape);
  const TensorId second = conv(net.pointwise("Relu", {conv(x)}));
  return net.finish(net.pointwise("Relu", {net.pointwise("Add", {second, x})}));
}

std::vector<std::vector<int>> members_of(const std::vector<TimedGroup>& groups) {
  std::vector<std::vector<int>> members;
  members.reserve(groups.size());
  for (const TimedGroup& group : groups)
    members.emplace_back(std::from_range, group.members | std::views::transform(&NodeId::value));
  return members;
}

TEST(Fusion, FollowsSurvivingTensors) {
  const auto groups = map_onnx_runtime(
      residual_block().graph, {{"n0", "FusedConv", "com.microsoft", {"t0"}, {"t2"}},
                               {"n2", "Conv", "", {"t2"}, {"t3"}},
                               {"made_up", "AddRelu", "com.microsoft", {"t3", "t0"}, {"t5"}}});
  EXPECT_EQ(members_of(groups), (std::vector<std::vector<int>>{{0, 1}, {2}, {3, 4}}));
}

TEST(Fusion, AGroupsTimeStandsOnceOnItsCostliestMember) {
  const Analysis analysis = residual_block();
  const char* blocked = "com.microsoft.nchwc";
  const auto groups = map_onnx_runtime(
      analysis.graph, {{"ReorderInput", "ReorderInput", blocked, {"t0"}, {"r0"}},
                       {"t2_nchwc", "Conv", blocked, {"r0"}, {"r1"}},
                       {"t3_nchwc", "Conv", blocked, {"r1", "r0"}, {"r2"}},
                       {"ReorderOutput", "ReorderOutput", blocked, {"r2"}, {"t5"}}});
  EXPECT_EQ(members_of(groups), (std::vector<std::vector<int>>{{}, {0, 1}, {2, 3, 4}, {}}));
  const Times times =
      times_of({.calls = {{0, 0, 1}, {1, 1, 21}, {2, 21, 51}, {3, 51, 53}, {9, 53, 60}}}).value();
  Recording recording{.environment = {"cpu"}, .plain_runs = {70}};
  recording.add_times(groups, times);
  const Timings profile = summarize(analysis.graph, analysis.counts, recording);
  EXPECT_EQ(profile.nodes[NodeId(2)].latency.value().median, 30);
  EXPECT_FALSE(profile.nodes[NodeId(4)].latency);
  EXPECT_EQ(profile.nodes[NodeId(4)].fused_into, NodeId(2));
  EXPECT_EQ(profile.recording.timeline.bars.at(2).node, NodeId(2));
  EXPECT_EQ(profile.nodes_us, 50);
  EXPECT_EQ(profile.unattributed_us, 7);
  EXPECT_EQ(profile.latency.median, 70);
  EXPECT_EQ(std::ranges::find(profile.overheads, TimeKind::layout, &TimePart::kind)->latency_us, 3);
}

/// The first convolution's kernel runs from 10 to 50, the ReLU on the CPU from 40 to 60, and a copy
/// from 60 to 65.
TEST(Fusion, CopiesFallbacksAndIdleTimeHaveRowsThatAddUp) {
  Analysis analysis = residual_block();
  Recording recording{.environment = {"cuda:0"}, .plain_runs = {100}};
  recording.add_times(
      map_onnx_runtime(analysis.graph, {{"n0", "Conv", "", {"t0"}, {"t1"}},
                                        {"n1", "Relu", "", {"t1"}, {"c"}},
                                        {"Memcpy", "MemcpyFromHost", "", {"c"}, {"t2"}}}),
      times_of({.on_gpu = true,
                .calls = {{0, 0, 5}, {1, 40, 60}, {2, 60, 66}},
                .launches = {{1, 2}, {2, 61}},
                .work = {{1, 10, 50}, {2, 60, 65, Event::Type::transfer, 8}},
                .host_units = {1}})
          .value());
  analysis.timings = {summarize(analysis.graph, analysis.counts, recording)};
  std::map<std::string, std::string> rows;
  for (const CsvRow& row : parse_csv(to_csv(table_by(By::time, View(analysis)))))
    rows[row.at("kind")] = row.at("latency_us");
  EXPECT_EQ(rows, (CsvRow{{"nodes", "40"},
                          {"cpu_fallback", "20"},
                          {"copy", "5"},
                          {"overlap", "-10"},
                          {"idle", "45"},
                          {"profiler", "0"},
                          {"unattributed", "0"}}));
  const StepTimeline& timeline = analysis.first_timings()->recording.timeline;
  EXPECT_THAT(timeline.idle_gaps(),
              ElementsAre(std::pair(0, 10), std::pair(50, 60), std::pair(65, 100)));
  std::vector<std::tuple<std::string, double, int>> bars;
  bars.reserve(timeline.bars.size());
  for (const StepTimeline::Bar& bar : timeline.bars)
    bars.emplace_back(timeline.lanes.at(static_cast<std::size_t>(bar.lane)).name, bar.start_us,
                      bar.node.value);
  // The nodes after the ReLU have no unit, so they join its group, whose costliest is node 2.
  EXPECT_EQ(bars, (decltype(bars){
                      {"1", 0, 0}, {"7", 10, 0}, {"1", 40, 2}, {"1", 60, -1}, {"8", 60, -1}}));
  EXPECT_THAT(texts_of(View(analysis).caveats()),
              testing::Contains(HasSubstr("ran 1 node on the CPU")));
}

/// Under the profiler a run takes 100, of which the kernel has 40.
TEST(Attribution, IdleTimeIsThatOfTheRunsWithNoProfiler) {
  const Analysis analysis = residual_block();
  const auto overheads = [&](double latency_us) {
    const Timings profile = summarize(analysis.graph, analysis.counts,
                                      {.environment = {"cuda:0"},
                                       .plain_runs = {latency_us},
                                       .timed = {{{NodeId(0)}, {40}, 1}},
                                       .overheads = {{TimeKind::idle, {60}}}});
    return std::pair(profile.overheads.at(0).latency_us, profile.overheads.at(1).latency_us);
  };
  EXPECT_EQ(overheads(55), std::pair(15.0, 45.0));
  EXPECT_EQ(overheads(38), std::pair(0.0, 60.0));
  EXPECT_EQ(overheads(120), std::pair(60.0, 0.0));
}

TEST(Roofline, OnAGpuTheHostsLaunchIsNoLimitAndTf32HasItsOwnPeak) {
  const Analysis analysis = residual_block();  // A convolution takes 1,152 FLOPs.
  const Timings profile = summarize(
      analysis.graph, analysis.counts,
      {.environment = {.device = "cuda:0", .tf32 = Tf32::convolutions},
       .plain_runs = {1},
       .timed = {{{NodeId(0)}, {20}, 1}, {{NodeId(1)}, {3}, 1}},
       .limits =
           Limits{1152e5, 1e12, 9, 2, {{Arithmetic::float32, 32e6}, {Arithmetic::tf32, 1152e5}}}});
  EXPECT_DOUBLE_EQ(profile.nodes[NodeId(0)].roofline->limit_us, 10);
  EXPECT_EQ(profile.nodes[NodeId(1)].roofline->bound, Bound::launch);
  EXPECT_DOUBLE_EQ(profile.nodes[NodeId(1)].roofline->limit_us, 2);
}

TEST(Roofline, TheLongestLimitBindsANode) {
  const Roof limits{1e9, 1e8, 4};
  const auto compute = roofline_point({50'000, 1000}, 1, 200, limits).value();
  EXPECT_EQ(compute.bound, Bound::compute);
  EXPECT_DOUBLE_EQ(compute.efficiency, 0.25);
  EXPECT_DOUBLE_EQ(compute.winnable_us, 150);
  EXPECT_EQ(roofline_point({5000, 1000}, 1, 200, limits)->bound, Bound::memory);
  EXPECT_EQ(roofline_point({5000, 1000}, 3, 200, limits)->bound, Bound::launch);
  EXPECT_EQ(roofline_point({5000, 1000}, 1, 2, limits)->winnable_us, 0);
  EXPECT_FALSE(roofline_point({std::nullopt, 1000}, 1, 200, limits));
}

TEST(Roofline, WhatStaysInsideAFusedGroupIsNoTraffic) {
  const Analysis analysis = residual_block();
  const auto work = [&](const std::vector<NodeId>& members, DType cast) {
    return work_of(analysis.graph, analysis.counts, analysis.graph.consumers(), members, cast);
  };
  constexpr double tensor = 32 * 4;
  const std::vector group{NodeId(2), NodeId(3), NodeId(4)};
  EXPECT_DOUBLE_EQ(*work({NodeId(3)}, DType::unknown).bytes, 3 * tensor);
  EXPECT_DOUBLE_EQ(*work(group, DType::unknown).bytes, 3 * tensor);
  EXPECT_DOUBLE_EQ(*work(group, DType::float16).bytes, 3 * tensor / 2);
  EXPECT_DOUBLE_EQ(*work(group, DType::unknown).flops, (2 * 32 * 18) + 32 + 32);
}

TEST(Roofline, HotSpotsRankByTheTimeToWinAndNotByTheTime) {
  Analysis analysis = residual_block();  // A convolution takes 1,152 FLOPs, and a ReLU 32.
  analysis.timings = {summarize(
      analysis.graph, analysis.counts,
      {.plain_runs = {1},
       .timed = {{{NodeId(0)}, {1200}, 1}, {{NodeId(1)}, {500}, 1}, {{NodeId(2)}, {1000}, 1}},
       .limits = Limits{1e6, 1e12, 1, {}, {{Arithmetic::float32, 1e6}}}})};
  EXPECT_THAT(costliest(View(analysis), Metric::winnable, analysis.graph.all_nodes(), 5),
              ElementsAre(NodeId(1), NodeId(0)));
  EXPECT_DOUBLE_EQ(*analysis.first_timings()->nodes[NodeId(0)].per_second(&Work::flops),
                   1152 / 1200e-6);
}

TEST(Device, OnlyAutoFallsBackAndItSaysWhy) {
  const MachineReport second{.driver = CudaDriver{"CUDA 12.9", {{"First"}, {"Second", 0, "8.6"}}},
                             .gpu = 1};
  const MachineReport none{.obstacle = verbatim("No driver.")};
  const auto choose = [](const char* device, const MachineReport& survey,
                         Precision precision = Precision::as_saved) {
    return choose_device({.device = parse_device(device).value(), .precision = precision},
                         "Runtime", Tf32::all, [&] { return survey; });
  };
  EXPECT_EQ(choose("auto", second)->gpu, 1);
  EXPECT_EQ(choose("cuda:1", second)->environment.device_text(), "cuda:1 (Second)");
  EXPECT_EQ(choose("cuda:1", second)->environment.tf32, Tf32::all);
  EXPECT_FALSE(choose("cpu", second)->gpu);
  EXPECT_EQ(choose("cpu", second)->environment.tf32, Tf32::none);
  EXPECT_EQ(choose("auto", none)->environment.why_cpu.text(), "No driver.");
  EXPECT_THAT(message_of(choose("cuda", none)), HasSubstr("No driver."));
  EXPECT_EQ(choose("auto", none, Precision::tf32).error().fault, Fault::usage);
  MachineReport survey = second;
  find_gpu(survey, parse_device("cuda:2").value(), {});
  EXPECT_THAT(survey.obstacle.text(), HasSubstr("2 GPUs"));
}

TEST(Device, EachLibrarysWordsForNoMemoryAreKnown) {
  for (const char* text : {"CUDA out of memory. Tried to allocate 2.00 GiB",
                           "CUBLAS_STATUS_ALLOC_FAILED when calling cublasCreate",
                           "CUDNN_STATUS_INTERNAL_ERROR_DEVICE_ALLOCATION_FAILED",
                           "Failed to allocate memory for requested buffer of size 64"})
    EXPECT_TRUE(tells_of_no_memory(text)) << text;
  EXPECT_FALSE(tells_of_no_memory("an illegal memory access was encountered"));
  EXPECT_THAT(message_of(guarded(Fault::usage,
                                 [] { blame_device("out of memory", {"cuda:1", "Second"}); })),
              HasSubstr("cuda:1 (Second) ran out of memory"));
}

}  // namespace
}  // namespace layerheat::test
