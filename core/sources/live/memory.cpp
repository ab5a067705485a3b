// The memory of a live module's step: as the recorder followed it, or as the profiler measured it.
#include <set>

#include "core/model/costs/step_memory.h"
#include "core/sources/live/parts.h"
#include "core/sources/traces/torch_json.h"

namespace layerheat::live {
namespace {

Holding kind_of_existing(const Graph& graph, const Tensor& tensor, NodeId reader) {
  if (tensor.role == Role::param || tensor.role == Role::buffer) return Holding::weights;
  if (reader && graph.nodes[reader].op.contains("zero_") && tensor.role == Role::constant)
    return Holding::gradients;
  if (!reader || graph.nodes[reader].pass == Pass::forward) return Holding::activations;
  if (graph.nodes[reader].pass == Pass::optimizer) return Holding::optimizer;
  // Autograd adds to a gradient that an earlier step has left.
  return graph.nodes[reader].operation.in_place ? Holding::gradients : Holding::activations;
}

/// Adds the tensors that were there before the step, except those in `left_out`.
void add_existing(const Json& recording, const CountedGraph& counted,
                  const std::set<TensorId>& left_out, StepMemory& memory) {
  const Graph& graph = counted.graph;
  const IdVector<TensorId, std::vector<NodeId>> readers = graph.consumers();
  for (const Json& entry : recording.at("existing")) {
    const TensorId id = counted.tensors.at(entry.at(0));
    if (left_out.contains(id)) continue;
    const NodeId reader = readers[id].empty() ? NodeId() : readers[id][0];
    memory.blocks.push_back(
        {entry.at(1), 0, memory.end(), reader, kind_of_existing(graph, graph.tensors[id], reader)});
  }
}

/// A function that leaves its gradients finds those of the step before, until it clears them.
void add_earlier_gradients(const Json& recording, const CountedGraph& counted, StepMemory& memory) {
  const Json cleared = recording.value("cleared", Json());
  if (cleared.is_null() || cleared.at("before") >= counted.calls.size()) return;
  const NodeId next = counted.calls[cleared.at("before")].node;
  const auto is_later = [&](NodeId id) { return id >= next; };
  const auto end = static_cast<std::int32_t>(std::ranges::find_if(memory.moments, is_later) -
                                             memory.moments.begin());
  for (std::size_t index = 0, count = memory.blocks.size(); index < count; ++index) {
    MemoryBlock& block = memory.blocks[index];
    if (block.kind != Holding::gradients || block.last < memory.end() || block.first < end)
      continue;
    if (!cleared.at("frees")) {
      block.first = 0;
    } else if (end > 0) {
      memory.blocks.push_back({block.bytes, 0, end - 1, block.node, block.kind});
    }
  }
}

}  // namespace

std::optional<StepMemory> counted_memory(const Json& recording, const CountedGraph& counted) {
  const Graph& graph = counted.graph;
  // A sharding wrapper resizes its storages, which no operator shows.
  if (!recording.contains("allocations") || recording.at("sharded_weights") ||
      counted.calls.empty())
    return std::nullopt;
  StepMemory memory{.exact = !graph.truncated && !graph.residents.sharded &&
                             !recording.at("saves_unseen")};
  const auto node_of = [&](std::size_t call) {
    return counted.calls[std::min(call, counted.calls.size() - 1)].node;
  };
  for (const Json& call : recording.at("allocations").at("moments"))
    memory.moments.push_back(node_of(call));
  if (memory.moments.empty()) return std::nullopt;
  for (const Json& entry : recording.at("allocations").at("blocks"))
    memory.blocks.push_back(
        {entry.at(0), entry.at(1), entry.at(2), memory.moments.at(entry.at(1))});
  tell_kinds(graph, memory);
  add_earlier_gradients(recording, counted, memory);
  add_existing(recording, counted, {}, memory);
  return memory;
}

std::optional<StepMemory> profiled_memory(const Json& recording,
                                          const std::filesystem::path& folder,
                                          const CountedGraph& counted, const Counts& counts) {
  const Graph& graph = counted.graph;
  const std::array files{folder / recording.at("profile").at("memory_trace").get<std::string>()};
  Events events = traces::read_torch_events(files);
  events.link();
  std::optional<StepMemory> memory = join_memory(events, recording, counted, counts);
  if (!memory || events.cut || events.lost > 0) return std::nullopt;
  // The process also holds the user's own module. What the step frees of that is its old cache.
  std::erase_if(memory->blocks, [&](const MemoryBlock& block) {
    return block.kind == Holding::earlier && block.last == memory->end();
  });
  for (MemoryBlock& block : memory->blocks) {
    if (block.kind == Holding::earlier) block.kind = Holding::activations;
  }
  add_earlier_gradients(recording, counted, *memory);
  add_existing(recording, counted, {std::from_range, graph.residents.released}, *memory);
  memory->exact = true;
  return memory;
}

}  // namespace layerheat::live
