// A graph as a sequence of layers, in an order that depends on its structure alone.
#pragma once

#include <string>
#include <vector>

#include "core/model/costs/counts.h"
#include "core/model/graph/names.h"

namespace layerheat::compare {

using LayerId = Id<struct LayerTag>;

/// A node that does work, together with its helper nodes: its bias, constants, shape arithmetic,
/// views, casts and quantization.
struct Layer {
  NodeId main;
  NodeId last;  ///< The node that writes the result: the main node, or the one that adds its bias.
  std::vector<NodeId> nodes;
  std::vector<LayerId> sources;
  std::vector<LayerId> readers;
  LayerId owner;  ///< The latest heavy layer upstream.

  /// True if it multiplies or looks up weights. Such layers are aligned first.
  bool heavy = false;
  bool quantized = false;  ///< True if the layer or its helpers use numbers of 8 bits or fewer.
  OperatorFamily family = OperatorFamily::other;
  std::string family_key;  ///< Also tells apart the operators of the family `other`.
  TensorId result;  ///< The result as its readers get it, after any quantize-dequantize pair.
  TensorId weight;  ///< The layer's largest weight.
  std::int64_t macs = 0;

  // Hashes by which layers are matched, from the loosest to the strictest. `sort` covers the kind
  // or family of the operator. `form` adds the window, the stride and a summary of the inputs.
  // `signature` adds the MACs and the sizes of result and weight. `path` covers only the module's
  // path, and is 0 outside any module.
  std::uint64_t sort = 0;
  std::uint64_t form = 0;
  std::uint64_t signature = 0;
  std::uint64_t path = 0;
  std::uint64_t role = 0;  ///< A hash of the path without its numbers.
};

/// Returns the layers, each after its sources. Every node is in exactly one layer. With
/// `as_traced`, only the facts that a trace also has are used: the order of execution, and no
/// weights.
IdVector<LayerId, Layer> find_layers(const Graph& graph, const Counts& counts, bool as_traced);

}  // namespace layerheat::compare
