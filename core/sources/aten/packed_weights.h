// Finds the quantized weights that PyTorch keeps as buffers or as packed bytes.
#pragma once

#include "core/model/graph/graph.h"

namespace layerheat::aten {

/// Makes params of them, each with the elements that it stands for.
void count_packed_weights(Graph& graph);

}  // namespace layerheat::aten
