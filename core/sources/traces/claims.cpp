#include "core/sources/traces/claims.h"

#include <algorithm>

#include "core/base/text.h"

namespace layerheat::traces {

Claims::Claims(const Graph& model, std::size_t layers)
    : model_(model),
      readers_(model.consumers()),
      owner_(model.nodes.size()),
      joined_to_(layers),
      claimed_(layers) {
  for (const NodeId id : model.nodes.ids()) nodes_.emplace(model.nodes[id].name, id);
  for (const Tensor& tensor : model.tensors) {
    if (tensor.producer) writers_.emplace(tensor.name, tensor.producer);
  }
}

NodeId Claims::node_named(std::string_view name) const {
  const auto found = nodes_.find(name);
  return found == nodes_.end() ? NodeId() : found->second;
}

NodeId Claims::writer_of(std::string_view tensor) const {
  const auto found = writers_.find(tensor);
  return found == writers_.end() ? NodeId() : found->second;
}

NodeId Claims::leader(NodeId layer) const {
  while (joined_to_[layer]) layer = joined_to_[layer];
  return layer;
}

void Claims::claim(NodeId layer, NodeId node) {
  if (!node) return;
  claimed_[layer].push_back(node);
  if (!owner_[node]) owner_[node] = layer;
  if (leader(layer) != leader(owner_[node])) joined_to_[leader(layer)] = leader(owner_[node]);
}

void Claims::claim_before(NodeId layer, NodeId from, bool heavy) {
  for (std::vector pending{from}; !pending.empty();) {
    const Node& node = model_.nodes[pending.back()];
    pending.pop_back();
    for (const TensorId input : node.inputs) {
      const Tensor& tensor = model_.tensors[input];
      if (!tensor.varies || !tensor.producer || owner_[tensor.producer] ||
          (!heavy && model_.nodes[tensor.producer].kind() <= Kind::recurrent))
        continue;
      claim(layer, tensor.producer);
      pending.push_back(tensor.producer);
    }
  }
}

void Claims::claim_after(NodeId layer, NodeId from) {
  while (!model_.nodes[from].outputs.empty()) {
    const std::vector<NodeId>& readers = readers_[model_.nodes[from].outputs[0]];
    if (readers.size() != 1) return;
    from = readers[0];
    const Kind kind = model_.nodes[from].kind();
    if ((owner_[from] && owner_[from] != layer) ||
        (kind != Kind::norm && kind != Kind::elementwise))
      return;
    claim(layer, from);
  }
}

void Claims::claim_rest(const std::function<bool(NodeId layer)>& fuses) {
  for (const NodeId id : model_.nodes.ids()) {
    const Node& node = model_.nodes[id];
    if (owner_[id] || !writes_memory(node.kind()) || node.kind() == Kind::movement ||
        node.kind() <= Kind::recurrent)
      continue;
    NodeId latest;
    for (const TensorId input : node.inputs) {
      const Tensor& tensor = model_.tensors[input];
      if (tensor.varies && tensor.producer && owner_[tensor.producer] &&
          fuses(owner_[tensor.producer]))
        latest = std::max(latest, owner_[tensor.producer]);
    }
    if (latest) claim(latest, id);
  }
}

void Claims::check_coverage(const Counts& counts) const {
  double free_macs = 0;
  std::vector<std::string> names;
  for (const NodeId id : model_.nodes.ids()) {
    const Node& node = model_.nodes[id];
    // What does not depend on the inputs may have been computed in advance.
    if (owner_[id] || counts.nodes[id].macs.value == 0 || node.outputs.empty() ||
        !model_.tensors[node.outputs[0]].varies)
      continue;
    free_macs += static_cast<double>(counts.nodes[id].macs.value);
    names.push_back(node.name);
  }
  const double share = free_macs / std::max(static_cast<double>(counts.total.macs.value), 1.0);
  if (share > 0.1)
    refuse_other_model(say("The trace has no layer for {} of the model's MACs, in {}.",
                           std::format("{:.0f}%", 100 * share), listed(names, 3)));
}

std::vector<Placed> Claims::places() const {
  IdVector<NodeId, Placed> places(claimed_.size());
  for (const NodeId layer : claimed_.ids()) places[leader(layer)].of_trace.push_back(layer);
  for (const NodeId id : owner_.ids()) {
    if (owner_[id]) places[leader(owner_[id])].of_model.push_back(id);
  }
  std::erase_if(places, [](const Placed& place) { return place.of_trace.empty(); });
  return places;
}

}  // namespace layerheat::traces
