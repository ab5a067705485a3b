// A plain layered layout, for what Graphviz cannot finish in time.
#pragma once

#include "core/model/graph/sketch.h"

namespace layerheat {

/// No edge passes through a box, but edges cross each other more than dot's do. The sketch has no
/// cycle.
Placement place_in_layers(const Sketch& sketch);

}  // namespace layerheat
