// A device's limits: measured once, and then remembered in the user's cache.
#pragma once

#include "app/engine/workers/worker.h"
#include "core/timing/timings/timings.h"

namespace layerheat {

/// Gives the recording its limits, with a peak for each arithmetic that the graph may use, from the
/// worker that was prepared for it. What cannot be measured costs the profile its roofline only,
/// and leaves a warning.
Result<> add_limits(Recording& recording, const Graph& graph, Worker& worker, bool anew);

}  // namespace layerheat
