#include "core/insight/breakdown/blocks.h"

#include <algorithm>
#include <format>
#include <map>
#include <set>

#include "core/base/text.h"
#include "core/model/graph/names.h"
#include "core/model/graph/patterns.h"

namespace layerheat {
namespace {

/// Returns "[3-60]" for consecutive numbers, and otherwise a list such as "[0,2,5,…]".
std::string number_list(const std::set<std::int64_t>& numbers) {
  constexpr std::size_t most_listed = 4;
  if (numbers.size() > 2 && *numbers.rbegin() - *numbers.begin() + 1 == std::ssize(numbers))
    return std::format("[{}-{}]", *numbers.begin(), *numbers.rbegin());
  std::vector<std::string> texts;
  for (const std::int64_t number : numbers | std::views::take(most_listed))
    texts.push_back(std::to_string(number));
  if (numbers.size() > most_listed) texts.back() = "…";
  return '[' + join(texts, ",") + ']';
}

/// The boxes of the found modules, and where the file's modules lie among them.
struct FoundBoxes {
  struct Box {
    GroupId context;  ///< The file's module in which the box was found.
    GroupId outer;    ///< The found module around this one.
  };
  std::map<GroupId, Box> boxes;
  IdVector<ItemId, GroupId> around;  ///< The innermost found module around each item.
  /// For each of the file's modules: the innermost found module around all of it, if there is one.
  IdVector<GroupId, std::optional<GroupId>> home;
  IdVector<GroupId, bool> spread;  ///< True if the module's nodes have different homes.

  void note(const Graph& graph, NodeId node, GroupId box) {
    for (GroupId id = graph.nodes[node].group; id != root_group; id = graph.groups[id].parent) {
      while (box && boxes.at(box).context == id) box = boxes.at(box).outer;
      spread[id] = spread[id] || home[id].value_or(box) != box;
      home[id] = box;
    }
  }
};

/// Returns the top-level module that holds over half of the FLOPs, if there is one.
GroupId main_module(const Analysis& analysis) {
  for (const GroupId id : analysis.graph.groups.ids() | std::views::drop(1)) {
    if (analysis.graph.groups[id].parent == root_group &&
        analysis.counts.groups[id].flops.value > analysis.counts.total.flops.value / 2)
      return id;
  }
  return {};
}

/// Marks the modules in which the found blocks are the turns of a loop: one layer is called in
/// several of them. The layers' names then say more than the blocks do.
IdVector<GroupId, bool> find_loops(const Graph& graph, const Outline& outline) {
  IdVector<GroupId, bool> loops(graph.groups.size());
  IdVector<ItemId, ItemId> around(outline.items.size());
  IdVector<GroupId, ItemId> called_in(graph.groups.size());
  for (const ItemId id : outline.outside_in | std::views::drop(1)) {
    const Item& item = outline.items[id];
    const ItemId box = around[id] = item.form == Item::Form::found ? id : around[item.parent];
    if (!item.node || !box) continue;
    const GroupId own = graph.nodes[item.node].group;
    const GroupId context = outline.items[box].group;
    if (own == context || !graph.within(own, context)) continue;
    if (const ItemId before = std::exchange(called_in[own], box); before && before != box)
      loops[context] = true;
  }
  return loops;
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
  add_found(analysis, outline);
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

void Blocks::add_found(const Analysis& analysis, const Outline& outline) {
  const Graph& graph = analysis.graph;
  FoundBoxes found{.around = IdVector<ItemId, GroupId>(outline.items.size())};
  const IdVector<GroupId, bool> loops = find_loops(graph, outline);
  for (const ItemId id : outline.outside_in | std::views::drop(1)) {
    const Item& item = outline.items[id];
    const GroupId outer = found.around[id] = found.around[item.parent];
    if (item.form != Item::Form::found || loops[item.group]) continue;
    const GroupId parent = outer && found.boxes[outer].context == item.group ? outer : item.group;
    const std::string& path = modules_[parent].path;
    const bool is_half = !item.title.starts_with("block");
    found.around[id] = modules_.add(
        {path + (path.empty() ? "" : ".") + item.title,
         is_half ? item.title.substr(0, item.title.find_first_of("0123456789")) : "", parent});
    found.boxes[found.around[id]] = {item.group, outer};
  }
  if (found.boxes.empty()) return;
  found.home.resize(named_);
  found.spread.resize(modules_.size());
  // A module with most of the cost must be named, so it is never dissolved.
  const GroupId main = main_module(analysis);
  const auto box_of = [&](NodeId id) {
    const GroupId box = found.around[outline.item_of[id]];
    return box && main && graph.within(graph.nodes[id].group, main) &&
                   !graph.within(found.boxes[box].context, main)
               ? GroupId()
               : box;
  };
  for (const Item& item : outline.items) {
    if (item.node) found.note(graph, item.node, box_of(item.node));
  }
  const auto kept_around = [&](GroupId id) {
    while (found.spread[id]) id = graph.groups[id].parent;
    return id;
  };
  for (const GroupId id : modules_.ids() | std::views::drop(1)) {
    GroupId& parent = modules_[id].parent;
    const GroupId box = is_found(id) ? GroupId() : found.home[id].value_or(GroupId());
    parent = box && (found.spread[parent] || found.boxes[box].context == parent)
                 ? box
                 : kept_around(parent);
  }
  for (const NodeId id : graph.nodes.ids()) {
    const GroupId own = graph.nodes[id].group;
    const GroupId box = box_of(id);
    module_of_[id] =
        box && (found.spread[own] || found.boxes[box].context == own) ? box : kept_around(own);
  }
}

std::string_view Blocks::own_name(GroupId module) const {
  const std::string_view path = modules_[module].path;
  GroupId parent = modules_[module].parent;
  while (parent != root_group && is_found(parent) && !is_found(module))
    parent = modules_[parent].parent;
  const std::size_t start = modules_[parent].path.size();
  return path.substr(std::min(path.size(), start == 0 ? 0 : start + 1));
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
      if (!is_found(id)) alike[without_numbers(own_name(id))].push_back(id);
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
      std::string key(own_name(id));
      if (is_found(id)) {  // block2.0 and block2.1 get the same key.
        key = ' ' + key.substr(0, key.find('.'));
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
  const auto path_of = [&](GroupId id) -> std::string_view { return modules_[id].path; };
  std::string pattern = common_pattern({std::from_range, modules | std::views::transform(path_of)});
  const std::vector<GroupId>& all = members_[modules_[modules[0]].block];
  if (modules.size() == 1 || modules.size() == all.size()) return pattern;
  const auto numbers_by_star = [&](std::span<const GroupId> some) {
    std::vector<std::set<std::int64_t>> numbers;
    for (const GroupId id : some) {
      const std::vector<std::int64_t> own = numbers_at_stars(path_of(id), pattern);
      numbers.resize(std::max(numbers.size(), own.size()));
      for (auto [set, number] : std::views::zip(numbers, own)) set.insert(number);
    }
    return numbers;
  };
  const auto chosen = numbers_by_star(modules);
  const auto possible = numbers_by_star(all);
  std::string name;
  for (std::size_t star = 0; const char letter : pattern) {
    const bool narrows = letter == '*' && star < chosen.size() && chosen[star] != possible[star];
    name += narrows ? number_list(chosen[star]) : std::string(1, letter);
    star += letter == '*' ? 1 : 0;
  }
  return name;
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
