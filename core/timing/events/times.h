// The time that each part of a model took in each run. `attribute` works it out from events.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/timing/events/step_timeline.h"
#include "core/timing/events/time_kind.h"

namespace layerheat {

/// A unit is one thing that the runtime executes: a node, or several that it fused.
constexpr std::int32_t no_unit = -1;

/// Microseconds, one value per run.
using Samples = std::vector<double>;

/// Adds `more` to `total`, run by run.
void add_samples(Samples& total, const Samples& more);

struct UnitSamples {
  Samples time;      ///< Empty if the unit was called, but none of its work was seen.
  double calls = 0;  ///< Per run.
  std::set<std::string> kernels;
  bool on_host = false;  ///< The unit computed on the CPU.
};

/// In each run, the units, the overheads and `unattributed` add up to `run`.
struct Times {
  Samples run;
  std::map<std::int32_t, UnitSamples> units;
  std::map<TimeKind, Samples> overheads;
  Samples unattributed;
  /// One typical run. Its bars have no nodes yet; `bar_units` has the unit of each.
  StepTimeline timeline;
  std::vector<std::int32_t> bar_units;
  Idling idling;

  /// Adds more runs. It keeps the timeline whose length is nearer the median, and its idling.
  void append(Times later);
  /// A profiler on the CPU adds up to `cost_us` to each call. This moves that time from the units
  /// to the overhead `profiler`, but never shortens a call to less than `least_us`.
  void take_out_profiler(double cost_us, double least_us);
};

}  // namespace layerheat
