// A graph as a sequence of layers, in an order that depends on its structure alone.
#pragma once

#include <string>
#include <vector>

#include "core/model/costs/counts.h"

namespace layerheat::compare {

using LayerId = Id<struct LayerTag>;

/// A node that does work, with the nodes that only serve it: its bias, its constants and shape
/// arithmetic, views, casts and quantization.
struct Layer {
  NodeId main;
  NodeId last;  ///< Writes its result: the main node, or the one that adds its bias.
  std::vector<NodeId> nodes;
  std::vector<LayerId> sources;
  std::vector<LayerId> readers;
  LayerId owner;  ///< The latest heavy layer upstream.

  bool heavy = false;      ///< It multiplies or looks up weights; such layers are aligned first.
  bool quantized = false;  ///< It computes on, or beside, 8-bit or narrower numbers.
  std::string family;      ///< Its operator, by a name that all formats share.
  TensorId result;         ///< As its readers get it: past a quantization that is undone again.
  TensorId weight;         ///< Its largest.
  std::int64_t macs = 0;

  // Fingerprints, from the loosest to the strictest. `path` is 0 outside any module.
  std::uint64_t sort = 0;
  std::uint64_t form = 0;
  std::uint64_t signature = 0;
  std::uint64_t path = 0;
  std::uint64_t role = 0;  ///< The path without its numbers.
};

/// Every node is in exactly one layer, and a layer comes after its sources.
/// `as_traced` goes only by what a trace has too: the order of execution, and no weights.
IdVector<LayerId, Layer> find_layers(const Graph& graph, const Counts& counts, bool as_traced);

}  // namespace layerheat::compare
