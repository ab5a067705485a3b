// Divides a run into its parts, and says why those differ from the whole.
#pragma once

#include "core/timing/analysis/view.h"

namespace layerheat {

TimeKind time_kind_of(Bound bound);
/// Returns the parts of a profiled run. They add up to the run, as far as medians do.
std::vector<TimePart> time_parts(const Timings& timings);
/// Returns the parts of a run, with the nodes' time divided by what bounds each node: compute,
/// memory, launch, communication or unknown.
std::vector<TimePart> parts_by_bound(const Timings& timings);
/// Returns the nodes' time in each pass of a training step, or nothing for inference.
std::map<Pass, double> pass_times(View view);

/// The gap between the sum of the parts and a run with no profiler.
struct Gap {
  double parts_us = 0;
  double profiler_us = 0;
  double idle_us = 0;
  double unexplained_us = 0;  ///< The remainder, since the parts are medians of other runs.
  const Recording& recording;

  explicit Gap(const Timings& profile);
  [[nodiscard]] Message words() const;
};

}  // namespace layerheat
