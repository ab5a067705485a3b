// A graph as a sequence of layers, in an order that depends on its structure alone.
#pragma once

#include <string>
#include <vector>

#include "core/model/costs/counts.h"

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
  std::string family;      ///< The operator's name, in a form that all formats share.
  TensorId result;  ///< The result as its readers get it, after any quantize-dequantize pair.
  TensorId weight;  ///< The layer's largest weight.
  std::int64_t macs = 0;

  // Fingerprints, from the loosest to the strictest. `path` is 0 outside any module.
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
