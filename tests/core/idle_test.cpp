// The causes of idling, against a count over every microsecond.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"  // RapidCheck uses std::aligned_storage.
#include <rapidcheck.h>
#pragma GCC diagnostic pop

#include "core/timing/events/attribution.h"
#include "tests/support/support.h"

namespace layerheat::test {
namespace {

/// Writes random calls, one after the other, and notes the cause that each microsecond would have.
struct RandomStep {
  Events events;
  std::vector<IdleCause> causes;
  std::vector<bool> busy;
  std::int64_t gpu_free_us = 0;

  void add(Event::Type type, std::string_view name, std::int64_t from_us, std::int64_t to_us) {
    const bool on_gpu = type == Event::Type::kernel;
    events.add({1000 * from_us,
                1000 * to_us,
                type >= Event::Type::launch ? std::ssize(events.device) : -1,
                events.texts.add(name),
                {},
                events.track(on_gpu ? "" : "1", on_gpu ? "0" : "", "1"),
                type});
  }

  void spend(IdleCause cause) {
    causes.insert(causes.end(), *rc::gen::inRange<std::size_t>(1, 40), cause);
  }

  void launch() {
    const auto from_us = std::ssize(causes);
    spend(IdleCause::launch);
    const auto to_us = std::ssize(causes);
    add(Event::Type::operator_call, "aten::mm", from_us, to_us);
    add(Event::Type::launch, "cudaLaunchKernel", to_us - 1, to_us);
    const std::int64_t start_us = std::max(to_us, gpu_free_us) + *rc::gen::inRange(0, 3);
    gpu_free_us = start_us + *rc::gen::inRange(1, 60);
    add(Event::Type::kernel, "gemm", start_us, gpu_free_us);
    busy.resize(static_cast<std::size_t>(start_us));
    busy.resize(static_cast<std::size_t>(gpu_free_us), true);
  }
};

TEST(Idling, EveryMicrosecondHasTheCauseOfItsMoment) {
  EXPECT_TRUE(rc::check([] {
    RandomStep step;
    std::vector<std::pair<std::size_t, std::size_t>> waiting;  // Launched, and not yet started.
    for (int left = *rc::gen::inRange(0, 30); left >= 0; --left) {
      const auto from_us = std::ssize(step.causes);
      const IdleCause cause = left == 0
                                  ? IdleCause::launch
                                  : *rc::gen::element(IdleCause::launch, IdleCause::data_loader,
                                                      IdleCause::python, IdleCause::unknown);
      if (cause == IdleCause::launch) {
        step.launch();
        waiting.emplace_back(step.causes.size(), step.events.device.back().start_ns / 1000);
        continue;
      }
      step.spend(cause);
      if (cause != IdleCause::unknown)
        step.add(Event::Type::annotation,
                 cause == IdleCause::python ? "label" : "enumerate(DataLoader)#x", from_us,
                 std::ssize(step.causes));
    }
    step.add(Event::Type::step, "", 0, std::ssize(step.causes));
    for (const auto& [from, to] : waiting) {
      step.causes.resize(std::max(step.causes.size(), to));
      for (std::size_t at = from; at < to; ++at) step.causes[at] = IdleCause::launch;
    }
    std::map<IdleCause, double> counted;
    for (const auto [cause, is_busy] : std::views::zip(step.causes, step.busy)) {
      if (!is_busy) ++counted[cause];
    }
    step.events.sort();
    step.events.link();
    std::map<IdleCause, double> found;
    for (const IdleTime& time :
         attribute(step.events, {find_steps(step.events), {true}}).idling.times)
      found[time.cause] += time.latency_us;
    RC_ASSERT(std::ranges::equal(found, counted));
  }));
}

}  // namespace
}  // namespace layerheat::test
