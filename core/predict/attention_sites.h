// Finds attention that is written out: a softmax between two products.
#pragma once

#include "core/model/graph/graph.h"

namespace layerheat {

struct AttentionSite {
  NodeId scores;  ///< The product of queries and keys.
  NodeId softmax;
  NodeId values;                ///< The product with the values.
  std::vector<NodeId> between;  ///< The softmax, and the scaling, masks, casts and dropout.
  bool masked = false;
  bool quantized = false;  ///< True if the scores go through QuantizeLinear.
};

/// True for ONNX's QuantizeLinear and DequantizeLinear.
bool changes_quantization(const Node& node);

/// Leaves out attention that a fused kernel could not replace: its scores are read elsewhere, or
/// go through another function.
std::vector<AttentionSite> attention_sites(const Graph& graph);

}  // namespace layerheat
