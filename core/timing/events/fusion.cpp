#include "core/timing/events/fusion.h"

#include <algorithm>
#include <deque>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "core/base/name_table.h"

namespace layerheat {
namespace {

constexpr int nobody = -1;

using enum NodeNaming::Match;

bool only_reshapes(const std::string& op) {
  return op == "Reshape" || op == "Squeeze" || op == "Unsqueeze";
}

class FusionMapper {
 public:
  FusionMapper(const Graph& graph, const std::vector<NodeOutline>& executed,
               const NodeNaming& naming)
      : graph_(graph),
        naming_(naming),
        executed_(executed),
        owner_(graph.nodes.size(), nobody),
        survives_(graph.tensors.size()),
        leader_(executed.size()),
        seeds_(executed.size()),
        blocked_(executed.size()) {
    for (int unit = 0; int& leader : leader_) leader = unit++;
  }

  std::vector<TimedGroup> map() {
    survey();
    for (std::size_t unit = 0; unit < executed_.size(); ++unit) seed(unit);
    join_helpers();
    adopt_transposes();
    for (std::size_t unit = 0; unit < executed_.size(); ++unit) {
      for (const NodeId node : seeds_[unit]) {
        if (blocked_[unit]) {
          claim_chain(unit, node);
        } else if (!unchanged(unit) || graph_.nodes[node].kind() == Kind::convolution) {
          claim_backward(unit, node);
        }
      }
    }
    claim_rest();
    return groups();
  }

 private:
  [[nodiscard]] TensorId tensor_of(std::string_view name, NodeNaming::Match match) const {
    const TensorId id = naming_.tensor(name, match);
    return graph_.tensors.holds(id) ? id : TensorId();
  }

  [[nodiscard]] bool unchanged(std::size_t unit) const {
    const NodeId node = naming_.node(executed_[unit].name, exact);
    return graph_.nodes.holds(node) && graph_.nodes[node].op == executed_[unit].op;
  }

  int leader(int unit) {
    while (leader_[static_cast<std::size_t>(unit)] != unit)
      unit = leader_[static_cast<std::size_t>(unit)];
    return unit;
  }

  void unite(std::size_t unit, int other) {
    leader_[static_cast<std::size_t>(leader(static_cast<int>(unit)))] = leader(other);
  }

  /// In the blocked (NCHWc) layout every tensor is renamed, so a missing name proves no fusion
  /// there.
  void survey() {
    std::unordered_set<std::string> blocked_tensors;
    for (std::size_t unit = 0; unit < executed_.size(); ++unit) {
      const NodeOutline& node = executed_[unit];
      blocked_[unit] =
          node.domain.ends_with("nchwc") || std::ranges::any_of(node.inputs, [&](const auto& name) {
            return blocked_tensors.contains(name);
          });
      for (const std::string& name : node.outputs) {
        if (blocked_[unit] && node.op != "ReorderOutput") blocked_tensors.insert(name);
        if (const TensorId id = tensor_of(name, exact)) survives_[id] = true;
        producer_[name] = unit;
        if (naming_.conversion(node).has_value() && !node.inputs.empty())
          converted_from_[name] = node.inputs[0];
      }
      for (const std::string& name : node.inputs) {
        if (const TensorId id = tensor_of(name, exact)) survives_[id] = true;
      }
    }
  }

  void seed(std::size_t unit) {
    const NodeOutline& node = executed_[unit];
    if (naming_.conversion(node).has_value()) return;
    const auto take = [&](NodeId id) {
      if (!graph_.nodes.holds(id) || std::cmp_equal(owner_[id], unit)) return;
      if (owner_[id] != nobody) unite(unit, owner_[id]);
      if (owner_[id] == nobody) owner_[id] = static_cast<int>(unit);
      seeds_[unit].push_back(id);
    };
    const auto take_producer = [&](TensorId id) {
      take(id ? graph_.tensors[id].producer : NodeId());
    };
    // A conversion that the runtime put after a node takes over that node's output name.
    const bool converts = node.op == "Transpose" || node.op == "Cast";
    for (const std::string& name : node.outputs) {
      const TensorId id = tensor_of(name, exact);
      const NodeId producer = id ? graph_.tensors[id].producer : NodeId();
      if (!producer || (converts && graph_.nodes[producer].op != node.op)) continue;
      if (!unchanged(unit) || owner_[producer] == nobody) take(producer);
    }
    if (converts && !unchanged(unit)) return;
    take(naming_.node(node.name, derived));
    take_producer(tensor_of(node.name, derived));
  }

