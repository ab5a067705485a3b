#include "core/runtimes/cupti/collector.h"

#include <unistd.h>

#include <chrono>

#include "core/runtimes/machine/bench.h"
#include "core/runtimes/ort/session.h"
#include "core/runtimes/ort/workloads.h"
#include "core/sources/ort_profile/profile_file.h"
#include "tests/standins/cupti.h"
#include "tests/support/support.h"

namespace layerheat::test {
namespace {

class Collector : public testing::Test {
 protected:
  void SetUp() override { setenv("LAYERHEAT_CUPTI", STANDIN_CUPTI, 1); }

  Records records{.on_gpu = true};
};

TEST_F(Collector, DroppedRecordsAndKernelsWithNoTimesAreAnError) {
  ASSERT_TRUE(cupti::collect(records, [] {
    launch_spin(1000, 0);
    standin_lose_times();
    launch_spin(1000, 0);
    standin_drop(2);
  }));
  EXPECT_THAT(message_of(attribute_runs(records)), HasSubstr("dropped 3 records"));
}

TEST_F(Collector, ARefusalRunsNothingAndSaysWhy) {
  standin_refuse(true);
  EXPECT_THAT(message_of(cupti::collect(records, [] { ADD_FAILURE(); })),
              HasSubstr("MULTIPLE_SUBSCRIBERS"));
  standin_refuse(false);
}

TEST_F(Collector, AFailedRunLeavesNothingForTheNext) {
  const auto failing = [] {
    launch_spin(1000, 0);
    fail(Fault::cannot_run, verbatim("No memory."));
  };
  EXPECT_EQ(message_of(cupti::collect(records, failing)), "No memory.");
  launch_spin(1000, 0);
  ASSERT_TRUE(cupti::collect(records, [] {
    launch_spin(7000, 0);
    wait_for_gpu();
  }));
  ASSERT_EQ(records.events.device.size(), 1);
  EXPECT_EQ(records.events.device[0].end_ns - records.events.device[0].start_ns, 7000);
  EXPECT_EQ(records.events.host.size(), 1);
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
  ASSERT_TRUE(cupti::collect(records, [&] {
    launch_spin(1000, 0);
    usleep(5);  // The runtime rounds its times down to microseconds.
    session.run();
    launch_spin(1000, 0);
  }));
  const std::int64_t origin_ns = session.profile_start_ns();
  ort_profile::add_runs(ort_profile::read_own_events(session.end_profiling()), origin_ns, 0,
                        records);
  records.events.sort();
  std::vector<Event::Type> types;
  for (const Event& event : records.events.host) {
    types.push_back(event.type);
    EXPECT_EQ(event.track, records.events.host[0].track);
    EXPECT_LE(event.end_ns, records.events.host.back().start_ns);
  }
  using enum Event::Type;
  EXPECT_THAT(types,
              ElementsAre(launch, step, operator_call, operator_call, operator_call, launch));
}

}  // namespace
}  // namespace layerheat::test
