// Which of an ONNX model's nodes each of a runtime's layers stands for, as that is worked out.
#pragma once

#include <unordered_map>

#include "core/sources/traces/placing.h"

namespace layerheat::traces {

/// A layer is a node of the trace's graph. Two that claim one node are timed together.
class Claims {
 public:
  Claims(const Graph& model, std::size_t layers);

  /// None for a name that the model does not have.
  [[nodiscard]] NodeId node_named(std::string_view name) const;
  [[nodiscard]] NodeId writer_of(std::string_view tensor) const;
  [[nodiscard]] NodeId owner(NodeId node) const { return owner_[node]; }
  [[nodiscard]] const std::vector<NodeId>& claimed_by(NodeId layer) const {
    return claimed_[layer];
  }

  void claim(NodeId layer, NodeId node);
  /// The free nodes that lead to `from`. Without `heavy`, it stops at those that multiply.
  void claim_before(NodeId layer, NodeId from, bool heavy);
  /// The free norms and elementwise nodes that alone read the result of `from`, one after another.
  void claim_after(NodeId layer, NodeId from);
  /// Each free node that computes goes with the latest of its sources' layers that `fuses`.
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
