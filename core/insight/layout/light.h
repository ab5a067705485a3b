// Light nodes are those that cost next to nothing. They are drawn together in small boxes.
#pragma once

#include "core/insight/layout/outline.h"

namespace layerheat {

/// Whether the node has no weights, and computes only on masks and indices, if at all. It may still
/// take time.
bool is_light(const Graph& graph, const Node& node);

/// Gathers connected light siblings into one module. `Outline::links` must be filled first.
void gather_light_nodes(Outline& outline);

}  // namespace layerheat
