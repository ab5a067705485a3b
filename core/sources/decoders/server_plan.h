// Gathers the nodes of a pass into the kernels that a server launches.
#pragma once

#include "core/model/costs/serving.h"

namespace layerheat::decoders {

class ServerPlan {
 public:
  /// Gives the node a kernel of its own. A kernel with no node takes a null id.
  void add(NodeId node, const ServerKernel& kernel);
  /// Leaves the node out: a server computes its result in advance.
  void drop(NodeId node);
  [[nodiscard]] ServerKernel& kernel_of(NodeId node) { return launch_of(node).kernel; }
  /// Moves the node, and those that share its kernel, into the kernel of `other`. Two products then
  /// have one matrix.
  void fuse(NodeId node, NodeId other);
  /// Records that at most `parts` GPUs can share a weight of this size.
  void add_weight(Count bytes, std::int64_t parts);

  /// `batch` and `tokens` are those of the graph.
  Served finish(const Graph& graph, std::int64_t batch, std::int64_t tokens) &&;

 private:
  struct Launch {
    ServerKernel kernel;
    std::vector<NodeId> nodes;
    bool is_dropped = false;
  };

  Launch& launch_of(NodeId node) { return launches_[places_[node]]; }

  std::vector<Launch> launches_;
  IdVector<NodeId, std::size_t> places_;
  Served served_;
};

/// Returns the format of a weight, or of a cache.
Storage storage_of(const TensorType& type);
/// Returns the bytes of one element with its share of the scales, or -1 if that is unknown.
double bytes_of_one(const TensorType& type);

}  // namespace layerheat::decoders
