#include "core/runtimes/cupti/collector.h"

#include <unistd.h>

#include <chrono>

#include "core/runtimes/machine/bench.h"
#include "core/runtimes/ort/events.h"
#include "core/runtimes/ort/session.h"
#include "core/runtimes/ort/workloads.h"
#include "tests/standins/cupti.h"
#include "tests/support/support.h"

namespace layerheat::test {
namespace {

class Collector : public testing::Test {
 protected:
  void SetUp() override { setenv("LAYERHEAT_CUPTI", STANDIN_CUPTI, 1); }

  Timeline timeline{.on_gpu = true};
};

TEST_F(Collector, DroppedRecordsAndKernelsWithNoTimesAreAnError) {
  ASSERT_TRUE(cupti::collect(timeline, [] {
    launch_spin(1000, 0);
    standin_lose_times();
    launch_spin(1000, 0);
    standin_drop(2);
  }));
  EXPECT_THAT(message_of(to_trace(timeline)), HasSubstr("dropped 3 records"));
}

TEST_F(Collector, ARefusalRunsNothingAndSaysWhy) {
  standin_refuse(true);
  EXPECT_THAT(message_of(cupti::collect(timeline, [] { ADD_FAILURE(); })),
              HasSubstr("MULTIPLE_SUBSCRIBERS"));
  standin_refuse(false);
}

TEST_F(Collector, AFailedRunLeavesNothingForTheNext) {
  const auto failing = [] {
    launch_spin(1000, 0);
    fail(Fault::cannot_run, verbatim("No memory."));
  };
  EXPECT_EQ(message_of(cupti::collect(timeline, failing)), "No memory.");
  launch_spin(1000, 0);
  ASSERT_TRUE(cupti::collect(timeline, [] {
    launch_spin(7000, 0);
    wait_for_gpu();
  }));
  ASSERT_EQ(timeline.work.size(), 1);
  EXPECT_EQ(timeline.work[0].end_ns - timeline.work[0].start_ns, 7000);
  EXPECT_EQ(timeline.launches.size(), 1);
}

/// Kernels are joined to the runtime's nodes by time and thread, so both must mean the same to it
/// as to CUPTI.
TEST_F(Collector, SharesItsClockAndThreadIdsWithOnnxRuntime) {
  using namespace ort_runtime;
  const TempFolder folder;
  setenv("LAYERHEAT_SCRATCH", folder.path().c_str(), 1);
  const Runtime runtime(1);
  Session session(runtime, make_workload(Workload::launches, 3, Arithmetic::float32, false),
                  {.profiled = true, .outlined = true});
  ASSERT_TRUE(cupti::collect(timeline, [&] {
    launch_spin(1000, 0);
    usleep(5);  // The runtime rounds its times down to microseconds.
    session.run();
    launch_spin(1000, 0);
  }));
  auto executed = session.executed();
  const std::int64_t origin_ns = session.profile_start_ns();
  add_events(timeline, read_events(session.end_profiling(), false), origin_ns, 0, executed);
  std::ranges::sort(timeline.launches, {}, &Launch::start_ns);
  ASSERT_EQ(timeline.calls.size(), 3);
  for (const Span& call : timeline.calls) {
    EXPECT_EQ(call.thread, timeline.launches.at(0).thread);
    EXPECT_LE(timeline.launches.at(0).start_ns, call.start_ns);
    EXPECT_LE(call.end_ns, timeline.launches.at(1).start_ns);
  }
}

}  // namespace
}  // namespace layerheat::test