  /// Reshapes that a fusion put around its result, and units with no name of ours, go with the
  /// unit to which a new tensor ties them.
  void join_helpers() {
    const auto helper = [&](std::size_t unit) {
      const std::string& op = executed_[unit].op;
      return !unchanged(unit) &&
             (only_reshapes(op) || (seeds_[unit].empty() && op != "Transpose" && op != "Cast"));
    };
    std::vector<bool> joined(executed_.size());
    for (std::size_t unit = 0; unit < executed_.size(); ++unit) {
      for (std::string name : executed_[unit].inputs) {
        for (int step = 0; step < 2 && !tensor_of(name, exact) && converted_from_.contains(name);
             ++step)
          name = converted_from_[name];
        const auto found = producer_.find(name);
        if (name.empty() || found == producer_.end() || tensor_of(name, exact)) continue;
        const std::size_t source = found->second;
        if (naming_.conversion(executed_[unit]).has_value() ||
            naming_.conversion(executed_[source]).has_value())
          continue;
        const std::size_t attached = helper(source) && !joined[source] ? source : unit;
        if (!helper(attached) || joined[attached]) continue;
        joined[attached] = true;
        unite(unit, static_cast<int>(source));
      }
    }
  }

  /// Searches from `start` towards the inputs for the nearest Transpose of the file that did not
  /// run in its own place, and that the runtime can have pushed down to `start`.
  [[nodiscard]] NodeId moved_transpose(NodeId start, const std::set<NodeId>& adopted) const {
    constexpr int most_nodes = 64;
    std::deque<NodeId> pending{start};
    for (int seen = 0; seen < most_nodes && !pending.empty(); ++seen, pending.pop_front()) {
      const NodeId id = pending.front();
      if (!graph_.nodes.holds(id)) continue;
      const Node& node = graph_.nodes[id];
      if (node.op == "Transpose" && (owner_[id] == nobody || adopted.contains(id))) return id;
      if (node.op == "Transpose" || node.kind() <= Kind::recurrent) continue;
      for (const TensorId input : node.inputs) {
        if (graph_.tensors[input].varies) pending.push_back(graph_.tensors[input].producer);
      }
    }
    return {};
  }

  /// The runtime pushes a file's Transpose down through other nodes, under a new name, or has a
  /// change of layout do its work. That time belongs to the file's node, and is no overhead.
  void adopt_transposes() {
    const auto consumers = graph_.consumers();
    const auto free_transpose = [&](NodeId id) {
      return id && graph_.nodes[id].op == "Transpose" && owner_[id] == nobody;
    };
    std::set<NodeId> adopted;
    for (std::size_t unit = 0; unit < executed_.size(); ++unit) {
      const NodeOutline& node = executed_[unit];
      if (!seeds_[unit].empty() || node.inputs.empty() || node.outputs.empty()) continue;
      const TensorId input = tensor_of(node.inputs[0], exact);
      const TensorId output = tensor_of(node.outputs[0], exact);
      const NodeId producer = output ? graph_.tensors[output].producer : NodeId();
      NodeId found;
      if (node.op == "ReorderOutput" && free_transpose(producer)) found = producer;
      if ((node.op == "ReorderInput" || node.op == "Transpose") && input) {
        const auto reader = std::ranges::find_if(consumers[input], free_transpose);
        if (reader != consumers[input].end()) found = *reader;
      }
      // A tensor that the Transpose was pushed past is named after the node that makes it.
      if (node.op == "Transpose" && !found)
        found =
            moved_transpose(producer ? producer : naming_.node(node.inputs[0], derived), adopted);
      if (!found) continue;
      if (owner_[found] == nobody) owner_[found] = static_cast<int>(unit);
      unite(unit, owner_[found]);
      adopted.insert(found);
    }
  }

  void claim_backward(std::size_t unit, NodeId from) {
    std::vector<NodeId> pending{from};
    while (!pending.empty()) {
      const Node& node = graph_.nodes[pending.back()];
      pending.pop_back();
      for (const TensorId input : node.inputs) {
        const Tensor& tensor = graph_.tensors[input];
        if (survives_[input] || !tensor.varies || !tensor.producer ||
            owner_[tensor.producer] != nobody)
          continue;
        owner_[tensor.producer] = static_cast<int>(unit);
        pending.push_back(tensor.producer);
      }
    }
  }

