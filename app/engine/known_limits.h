// A device's limits: measured once, and then remembered in the user's cache.
#pragma once

#include "app/engine/workers/worker.h"
#include "core/timing/timings/timings.h"

namespace layerheat {

/// Measures the limits with a prepared worker, with a peak for each number format in the graph. If
/// that fails, the recording gets a warning and has no roofline. `anew` ignores the cache.
Result<> add_limits(Recording& recording, const Graph& graph, Worker& worker, bool anew);

}  // namespace layerheat
