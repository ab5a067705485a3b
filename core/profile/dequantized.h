// Finds the layers that a file quantizes, and that the runtime computed in floating point anyway.
#pragma once

#include "core/profile/timings.h"

namespace layerheat {

/// Whether the node multiplies by a weight that it reads through ONNX's DequantizeLinear.
bool has_dequantized_weight(const Graph& graph, NodeId node);
/// Whether it has such a weight, and ran with no integer kernel.
bool ran_dequantized(const Graph& graph, const Timings& profile, NodeId node);

}  // namespace layerheat