  /// A blocked convolution is named after its last fused activation: walk back to the convolution.
  void claim_chain(std::size_t unit, NodeId from) {
    if (executed_[unit].op != "Conv") return;
    std::vector<NodeId> chain;
    for (NodeId at = from; graph_.nodes[at].kind() != Kind::convolution;) {
      const Node& node = graph_.nodes[at];
      if (node.inputs.empty() ||
          (node.kind() != Kind::elementwise && node.kind() != Kind::norm && node.op != "Transpose"))
        return;
      at = graph_.tensors[node.inputs[0]].producer;
      if (at && graph_.nodes[at].op == "Transpose") continue;  // It was moved out of the way.
      if (!at || owner_[at] != nobody) return;
      chain.push_back(at);
    }
    for (const NodeId node : chain) owner_[node] = static_cast<int>(unit);
  }

  /// A node that is still unclaimed was fused into whichever of its sources ran last.
  void claim_rest() {
    for (const NodeId id : graph_.nodes.ids()) {
      const Node& node = graph_.nodes[id];
      if (owner_[id] != nobody || !writes_memory(node.kind()) || node.kind() == Kind::movement)
        continue;
      for (const TensorId input : node.inputs) {
        const Tensor& tensor = graph_.tensors[input];
        if (tensor.varies && tensor.producer)
          owner_[id] = std::max(owner_[id], owner_[tensor.producer]);
      }
    }
  }

  std::vector<TimedGroup> groups() {
    std::vector<TimedGroup> result(executed_.size());
    for (int unit = 0; std::cmp_less(unit, executed_.size()); ++unit)
      result[static_cast<std::size_t>(leader(unit))].units.push_back(unit);
    for (const NodeId id : graph_.nodes.ids()) {
      if (owner_[id] != nobody)
        result[static_cast<std::size_t>(leader(owner_[id]))].members.push_back(id);
    }
    std::erase_if(result, [](const TimedGroup& group) { return group.units.empty(); });
    for (TimedGroup& group : result) {
      for (const std::int32_t unit : group.units) {
        const NodeOutline& node = executed_[static_cast<std::size_t>(unit)];
        if (!node.op.empty())
          group.operators.push_back(node.domain.empty() ? node.op : node.domain + "." + node.op);
      }
      if (!group.members.empty()) continue;
      const NodeOutline& first = executed_[static_cast<std::size_t>(group.units[0])];
      group.overhead = naming_.conversion(first);
      if (first.op == "Transpose" || only_reshapes(first.op)) group.overhead = TimeKind::layout;
      if (first.op == "Cast") group.overhead = TimeKind::cast;
    }
    return result;
  }

  const Graph& graph_;
  const NodeNaming& naming_;
  const std::vector<NodeOutline>& executed_;
  IdVector<NodeId, int> owner_;
  IdVector<TensorId, bool> survives_;
  std::unordered_map<std::string, std::size_t> producer_;
  std::unordered_map<std::string, std::string> converted_from_;
  std::vector<int> leader_;
  std::vector<std::vector<NodeId>> seeds_;
  std::vector<bool> blocked_;
};

}  // namespace

std::vector<TimedGroup> map_fused(const Graph& graph, const std::vector<NodeOutline>& executed,
                                  const NodeNaming& naming) {
  return FusionMapper(graph, executed, naming).map();
}

std::vector<TimedGroup> map_directly(const Graph& graph) {
  std::vector<TimedGroup> groups;
  for (const NodeId id : graph.nodes.ids())
    groups.push_back({.members = {id}, .units = {id.value}});
  return groups;
}

std::string main_operator(const std::vector<std::string>& operators) {
  std::string found;
  for (const std::string& each : operators) {
    const std::string op = each.substr(each.rfind('.') + 1);
    if (one_of(op, "Reshape Squeeze Unsqueeze Transpose Cast ReorderInput ReorderOutput")) continue;
    if (!found.empty() && found != op) return "";  // Several operators did the work.
    found = op;
  }
  return found;
}

}  // namespace layerheat
