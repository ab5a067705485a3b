// Finds modules where a file names none.
#pragma once

#include "core/insight/layout/outline.h"

namespace layerheat {

/// In a group that is mostly bare nodes, what lies between two places that few tensors pass becomes
/// a module, as a residual block does. Needs the links.
void find_blocks(const Graph& graph, Outline& outline);

}  // namespace layerheat
