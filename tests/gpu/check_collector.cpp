// Holds the collector and the attribution against kernels of known length. It is built twice:
// with spin.cu for a GPU, and with the stand-in for CUPTI for every other machine.
#include <unistd.h>

#include <chrono>
#include <cmath>
#include <iostream>

#include "core/runtimes/cupti/collector.h"
#include "core/timing/timings/timings.h"
#include "tests/gpu/spin.h"

namespace {

using namespace layerheat;

std::int64_t now_ns() {
  return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

Period period_of(const std::function<void()>& work) {
  const std::int64_t start = now_ns();
  work();
  return {start, now_ns()};
}

/// Node 0 launches one long kernel, node 1 two short ones, and node 2 only waits. Node 3 launches
/// on a second stream, node 4 copies to the host, and one kernel belongs to no node.
void run_once(Records& records) {
  const auto call = [&](std::int32_t unit, const std::function<void()>& work) {
    records.add_call(unit, "node", gettid(), period_of(work));
  };
  const Period run = period_of([&] {
    call(0, [] { launch_spin(5'000'000, 0); });
    call(1, [] {
      launch_spin(200'000, 0);
      launch_spin(300'000, 0);
    });
    call(3, [] { launch_spin(1'000'000, 1); });
    call(2, wait_for_gpu);
    call(4, launch_copy);
    launch_spin(400'000, 0);
    wait_for_gpu();
  });
  records.add_run(gettid(), run);
}

Result<Times> record() {
  Records records{.on_gpu = true};
  Records warm_up;
  run_once(warm_up);
  for (int round = 0; round < 3; ++round) {  // The collector must start again after it has stopped.
    LH_CHECK(cupti::collect(records, [&] {
      for (int run = 0; run < 5; ++run) run_once(records);
    }));
    run_once(warm_up);
  }
  return attribute_runs(records);
}

int check() {
  Times times = or_fail(record());
  int failures = 0;
  const auto expect = [&](bool holds, const std::string& what) {
    std::cout << (holds ? "ok     " : "FAILED ") << what << '\n';
    failures += holds ? 0 : 1;
  };
  const auto expect_time = [&](const char* what, const Samples& samples, double wanted_us) {
    const double median = spread_of(samples).median;
    expect(samples.size() == 15 && std::abs(median - wanted_us) <= 0.03 * wanted_us,
           std::format("{}: {:.1f} us, for {} us", what, median, wanted_us));
  };
  expect_time("a long kernel", times.units[0].time, 5000);
  expect_time("two kernels that start late", times.units[1].time, 500);
  expect_time("a node that only waits", times.units[2].time, 0);
  expect_time("a kernel on a second stream", times.units[3].time, 1000);
  expect_time("a node that only copies", times.units[4].time, 0);
  expect_time("a kernel of no node", times.unattributed, 400);
  expect(spread_of(times.overheads[TimeKind::copy]).median > 0, "the copy has a row of its own");
  expect(times.units[0].kernels == std::set<std::string>{"spin(long)"}, "the kernel has its name");
  return failures;
}

}  // namespace

int main() {
  const auto failures = guarded(Fault::cannot_run, check);
  if (!failures) std::cout << "FAILED " << failures.error().message.text() << '\n';
  return failures.value_or(1);
}
