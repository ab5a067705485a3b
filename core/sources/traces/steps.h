// A trace's steps, and the time that each node took in each of them.
#pragma once

#include "core/sources/traces/events.h"
#include "core/timing/timings/timings.h"

namespace layerheat::traces {

/// Its place in a list of steps, or -1.
using StepIndex = std::int32_t;

/// From when to when, in nanoseconds.
using Period = std::pair<std::int64_t, std::int64_t>;
/// The time in which at least one of them lasts.
double covered_us(std::vector<Period> intervals);

/// The steps that the trace marks, or one that holds all of it. Each has its number in `link`.
std::vector<Event> find_steps(const Events& events);
/// Of several that were open then, the one on that thread.
StepIndex step_at(const std::vector<Event>& steps, std::int64_t time_ns, std::int32_t track);
/// Leaves only the step of that number `used`. If it is none of those, the error lists them.
void choose_step(const std::vector<Event>& steps, std::int64_t number, std::vector<bool>& used);

/// An event, with the account that its time goes to.
struct Entry {
  const Event* event = nullptr;
  StepIndex step = -1;
  NodeId node;
  std::int64_t time_ns = 0;   ///< None for an operator that only launches.
  std::string_view overhead;  ///< With neither this nor a node, the time is unattributed.
};

/// The recording of the steps that are `used`, with the timeline of the one that is `shown`.
Recording tally(const Events& events, const std::vector<Event>& steps,
                const std::vector<bool>& used, StepIndex shown, const std::vector<Entry>& entries,
                std::size_t nodes);

struct TypicalStep {
  StepIndex index = 0;
  std::optional<Message> note;  ///< If the steps differ.
};

/// Among the `used` steps with the commonest content, the one of median length. At least one is
/// used.
TypicalStep typical_step(const std::vector<Event>& steps, const std::vector<bool>& used,
                         const std::vector<std::uint64_t>& contents);

/// Without its return type, namespaces, template arguments and parameters.
std::string short_kernel_name(std::string_view name);

}  // namespace layerheat::traces
