// The counts of a graph: per node, per module and in total.
#pragma once

#include <string>
#include <vector>

#include "core/model/costs/receptive_field.h"
#include "core/model/costs/step_memory.h"
#include "core/model/graph/graph.h"

namespace layerheat {

/// The counts of one node, or the sum over several.
struct Costs {
  Sum params;
  Sum param_bytes;
  Sum macs;
  Sum flops;
  Sum activations;
  Sum activation_bytes;
  Sum bytes_read;
  Sum backward_macs;  ///< The backward counts are included in `macs` and `flops`.
  Sum backward_flops;
  Sum saved_bytes;
  Sum held_bytes;  ///< The memory that it holds at the peak.
  std::int64_t nodes = 0;

  Costs& operator+=(const Costs& other);
  [[nodiscard]] bool exact() const {
    return params.exact && macs.exact && flops.exact && activations.exact;
  }
  /// FLOPs per byte read and written.
  [[nodiscard]] std::optional<double> intensity() const;
};

struct Counts {
  IdVector<NodeId, Costs> nodes;     ///< A shared weight is charged to its first reader.
  IdVector<GroupId, Costs> groups;   ///< A module's costs include its submodules.
  IdVector<NodeId, Sum> live_bytes;  ///< Activation memory in use while the node runs.
  IdVector<NodeId, ReceptiveField> fields;
  Costs total;  ///< Covers all nodes, and also the weights that no node reads.
  Sum buffers;
  Sum peak_activation_bytes;
  MemoryUse memory;                   ///< Excludes the inputs and a decoder's cache.
  std::optional<MemoryAt> step_peak;  ///< One GPU's, if the graph's memory is followed.
  std::vector<TensorId> unused_weights;
  bool trains = false;  ///< True if the graph has a backward pass.

  /// The names of the totals that are lower bounds.
  [[nodiscard]] std::vector<std::string> uncertain() const;
  [[nodiscard]] bool exact() const { return uncertain().empty(); }
};

Counts count(const Graph& graph);

/// Whether the height and width of an image were not set, so that the counts are for one pixel.
bool assumes_single_pixel(const Graph& graph);

/// Returns the importer's warnings, and notes on what was assumed, unused or could not be counted.
std::vector<Message> caveats(const Graph& graph, const Counts& counts);

}  // namespace layerheat
