// Gets coordinates from Graphviz's dot. Call it from one thread only, because dot keeps global
// state.
#pragma once

#include "core/model/graph/sketch.h"

namespace layerheat::dot {

Placement place(const Sketch& sketch);

}  // namespace layerheat::dot
