// Asks Graphviz's dot for coordinates. One thread only: its layout keeps global state.
#pragma once

#include "core/model/graph/sketch.h"

namespace layerheat::dot {

Placement place(const Sketch& sketch);

}  // namespace layerheat::dot
