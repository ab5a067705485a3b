#include "core/model/costs/step_memory.h"

#include <algorithm>
#include <array>
#include <utility>

namespace layerheat {
namespace {

template <class Visit>
void follow_moments(const StepMemory& memory, const Visit& visit) {
  std::vector<std::array<std::int64_t, all_holdings.size()>> changes(memory.moments.size() + 2);
  for (const MemoryBlock& block : memory.blocks) {
    const auto kind = static_cast<std::size_t>(block.kind);
    changes[static_cast<std::size_t>(block.first)].at(kind) += block.bytes;
    changes[static_cast<std::size_t>(block.last) + 1].at(kind) -= block.bytes;
  }
  MemoryAt now;
  now.use.activations.exact = memory.exact;
  for (; now.moment < memory.end(); ++now.moment) {
    const auto at = static_cast<std::size_t>(now.moment);
    for (const Holding kind : all_holdings)
      now.use.of(kind).value += changes[at].at(static_cast<std::size_t>(kind));
    now.node = memory.moments[at];
    visit(now);
  }
}

void keep_fuller(MemoryAt& most, const MemoryAt& other) {
  if (!most.node || other.use.total().value > most.use.total().value) most = other;
}

}  // namespace

void tell_kinds(const Graph& graph, StepMemory& memory) {
  const auto node_at = [&](std::int32_t moment) {
    return memory.moments[static_cast<std::size_t>(moment)];
  };
  const auto pass_at = [&](std::int32_t moment) { return graph.nodes[node_at(moment)].pass; };
  std::vector<std::int32_t> pass_ends(memory.moments.size());
  bool trains = false;
  for (std::int32_t at = memory.end() - 1, end = at; at >= 0; --at) {
    if (pass_at(at) != pass_at(end)) end = at;
    pass_ends[static_cast<std::size_t>(at)] = end;
    trains = trains || pass_at(at) == Pass::backward;
  }
  for (MemoryBlock& block : memory.blocks) {
    if (block.kind != Holding::temporary) continue;
    const bool outlives_pass = block.last > pass_ends[static_cast<std::size_t>(block.first)];
    const Pass pass = pass_at(block.first);
    if (pass == Pass::forward) {
      if (outlives_pass || (!trains && node_at(block.last) != node_at(block.first)))
        block.kind = Holding::activations;
    } else if (outlives_pass) {
      block.kind = pass == Pass::backward ? Holding::gradients : Holding::optimizer;
      if (pass == Pass::optimizer && !memory.measured) block.first = 0;
    }
  }
}

MemoryAt peak_of(const StepMemory& memory) {
  MemoryAt most;
  follow_moments(memory, [&](const MemoryAt& now) { keep_fuller(most, now); });
  return most;
}

std::vector<MemoryAt> chart_columns(const Graph& graph, const StepMemory& memory,
                                    std::size_t columns) {
  constexpr double least_share = 0.08;
  std::array<double, magic_enum::enum_count<Pass>()> moments{};
  const auto pass_of = [&](NodeId id) { return static_cast<std::size_t>(graph.nodes[id].pass); };
  for (const NodeId id : memory.moments) ++moments.at(pass_of(id));
  std::vector<MemoryAt> fullest;
  double start = 0;
  follow_moments(memory, [&](const MemoryAt& now) {
    const double share = std::max(1.0 / memory.end(), least_share / moments.at(pass_of(now.node)));
    const double end = start + (share * static_cast<double>(columns));
    fullest.resize(std::max(static_cast<std::size_t>(end), static_cast<std::size_t>(start) + 1));
    for (auto at = static_cast<std::size_t>(std::exchange(start, end)); at < fullest.size(); ++at)
      keep_fuller(fullest[at], now);
  });
  return fullest;
}

IdVector<NodeId, Sum> held_at(const Graph& graph, const StepMemory& memory, std::int32_t moment) {
  IdVector<NodeId, Sum> held(graph.nodes.size());
  for (const MemoryBlock& block : memory.blocks) {
    if (block.node && block.first <= moment && moment <= block.last)
      held[block.node] += block.bytes;
  }
  return held;
}

IdVector<NodeId, Sum> held_at_peak(const Graph& graph, const IdVector<NodeId, Sum>& live_bytes) {
  IdVector<NodeId, Sum> held(graph.nodes.size(), {0, !graph.unlinked});
  if (graph.unlinked || held.empty()) return held;
  const NodeId peak(std::ranges::max_element(live_bytes, {}, &Sum::value) - live_bytes.begin());
  IdVector<TensorId, char> charged(graph.tensors.size());
  const auto charge = [&](TensorId id, NodeId node) {
    if (charged[id] == 0) held[node] += graph.tensors[id].type.bytes();
    charged[id] = 1;
  };
  const auto keep = [&](TensorId read) {
    const TensorId id = graph.viewed_tensor(read);
    const NodeId maker = graph.tensors[id].producer;
    if (maker && maker <= peak && writes_memory(graph.nodes[maker].kind()) &&
        !graph.nodes[maker].operation.in_place)
      charge(id, maker);
  };
  for (const NodeId id : graph.nodes.ids()) {
    for (const TensorId input : graph.nodes[id].inputs) {
      const Tensor& tensor = graph.tensors[input];
      if (tensor.stored() && tensor.role != Role::constant) charge(input, id);
      if (id >= peak) keep(input);
    }
  }
  std::ranges::for_each(graph.nodes[peak].outputs, keep);
  std::ranges::for_each(graph.outputs, keep);
  return held;
}

}  // namespace layerheat
