// Finds the layers that a file quantizes, and that the runtime computed in floating point anyway.
#pragma once

#include "core/timing/timings/timings.h"

namespace layerheat {

/// Whether the node has a dequantized weight, and ran with no integer kernel.
bool ran_dequantized(const Graph& graph, const Timings& profile, NodeId node);

}  // namespace layerheat
