// How much of the model's input one output position of each node can see.
#pragma once

#include <vector>

#include "core/model/graph/graph.h"

namespace layerheat {

/// The size and stride per spatial axis, in input positions. Both are empty where the field is
/// undefined: before the first sliding window, and after an operator that mixes or flattens the
/// spatial axes.
struct ReceptiveField {
  std::vector<double> size;
  std::vector<double> stride;
};

IdVector<NodeId, ReceptiveField> receptive_fields(const Graph& graph);

}  // namespace layerheat
