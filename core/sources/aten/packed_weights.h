// Finds the quantized weights that PyTorch keeps as buffers or as packed bytes.
#pragma once

#include "core/model/graph/graph.h"

namespace layerheat::aten {

/// Marks those weights as params, each with its number of elements after unpacking.
void count_packed_weights(Graph& graph);

}  // namespace layerheat::aten
