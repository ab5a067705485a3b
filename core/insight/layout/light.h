// The nodes that cost next to nothing, and the small boxes that hold them.
#pragma once

#include "core/insight/layout/outline.h"

namespace layerheat {

/// It has no weights, and does no arithmetic but on masks and indices. It may still take time.
bool is_light(const Graph& graph, const Node& node);

/// Makes one module of light siblings that hang together. Needs the links.
void gather_light_nodes(Outline& outline);

}  // namespace layerheat
