#include "core/model/costs/step_changes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "core/base/text.h"

namespace layerheat {
namespace {

/// Returns the outermost repeated layer around each module: a numbered module that holds others,
/// and has a numbered sibling of its class.
IdVector<GroupId, GroupId> layers_around(const Graph& graph) {
  std::map<std::pair<GroupId, std::string>, int> siblings;
  IdVector<GroupId, char> holds_modules(graph.groups.size());
  const auto is_numbered = [](const Group& group) {
    return parse_integer(group.path.substr(group.path.rfind('.') + 1)).has_value();
  };
  for (const Group& group : graph.groups) {
    if (group.parent) holds_modules[group.parent] = 1;
    if (is_numbered(group)) ++siblings[{group.parent, group.type}];
  }
  IdVector<GroupId, GroupId> layers(graph.groups.size());
  for (const GroupId id : graph.groups.ids()) {
    const Group& group = graph.groups[id];
    if (group.parent) layers[id] = layers[group.parent];
    if (!layers[id] && holds_modules[id] != 0 && is_numbered(group) &&
        siblings[{group.parent, group.type}] > 1)
      layers[id] = id;
  }
  return layers;
}

/// Follows views and writes in place back to the tensor whose node allocated the memory.
TensorId memory_owner(const Graph& graph, TensorId id) {
  while (const NodeId maker = graph.tensors[id].producer) {
    const Node& node = graph.nodes[maker];
    const bool shares =
        (node.kind() == Kind::view && !node.operation.copies) || node.operation.in_place;
    if (!shares || node.inputs.empty()) break;
    id = node.inputs[0];
  }
  return id;
}

}  // namespace

StepChanges::StepChanges(const Graph& graph)
    : graph_(graph), layer_of_(graph.nodes.size(), -1), batch_sized_(graph.nodes.size()) {
  find_layers();
  find_batch_sized();
}

void StepChanges::find_layers() {
  const IdVector<GroupId, GroupId> around = layers_around(graph_);
  std::map<GroupId, std::int32_t> numbers;
  for (const NodeId id : graph_.nodes.ids()) {
    const GroupId layer = around[graph_.nodes[id].group];
    if (!layer) continue;
    const auto [number, is_new] = numbers.try_emplace(layer, numbers.size());
    layer_of_[id] = number->second;
    if (!is_new) continue;
    const std::string& path = graph_.groups[layer].path;
    const std::string name = path.substr(0, path.rfind('.') + 1) + '*';
    if (std::ranges::count(layer_names_, name) == 0) layer_names_.push_back(name);
  }
  layers_.resize(numbers.size());
  for (std::int32_t at = 0; at < graph_.memory->end(); ++at) {
    const std::int32_t layer = layer_of_[graph_.memory->moments[static_cast<std::size_t>(at)]];
    if (pass_at(at) == Pass::backward) backward_end_ = at;
    if (layer < 0 || pass_at(at) == Pass::optimizer) continue;
    LayerSpans& own = layers_[static_cast<std::size_t>(layer)];
    Span& span = pass_at(at) == Pass::forward ? own.forward : own.backward;
    span = {span.first < 0 ? at : span.first, at};
  }
}

/// Two kinds of result keep their size: those made from weights alone, and a weight's gradient on
/// its way from the product or sum that drops the batch.
void StepChanges::find_batch_sized() {
  IdVector<TensorId, char> fixed(graph_.tensors.size());
  const auto is_fixed = [&](TensorId id) { return fixed[id] != 0 || graph_.tensors[id].stored(); };
  const auto elements_of = [&](TensorId id) { return graph_.tensors[id].type.elements().value(); };
  for (const Node& node : graph_.nodes) {
    const auto is_weights = [&](TensorId id) {
      return fixed[id] != 0 || graph_.tensors[id].role == Role::param;
    };
    if (!std::ranges::all_of(node.inputs, is_fixed) ||
        std::ranges::none_of(node.inputs, is_weights))
      continue;
    // Learned queries and tokens are expanded to the batch.
    const std::int64_t most = elements_of(std::ranges::max(node.inputs, {}, elements_of));
    for (const TensorId output : node.outputs)
      fixed[output] = static_cast<char>(elements_of(output) <= most);
  }
  for (const TensorId id : graph_.residents.gradients) fixed[id] = 1;
  for (auto id = static_cast<std::int32_t>(graph_.nodes.size()); id-- > 0;) {
    const Node& node = graph_.nodes[NodeId(id)];
    const bool keeps_size = std::ranges::all_of(node.outputs, is_fixed);
    batch_sized_[NodeId(id)] = static_cast<char>(!keeps_size && node.pass != Pass::optimizer);
    const bool passes_on = node.kind() == Kind::view || node.kind() == Kind::movement ||
                           node.kind() == Kind::elementwise;
    if (!keeps_size || !passes_on || node.pass != Pass::backward) continue;
    for (const TensorId input : node.inputs) fixed[input] = 1;
  }
}

Pass StepChanges::pass_at(std::int32_t moment) const {
  return graph_.nodes[graph_.memory->moments[static_cast<std::size_t>(moment)]].pass;
}

bool StepChanges::is_optimizers(const MemoryBlock& block) const {
  return block.kind == Holding::temporary && pass_at(block.first) == Pass::optimizer;
}

bool StepChanges::grows(const MemoryBlock& block) const {
  return block.kind >= Holding::activations && block.node && batch_sized_[block.node] != 0;
}

const StepChanges::LayerSpans* StepChanges::layer_with(const MemoryBlock& block) const {
  if (!block.node || layer_of_[block.node] < 0) return nullptr;
  const LayerSpans& layer = layers_[static_cast<std::size_t>(layer_of_[block.node])];
  return layer.forward.first >= 0 && layer.backward.first > layer.forward.last ? &layer : nullptr;
}

StepMemory StepChanges::fused(StepMemory memory) const {
  std::erase_if(memory.blocks, [&](const MemoryBlock& block) { return is_optimizers(block); });
  return memory;
}

StepMemory StepChanges::checkpointed(StepMemory memory) const {
  // A layer's results are what the forward pass reads outside it. These are their bytes.
  IdVector<NodeId, std::int64_t> results(graph_.nodes.size(), -1);
  for (const NodeId id : graph_.nodes.ids()) {
    if (graph_.nodes[id].pass != Pass::forward) continue;
    for (const TensorId input : graph_.nodes[id].inputs) {
      const Tensor& owner = graph_.tensors[memory_owner(graph_, input)];
      if (owner.producer && layer_of_[owner.producer] != layer_of_[id])
        results[owner.producer] = owner.type.bytes().value();
    }
  }
  for (std::size_t index = 0, count = memory.blocks.size(); index < count; ++index) {
    MemoryBlock& block = memory.blocks[index];
    const LayerSpans* layer = layer_with(block);
    if (layer == nullptr || block.kind < Holding::activations ||
        block.last <= layer->forward.last || block.first < layer->forward.first ||
        block.first > layer->forward.last)
      continue;
    if (block.bytes == results[block.node]) {
      block.last = std::max(block.last, layer->backward.first - 1);
      block.kind = Holding::activations;
    } else if (block.last >= layer->backward.first && block.last <= layer->backward.last) {
      MemoryBlock again = block;
      again.first = layer->backward.first;
      block.last = layer->forward.last;
      memory.blocks.push_back(again);
    }
  }
  return memory;
}

StepMemory StepChanges::adapted(StepMemory memory) const {
  // Adapters of rank 16 on attention add up to a hundredth of the weights, with their gradients and
  // state. Their inputs in float32 add about an eighth to what a layer keeps.
  std::int64_t adapters = 0;
  for (MemoryBlock& block : memory.blocks) {
    if (block.kind == Holding::weights) adapters += block.bytes / 100;
    if (block.kind == Holding::activations && block.first > 0 && layer_with(block) != nullptr &&
        block.last >= layer_with(block)->backward.first)
      block.bytes += block.bytes / 8;
  }
  std::erase_if(memory.blocks, [&](const MemoryBlock& block) {
    return block.kind == Holding::gradients || block.kind == Holding::optimizer ||
           (block.kind == Holding::temporary && !grows(block) &&
            pass_at(block.first) != Pass::forward);
  });
  memory.blocks.push_back({adapters, 0, memory.end(), {}, Holding::optimizer});
  return memory;
}

StepMemory StepChanges::quantized(StepMemory memory, double factor) const {
  for (MemoryBlock& block : memory.blocks) {
    if (block.kind == Holding::weights && block.node && layer_of_[block.node] >= 0)
      block.bytes = std::llround(static_cast<double>(block.bytes) * factor);
  }
  return memory;
}

StepMemory StepChanges::accumulating(StepMemory memory) {
  for (std::size_t index = 0, count = memory.blocks.size(); index < count; ++index) {
    MemoryBlock& block = memory.blocks[index];
    if (block.kind != Holding::gradients || block.first == 0) continue;
    const std::int32_t made = std::exchange(block.first, 0);
    memory.blocks.push_back({block.bytes, made, made, {}, Holding::temporary});
  }
  return memory;
}

StepMemory StepChanges::scaled(StepMemory memory, double factor) const {
  for (MemoryBlock& block : memory.blocks) {
    if (grows(block)) block.bytes = std::llround(static_cast<double>(block.bytes) * factor);
  }
  return memory;
}

StepMemory StepChanges::sharded(StepMemory memory) const {
  if (memory.gpus == 1) return memory;
  std::vector<MemoryBlock> whole;
  for (MemoryBlock& block : memory.blocks) {
    if (block.kind >= Holding::activations && !is_optimizers(block)) continue;
    const auto hold = [&](std::int32_t first, std::int32_t last) {
      if (first >= 0 && first <= last)
        whole.push_back({block.bytes, first, last, block.node, block.kind});
    };
    const LayerSpans* layer = layer_with(block);
    const LayerSpans* before = layer == nullptr || layer == layers_.data() ? layer : layer - 1;
    const LayerSpans* after = layer == nullptr || layer == &layers_.back() ? layer : layer + 1;
    if (block.kind == Holding::weights && layer == nullptr) {
      hold(0, backward_end_);
    } else if (block.kind == Holding::weights) {
      hold(layer->forward.first, layer->forward.last);
      hold(layer->forward.first, after->forward.first);  // The buffer that it was gathered into.
      hold(layer->backward.first, layer->backward.last);
      hold(after == layer ? layer->forward.last + 1 : after->backward.first, layer->backward.first);
    } else if (block.kind == Holding::gradients) {
      // A layer's gradients are copied into one buffer, which is summed while the next layer runs.
      const std::int32_t ready = layer != nullptr ? layer->backward.last : backward_end_;
      hold(block.first > 0 ? block.first : ready, ready);
      hold(ready, layer != nullptr ? before->backward.last - 1 : ready);
      if (block.first > 0) block.first = std::min(ready, block.last);
    }
    block.bytes = (block.bytes + memory.gpus - 1) / memory.gpus;
  }
  memory.blocks.insert(memory.blocks.end(), whole.begin(), whole.end());
  memory.gpus = 1;
  return memory;
}

double StepChanges::largest_factor(const StepMemory& memory, std::int64_t bytes) const {
  std::vector<std::array<std::int64_t, 2>> changes(memory.moments.size() + 2);
  for (const MemoryBlock& block : memory.blocks) {
    const std::size_t side = grows(block) ? 1 : 0;
    changes[static_cast<std::size_t>(block.first)].at(side) += block.bytes;
    changes[static_cast<std::size_t>(block.last) + 1].at(side) -= block.bytes;
  }
  double factor = 0x1p30;
  std::int64_t fixed = 0;
  std::int64_t growing = 0;
  for (std::size_t at = 0; at < memory.moments.size(); ++at) {
    fixed += changes[at][0];
    growing += changes[at][1];
    if (fixed > bytes) return 0;
    if (growing > 0)
      factor = std::min(factor, static_cast<double>(bytes - fixed) / static_cast<double>(growing));
  }
  return factor;
}

bool leads_with_batch(const Graph& graph, std::int64_t batch) {
  return batch > 0 && std::ranges::none_of(graph.nodes, [&](const Node& node) {
           if (node.pass != Pass::forward || node.inputs.empty()) return false;
           const TensorType& input = graph.tensors[node.inputs[0]].type;
           if (node.kind() == Kind::attention)
             return input.rank() == 4 && input.size(0).value() % batch != 0;
           return node.kind() == Kind::recurrent && node.op.starts_with("aten::") &&
                  input.rank() == 3 && !node.operation.hints.batch_first && input.size(1) != batch;
         });
}

StepMemory memory_of_one_gpu(const Graph& graph) {
  return graph.memory->gpus > 1 ? StepChanges(graph).sharded(*graph.memory) : *graph.memory;
}

}  // namespace layerheat
