#include "core/model/graph/graph.h"

#include <algorithm>
#include <array>

#include "core/model/graph/limits.h"

namespace layerheat {

std::vector<NodeId> Graph::all_nodes() const {
  std::vector<NodeId> all(nodes.size());
  std::ranges::copy(nodes.ids(), all.begin());
  return all;
}

bool Graph::within(GroupId inner, GroupId outer) const {
  while (inner > outer) inner = groups[inner].parent;
  return inner == outer;
}

IdVector<TensorId, std::vector<NodeId>> Graph::consumers() const {
  IdVector<TensorId, std::vector<NodeId>> readers(tensors.size());
  for (const NodeId id : nodes.ids()) {
    for (const TensorId input : nodes[id].inputs) {
      if (readers[input].empty() || readers[input].back() != id) readers[input].push_back(id);
    }
  }
  return readers;
}

TensorId Graph::viewed_tensor(TensorId id) const {
  while (const NodeId from = tensors[id].producer) {
    if (nodes[from].kind() != Kind::view || nodes[from].inputs.empty()) break;
    id = nodes[from].inputs[0];
  }
  return id;
}

namespace {

bool memory_fits(const StepMemory& memory, const Graph& graph) {
  const auto is_node = [&](NodeId id) { return graph.nodes.holds(id); };
  Sum bytes;
  for (const MemoryBlock& block : memory.blocks) {
    bytes += block.bytes;
    if (block.first < 0 || block.first > block.last || block.first >= memory.end() ||
        block.last > memory.end() || (block.node && !is_node(block.node)))
      return false;
  }
  return bytes.exact && bytes.value < most_step_bytes && memory.gpus > 0 &&
         !memory.moments.empty() && std::ranges::all_of(memory.moments, is_node);
}

}  // namespace

bool Graph::consistent() const {
  if (memory && !memory_fits(*memory, *this)) return false;
  const auto is_tensor = [&](TensorId id) { return tensors.holds(id); };
  const auto node_fits = [&](NodeId id) {
    const Node& node = nodes[id];
    const auto earlier = [&](TensorId input) {
      return is_tensor(input) && tensors[input].producer < id;
    };
    const auto own = [&](TensorId output) {
      return is_tensor(output) && tensors[output].producer == id;
    };
    return groups.holds(node.group) && node.forward < id && node.kind() <= Kind::control &&
           std::ranges::all_of(node.inputs, earlier) && std::ranges::all_of(node.outputs, own) &&
           std::ranges::all_of(
               node.operation.steps,
               [](const CostStep& step) { return step.rule <= Rule::uncounted; });
  };
  const auto tensor_fits = [&](const Tensor& tensor) {
    return tensor.role <= Role::cache && tensor.type.dtype <= DType::int2 &&
           tensor.type.rank() <= most_rank && (!tensor.producer || nodes.holds(tensor.producer)) &&
           (!tensor.owner || groups.holds(tensor.owner));
  };
  IdVector<GroupId, std::ptrdiff_t> depths(groups.size());
  const auto group_fits = [&](GroupId id) {
    if (id == root_group) return !groups[id].parent;
    const GroupId parent = groups[id].parent;
    return parent && parent < id && (depths[id] = depths[parent] + 1) <= most_module_depth;
  };
  const auto input_fits = [&](const ModelInput& input) {
    return (!input.tensor || is_tensor(input.tensor)) &&
           (input.symbols.empty() || std::ssize(input.symbols) == input.type.rank());
  };
  return nodes.size() <= most_nodes && !groups.empty() &&
         (live_bytes.empty() || live_bytes.size() == nodes.size()) &&
         std::ranges::all_of(groups.ids(), group_fits) &&
         std::ranges::all_of(tensors, tensor_fits) && std::ranges::all_of(nodes.ids(), node_fits) &&
         std::ranges::all_of(residents.gradients, is_tensor) &&
         std::ranges::all_of(residents.kept, is_tensor) &&
         std::ranges::all_of(residents.released, is_tensor) &&
         std::ranges::all_of(outputs, is_tensor) && std::ranges::all_of(inputs, input_fits);
}

}  // namespace layerheat
