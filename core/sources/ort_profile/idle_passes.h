// ONNX Runtime sorts the graph anew for each pass of its optimizer, in a time that grows with the
// square of the graph's width. A very wide graph is spared the passes that it gives nothing to do.
#pragma once

#include <string>
#include <vector>

#include "core/model/graph/graph.h"

namespace layerheat {

/// Returns the runtime's names for the passes to skip. The list is empty unless over a thousand
/// nodes stand side by side.
std::vector<std::string> idle_passes(const Graph& graph);

}  // namespace layerheat
