// The one attribution of a profiler's events to the parts of a model. It serves our own workers,
// imported traces and live modules alike.
#pragma once

#include "core/timing/events/steps.h"
#include "core/timing/events/times.h"

namespace layerheat {

/// An event that stands for one call of a unit. The GPU work that is launched during the event is
/// booked to that unit, unless a nested `AssignedCall` is closer to the launch. If the event is
/// itself a kernel, only that kernel is booked.
struct AssignedCall {
  const Event* event = nullptr;
  std::int32_t unit = no_unit;  ///< With no unit, its time is unattributed.
  bool has_host_time = false;   ///< Its time on the host counts, less that of the calls inside it.
  bool owns_transfers = false;  ///< Otherwise its transfers go to the overhead `copy`.
};

/// All that a source decides: which steps count, and which events stand for which units.
struct Assignment {
  std::vector<Event> steps;
  std::vector<bool> used;  ///< For each step. Each used step becomes one run of the result.
  StepIndex shown = 0;     ///< The step whose timeline and numbers of calls are kept.
  std::vector<AssignedCall> calls;
  /// True if each step is one call of the model by LayerHeat or a runtime, and no loop of the
  /// user's.
  bool steps_are_calls = false;
};

/// Books each kernel to the unit that launched it, in the step that launched it. The events must
/// have been sorted and linked.
///
/// Streams and threads can work at once. Each keeps its whole time, and the overhead `overlap`
/// takes off what is thereby counted twice. The time in which nothing works is `idle` on a GPU, and
/// `between_nodes` on a CPU. `Times::idling` has its causes.
Times attribute(const Events& events, const Assignment& assignment);

}  // namespace layerheat
