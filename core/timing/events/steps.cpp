#include "core/timing/events/steps.h"

#include <algorithm>
#include <limits>

#include "core/base/advice.h"
#include "core/base/result.h"
#include "core/base/text.h"

namespace layerheat {

std::vector<Event> find_steps(const Events& events) {
  std::vector<Event> steps;
  for (const Event& event : events.host) {
    if (event.type != Event::Type::step) continue;
    steps.push_back(event);
    if (event.link < 0) steps.back().link = std::ssize(steps);
  }
  if (!steps.empty()) return steps;
  Event whole{.start_ns = std::numeric_limits<std::int64_t>::max(), .link = 1};
  for (const Event& event : events.host.empty() ? events.device : events.host) {
    whole.start_ns = std::min(whole.start_ns, event.start_ns);
    whole.end_ns = std::max(whole.end_ns, event.end_ns);
  }
  whole.start_ns = std::min(whole.start_ns, whole.end_ns);
  return {whole};
}

StepIndex step_at(const std::vector<Event>& steps, std::int64_t time_ns, std::int32_t track) {
  constexpr StepIndex most_at_once = 64;
  const auto after = static_cast<StepIndex>(
      std::ranges::upper_bound(steps, time_ns, {}, &Event::start_ns) - steps.begin());
  StepIndex found = -1;
  for (StepIndex at = after - 1; at >= std::max(after - most_at_once, 0); --at) {
    const Event& step = steps[static_cast<std::size_t>(at)];
    if (step.end_ns < time_ns) continue;
    if (step.track == track) return at;
    found = std::max(found, at);
  }
  return found;
}

StepIndex step_of(const Events& events, const std::vector<Event>& steps, const Event& event) {
  const Event* launch = event.on_device() ? events.caller(event) : &event;
  if (launch != nullptr) return step_at(steps, launch->start_ns, launch->track);
  return events.has_launches && !events.began_idle ? -1 : step_at(steps, event.start_ns, -1);
}

void choose_step(const std::vector<Event>& steps, std::int64_t number, std::vector<bool>& used) {
  std::vector<std::string> numbers;
  for (std::size_t at = 0; at < steps.size(); ++at) {
    if (used[at]) numbers.push_back(std::to_string(steps[at].link));
    used[at] = used[at] && steps[at].link == number;
  }
  if (std::ranges::none_of(used, std::identity{}))
    fail(Fault::usage, say("The trace has no step {}.", number),
         say("Choose one of: {}.", listed(numbers, 12)));
}

TypicalStep typical_step(const std::vector<Event>& steps, const std::vector<bool>& used,
                         const std::vector<std::uint64_t>& contents) {
  std::map<std::uint64_t, std::size_t> alike;
  for (std::size_t step = 0; step < steps.size(); ++step) {
    if (used[step]) ++alike[contents[step]];
  }
  const std::size_t most = std::ranges::max(alike | std::views::values);
  std::vector<StepIndex> candidates;
  for (std::size_t step = 0; step < steps.size(); ++step) {
    if (used[step] && alike[contents[step]] == most)
      candidates.push_back(static_cast<StepIndex>(step));
  }
  std::ranges::stable_sort(candidates, {}, [&](StepIndex index) {
    const Event& step = steps[static_cast<std::size_t>(index)];
    return step.end_ns - step.start_ns;
  });
  TypicalStep typical{candidates[(candidates.size() - 1) / 2]};
  if (alike.size() > 1)
    typical.note = say("The steps differ in their operators or shapes. The counts are those of "
                       "step {}, and the times are medians over all.",
                       steps[static_cast<std::size_t>(typical.index)].link)
                       .with(advice::choose_step());
  return typical;
}

}  // namespace layerheat
