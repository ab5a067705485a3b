// The steps among a profiler's events. A step is one run of the model, or one step of training.
#pragma once

#include "core/timing/events/events.h"

namespace layerheat {

/// A position in a list of steps, or -1.
using StepIndex = std::int32_t;

/// Returns the steps that the events mark, or else one step that holds everything. Each has its
/// number in `link`.
std::vector<Event> find_steps(const Events& events);
/// Returns the step that was open at that time. If several were, it prefers the one on that track.
StepIndex step_at(const std::vector<Event>& steps, std::int64_t time_ns, std::int32_t track);
/// Returns the step in which a host event began, or which launched the work, however late it ran.
/// Work that was launched before the recording began has no step.
StepIndex step_of(const Events& events, const std::vector<Event>& steps, const Event& event);
/// Clears `used` for every step except the one with this number. If no used step has the number,
/// throws a `Failure` that lists the numbers of the used steps.
void choose_step(const std::vector<Event>& steps, std::int64_t number, std::vector<bool>& used);

struct TypicalStep {
  StepIndex index = 0;
  std::optional<Message> note;  ///< Present if the steps differ.
};

/// Among the `used` steps with the commonest content, returns the one of median length. At least
/// one step must be used.
TypicalStep typical_step(const std::vector<Event>& steps, const std::vector<bool>& used,
                         const std::vector<std::uint64_t>& contents);

}  // namespace layerheat
