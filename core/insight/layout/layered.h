// A plain layered layout, for what Graphviz cannot finish in time.
#pragma once

#include "core/model/graph/sketch.h"

namespace layerheat {

/// Places the boxes of an acyclic sketch in rows. No edge passes through a box, but edges cross
/// each other more often than in dot's layout.
Placement place_in_layers(const Sketch& sketch);

}  // namespace layerheat
