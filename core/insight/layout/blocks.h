// Infers modules from a graph's structure, where the file names none.
#pragma once

#include "core/insight/layout/outline.h"

namespace layerheat {

/// Splits each group that consists mostly of ungrouped nodes at the points that few tensors cross.
/// Each part, such as a residual block, becomes a module. `Outline::links` must be filled first.
void find_blocks(const Graph& graph, Outline& outline);

}  // namespace layerheat
