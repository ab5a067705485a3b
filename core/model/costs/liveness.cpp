#include "core/model/costs/liveness.h"

#include "core/model/graph/schedule.h"

namespace layerheat {

namespace {

IdVector<NodeId, Sum> follow(const Graph& graph, const std::function<Count(TensorId)>& bytes_of,
                             const Residents& residents, bool with_copies) {
  Schedule schedule;
  IdVector<TensorId, AllocationId> made(graph.tensors.size());
  schedule.reserve(graph.nodes.size(), graph.tensors.size());
  const auto allocations = [&](const std::vector<TensorId>& tensors) {
    std::vector<AllocationId> ids;
    ids.reserve(tensors.size());
    for (const TensorId tensor : tensors) ids.push_back(made[tensor]);
    return ids;
  };
  for (const TensorId id : residents.released) made[id] = schedule.stack({}, bytes_of(id));
  for (const NodeId id : graph.nodes.ids()) {
    const Node& node = graph.nodes[id];
    for (const TensorId output : node.outputs) made[output] = schedule.expect(bytes_of(output));
    // The nodes alone do not tell what a loop keeps from one iteration to the next.
    static const Operation copy{.kind = Kind::movement};
    schedule.call(id, with_copies && node.operation.copies ? copy : node.operation,
                  allocations(node.inputs), allocations(node.outputs), node.calls == 1);
  }
  std::vector<TensorId> lasting = graph.outputs;
  lasting.insert(lasting.end(), residents.gradients.begin(), residents.gradients.end());
  lasting.insert(lasting.end(), residents.kept.begin(), residents.kept.end());
  return schedule.live_bytes(graph.nodes.size(), allocations(lasting));
}

}  // namespace

IdVector<NodeId, Sum> live_bytes(const Graph& graph) {
  if (!graph.live_bytes.empty()) return graph.live_bytes;
  return live_bytes(graph, [&](TensorId id) { return graph.tensors[id].type.bytes(); });
}

IdVector<NodeId, Sum> live_bytes(const Graph& graph,
                                 const std::function<Count(TensorId)>& bytes_of) {
  return follow(graph, bytes_of, {}, false);
}

IdVector<NodeId, Sum> held_bytes(const Graph& graph,
                                 const std::function<Count(TensorId)>& bytes_of) {
  return follow(graph, bytes_of, graph.residents, true);
}

}  // namespace layerheat
