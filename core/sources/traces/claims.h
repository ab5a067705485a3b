// Keeps track of which nodes of an ONNX model each layer of a runtime stands for. A node is free
// until a layer claims it.
#pragma once

#include <unordered_map>

#include "core/sources/traces/placing.h"

namespace layerheat::traces {

/// A layer is a node of the trace's graph. Two layers that claim one node are timed together.
class Claims {
 public:
  Claims(const Graph& model, std::size_t layers);

  /// Both return the null id for a name that the model does not have.
  [[nodiscard]] NodeId node_named(std::string_view name) const;
  [[nodiscard]] NodeId writer_of(std::string_view tensor) const;
  [[nodiscard]] NodeId owner(NodeId node) const { return owner_[node]; }
  [[nodiscard]] const std::vector<NodeId>& claimed_by(NodeId layer) const {
    return claimed_[layer];
  }

  void claim(NodeId layer, NodeId node);
  /// Walks upstream from `from`, and claims the free nodes whose results depend on the model's
  /// inputs. Unless `heavy` is true, the walk stops at nodes that multiply or have no cost rule.
  void claim_before(NodeId layer, NodeId from, bool heavy);
  /// Walks downstream from `from`, and claims a chain of norms and elementwise nodes. The chain
  /// ends at a result that does not have exactly one reader, or at another layer's node.
  void claim_after(NodeId layer, NodeId from);
  /// Assigns the remaining free nodes that compute but do not multiply. Among the layers that
  /// produce such a node's inputs and for which `fuses` is true, the latest one claims it.
  void claim_rest(const std::function<bool(NodeId layer)>& fuses);

  /// Refuses the trace if over a tenth of the MACs are in nodes that nobody claimed.
  void check_coverage(const Counts& counts) const;
  [[nodiscard]] std::vector<Placed> places() const;

 private:
  [[nodiscard]] NodeId leader(NodeId layer) const;

  const Graph& model_;
  IdVector<TensorId, std::vector<NodeId>> readers_;
  std::unordered_map<std::string_view, NodeId> nodes_;
  std::unordered_map<std::string_view, NodeId> writers_;
  IdVector<NodeId, NodeId> owner_;
  IdVector<NodeId, NodeId> joined_to_;
  IdVector<NodeId, std::vector<NodeId>> claimed_;
};

}  // namespace layerheat::traces
