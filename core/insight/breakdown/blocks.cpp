#include "core/insight/breakdown/blocks.h"

#include <algorithm>
#include <map>

#include "core/model/graph/names.h"
#include "core/model/graph/patterns.h"

namespace layerheat {
namespace {

std::string_view own_name(const std::string& path) {
  return std::string_view(path).substr(path.rfind('.') + 1);
}

/// `place(node)` is called for each node, perhaps twice.
void visit_in_order(const Graph& graph, bool by_flow, const std::function<void(NodeId)>& place) {
  for (const NodeId id : graph.nodes.ids()) {
    const std::vector<TensorId>& outputs = graph.nodes[id].outputs;
    if (by_flow && !outputs.empty() && graph.tensors[outputs[0]].varies) place(id);
  }
  std::ranges::for_each(graph.nodes.ids(), place);
}

}  // namespace

IdVector<GroupId, std::vector<GroupId>> modules_in_order(const Graph& graph, bool by_flow) {
  IdVector<GroupId, std::vector<GroupId>> children(graph.groups.size());
  IdVector<GroupId, bool> seen(graph.groups.size());
  visit_in_order(graph, by_flow, [&](NodeId node) {
    for (GroupId id = graph.nodes[node].group; id != root_group && !seen[id];
         id = graph.groups[id].parent) {
      seen[id] = true;
      children[graph.groups[id].parent].push_back(id);
    }
  });
  return children;
}

Blocks::Blocks(const Analysis& analysis, const Outline& outline)
    : named_(analysis.graph.groups.size()) {
  const Graph& graph = analysis.graph;
  modules_.reserve(named_);
  for (const Group& group : graph.groups)
    modules_.push_back({group.path, group.type, group.parent});
  module_of_.assign_range(graph.nodes | std::views::transform(&Node::group));
  add_found(graph, outline);
  for (const NodeId id : graph.nodes.ids()) modules_[module_of_[id]].nodes.push_back(id);
  IdVector<GroupId, bool> seen(modules_.size());
  visit_in_order(graph, true, [&](NodeId node) {
    for (GroupId id = module_of_[node]; id != root_group && !seen[id]; id = modules_[id].parent) {
      seen[id] = true;
      modules_[modules_[id].parent].children.push_back(id);
    }
  });
  add_block({root_group}, analysis.counts);
}

void Blocks::add_found(const Graph& graph, const Outline& outline) {
  IdVector<ItemId, GroupId> inside(outline.items.size());
  IdVector<ItemId, GroupId> named_around(outline.items.size());
  for (const ItemId id : outline.outside_in | std::views::drop(1)) {
    const Item& item = outline.items[id];
    inside[id] = inside[item.parent];
    named_around[id] = named_around[item.parent];
    if (item.form != Item::Form::found) continue;
    const GroupId parent = inside[id] && named_around[id] == item.group ? inside[id] : item.group;
    const std::string& path = modules_[parent].path;
    const bool is_half = !item.title.starts_with("block");
    inside[id] = modules_.add(
        {path + (path.empty() ? "" : ".") + item.title,
         is_half ? item.title.substr(0, item.title.find_first_of("0123456789")) : "", parent});
    named_around[id] = item.group;
  }
  for (const NodeId id : outline.item_of.ids()) {
    const ItemId item = outline.item_of[id];
    if (inside[item] && graph.nodes[id].group == named_around[item]) module_of_[id] = inside[item];
  }
}

/// Numbered siblings form a list if their names are bare numbers, if there are many, or if their
/// counts are equal. So fc1 and fc2 stay apart, and so do the four stages of a ResNet.
void Blocks::add_block(std::vector<GroupId> modules, const Counts& counts) {
  constexpr std::size_t many = 5;
  std::map<std::string, std::size_t> places;
  std::vector<std::vector<GroupId>> inner;
  for (const GroupId parent : modules) {
    modules_[parent].block = BlockId(members_.size());
    std::map<std::string, std::vector<GroupId>> alike;
    for (const GroupId id : modules_[parent].children) {
      if (!is_found(id)) alike[without_numbers(own_name(modules_[id].path))].push_back(id);
    }
    const auto is_list = [&](const std::string& stem) {
      const std::vector<GroupId>& all = alike[stem];
      const auto like_first = [&](GroupId id) {
        return !modules_[id].children.empty() &&
               counts.groups[id].macs.value == counts.groups[all[0]].macs.value &&
               counts.groups[id].params.value == counts.groups[all[0]].params.value;
      };
      return stem == "*" || all.size() >= many ||
             (all.size() > 1 && std::ranges::all_of(all, like_first));
    };
    for (const GroupId id : modules_[parent].children) {
      const std::string& path = modules_[id].path;
      std::string key(own_name(path));
      if (is_found(id)) {  // block2.0 and block2.1 get the same key.
        key = path.substr(modules_[parent].path.size());
        key = ' ' + key.substr(0, key.find('.', 1));
      } else if (std::string stem = without_numbers(key); stem != key && is_list(stem)) {
        key = std::move(stem);
      }
      const auto [place, is_new] = places.try_emplace(std::move(key), inner.size());
      if (is_new) inner.emplace_back();
      inner[place->second].push_back(id);
    }
  }
  members_.push_back(std::move(modules));
  for (std::vector<GroupId>& each : inner) add_block(std::move(each), counts);
}

std::string Blocks::name_of(std::span<const GroupId> modules) const {
  return common_pattern(
      {std::from_range, modules | std::views::transform([&](GroupId id) -> std::string_view {
                          return modules_[id].path;
                        })});
}

std::string Blocks::type_of(std::span<const GroupId> modules) const {
  const std::string& first = modules_[modules[0]].type;
  return std::ranges::all_of(modules, [&](GroupId id) { return modules_[id].type == first; })
             ? first
             : "";
}

std::vector<NodeId> Blocks::nodes_in(std::span<const GroupId> modules) const {
  std::vector<NodeId> nodes;
  for (std::vector pending(std::from_range, modules | std::views::reverse); !pending.empty();) {
    const Module& module = modules_[pending.back()];
    pending.pop_back();
    nodes.append_range(module.nodes);
    pending.append_range(module.children | std::views::reverse);
  }
  return nodes;
}

bool records_classes(const Graph& graph) {
  return std::ranges::any_of(graph.groups | std::views::drop(1),
                             [](const Group& group) { return !group.type.empty(); });
}

std::vector<LayerType> layer_types(const Analysis& analysis, const Blocks& blocks) {
  const Graph& graph = analysis.graph;
  std::map<std::string, LayerType> types;
  const auto operator_of = [&](NodeId id) { return shown_operator(graph.nodes[id].op); };
  if (records_classes(graph)) {
    for (const GroupId id : graph.groups.ids() | std::views::drop(1)) {
      if (blocks.modules()[id].block && !graph.groups[id].type.empty())
        types[graph.groups[id].type].modules.push_back(id);
    }
    for (const NodeId id : graph.nodes.ids()) {
      for (GroupId at = graph.nodes[id].group; at != root_group; at = graph.groups[at].parent) {
        if (graph.groups[at].type.empty()) continue;
        std::vector<NodeId>& nodes = types[graph.groups[at].type].nodes;
        if (nodes.empty() || nodes.back() != id) nodes.push_back(id);
      }
    }
  } else {
    for (const GroupId id : blocks.modules().ids()) {
      const Blocks::Module& module = blocks.modules()[id];
      const auto multiplies = [&](NodeId node) {
        return analysis.counts.nodes[node].macs.value > 0;
      };
      if (id != root_group && !blocks.is_found(id) && module.children.empty() &&
          !module.nodes.empty() && std::ranges::count_if(module.nodes, multiplies) <= 1) {
        LayerType& type = types[operator_of(std::ranges::max(module.nodes, {}, [&](NodeId node) {
          const Costs& costs = analysis.counts.nodes[node];
          return std::tuple(costs.macs.value, costs.flops.value,
                            graph.nodes[node].kind() < Kind::shape);
        }))];
        type.modules.push_back(id);
        type.nodes.append_range(module.nodes);
        continue;
      }
      for (const NodeId node : module.nodes) {
        ++types[operator_of(node)].count;
        types[operator_of(node)].nodes.push_back(node);
      }
    }
  }
  std::vector<LayerType> list;
  for (auto& [name, type] : types) {
    type.name = name;
    type.count += std::ssize(type.modules);
    list.push_back(std::move(type));
  }
  return list;
}

std::vector<SlowTwin> slow_twins(const std::vector<double>& times_us, double whole_us) {
  std::vector<SlowTwin> slow;
  const double usual = spread_of(times_us).median;
  for (std::size_t index = 0; index < times_us.size() && times_us.size() >= 3 && usual > 0;
       ++index) {
    if (times_us[index] >= 1.5 * usual && times_us[index] - usual >= whole_us / 100)
      slow.push_back({index, times_us[index] / usual});
  }
  std::ranges::sort(slow, std::greater{}, &SlowTwin::ratio);
  return slow;
}

std::optional<SlowTwin> slowest_twin(View view, const Blocks& blocks,
                                     std::span<const GroupId> modules) {
  if (!view.timings || view.timings->busy() || modules.size() < 3) return std::nullopt;
  struct Twins {
    std::vector<std::size_t> places;
    std::vector<double> times_us;
  };
  std::map<std::array<std::int64_t, 3>, Twins> by_work;
  for (std::size_t place = 0; place < modules.size(); ++place) {
    Costs costs;
    double time_us = 0;
    for (const NodeId id : blocks.nodes_in(modules.subspan(place, 1))) {
      costs += view->counts.nodes[id];
      time_us += view.timings->nodes[id].latency.value_or(Spread{}).median;
    }
    if (!costs.exact()) continue;
    Twins& twins = by_work[{costs.macs.value, costs.params.value,
                            costs.macs.value > 0 ? 0 : costs.activations.value}];
    twins.places.push_back(place);
    twins.times_us.push_back(time_us);
  }
  std::optional<SlowTwin> slowest;
  for (const Twins& twins : by_work | std::views::values) {
    const std::vector<SlowTwin> slow = slow_twins(twins.times_us, view.timings->nodes_us);
    if (!slow.empty() && slow[0].ratio > slowest.value_or(SlowTwin{}).ratio)
      slowest = {twins.places[slow[0].index], slow[0].ratio};
  }
  return slowest;
}

}  // namespace layerheat
