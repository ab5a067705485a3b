#include "core/insight/layout/outline.h"

#include <algorithm>
#include <format>

#include "core/base/text.h"
#include "core/insight/layout/blocks.h"
#include "core/insight/layout/light.h"
#include "core/insight/layout/pieces.h"
#include "core/insight/layout/stacks.h"
#include "core/insight/layout/together.h"
#include "core/model/graph/names.h"
#include "core/model/graph/patterns.h"

namespace layerheat {
namespace {

using Type = Item::Type;

// From this many readers on, a tensor gets few edges: long edges are what makes dot slow.
constexpr std::size_t hub_readers = 8;
constexpr std::size_t hub_edges = 2;
constexpr std::size_t fewest_grouped = 3;  // The fewest inputs or outputs that share one box.

/// A node is drawn if data flows through it, or if it is a product or a result in its own right.
IdVector<NodeId, bool> drawn_nodes(const Graph& graph) {
  IdVector<NodeId, bool> drawn(graph.nodes.size());
  for (const NodeId id : graph.nodes.ids()) {
    const Node& node = graph.nodes[id];
    if (node.kind() == Kind::shape || node.kind() == Kind::constant || node.forward) continue;
    drawn[id] =
        node.kind() <= Kind::recurrent || std::ranges::any_of(node.inputs, [&](TensorId input) {
          const Tensor& tensor = graph.tensors[input];
          return tensor.role == Role::input || (tensor.producer && drawn[tensor.producer]);
        });
  }
  for (const TensorId output : graph.outputs) {
    if (const NodeId producer = graph.tensors[output].producer) drawn[producer] = true;
  }
  if (std::ranges::count(drawn, true) == 0) drawn.assign(drawn.size(), true);
  return drawn;
}

std::string relative_path(const Graph& graph, GroupId group, GroupId outer) {
  const std::string& path = graph.groups[group].path;
  return group == outer
             ? ""
             : path.substr(std::min(path.size(),
                                    outer == root_group ? 0 : graph.groups[outer].path.size() + 1));
}

/// Returns a module's path relative to `outer`, or to an ancestor if the path would be a bare
/// index.
std::string short_name(const Graph& graph, GroupId group, GroupId outer) {
  std::string name = relative_path(graph, group, outer);
  if (name.empty() || name.find_first_not_of("0123456789.") != std::string::npos) return name;
  return outer == root_group ? "[" + name + "]"
                             : short_name(graph, group, graph.groups[outer].parent);
}

/// Returns a convolution's kernel and stride, as in " 7×7 /2", or else an empty text.
std::string kernel_text(const Graph& graph, const Node& node) {
  if (node.kind() != Kind::convolution || node.pass != Pass::forward) return "";
  const Geometry& geometry = node.operation.geometry;
  const std::size_t axes = geometry.extent.size();
  for (const TensorId id : node.inputs | std::views::drop(1)) {
    const Shape shape = graph.tensors[id].type.shape.value_or(Shape());
    if (axes == 0 || geometry.stride.size() != axes || shape.size() != axes + 2) continue;
    const Shape kernel(shape.begin() + 2, shape.end());
    // The weight of a layout with its channels last ends in other sizes.
    for (const auto [size, extent, stride] :
         std::views::zip(kernel, geometry.extent, geometry.stride)) {
      if (size < 1 ||
          (stride >= 1 && static_cast<double>(size) > extent && !node.op.contains("ranspose")))
        return "";
    }
    const bool is_strided =
        geometry.stride[0] > 1 &&
        std::ranges::count(geometry.stride, geometry.stride[0]) == std::ssize(geometry.stride);
    return ' ' + shape_text(kernel, "×") +
           (is_strided ? std::format(" /{}", geometry.stride[0]) : "");
  }
  return "";
}

class Outliner {
 public:
  Outliner(const Graph& graph, bool folding)
      : graph_(graph),
        drawn_(folding && !graph.unlinked ? drawn_nodes(graph)
                                          : IdVector<NodeId, bool>(graph.nodes.size(), true)),
        folding_(folding),
        source_(graph.tensors.size()),
        place_(graph.nodes.size()) {
    outline_.items.reserve(graph.nodes.size() * 5 / 4);
    outline_.item_of.resize(graph.nodes.size());
    outline_.items.add({.type = Type::piece, .group = root_group});
  }

  Outline make() && {
    std::vector<TensorId> inputs;
    for (const ModelInput& input : graph_.inputs) {
      if (input.tensor) inputs.push_back(input.tensor);
    }
    for (const std::vector<TensorId>& alike : grouped_by_name(inputs)) {
      const ItemId item = add_terminal(Type::input, alike);
      for (const TensorId tensor : alike) source_[tensor] = item;
    }
    std::vector<NodeId> order;
    std::ranges::copy_if(graph_.nodes.ids(), std::back_inserter(order),
                         [&](NodeId id) -> bool { return drawn_[id]; });
    nest(order, root_item, root_group);
    number_turns();
    fold();
    if (graph_.unlinked) {
      chain(order);
    } else {
      link(order);
    }
    find_blocks(graph_, outline_);
    gather_light_nodes(outline_);
    make_stacks(graph_, outline_);
    cut_long_groups(outline_);
    survey();
    pair_stacks(outline_);
    route();
    return std::move(outline_);
  }

 private:
  ItemId add(ItemId parent, Item item) {
    item.parent = parent;

    const ItemId id = outline_.items.add(std::move(item));
    outline_.items[parent].children.push_back(id);
    return id;
  }

  void number_turns() {
    IdVector<GroupId, int> boxes(graph_.groups.size());
    for (Item& item : outline_.items)
      item.turn = item.type == Type::module ? ++boxes[item.group] : 0;
    for (Item& item : outline_.items) {
      item.turns = item.turn > 0 && boxes[item.group] > 1 ? boxes[item.group] : 0;
      item.turn = std::min(item.turn, item.turns);
    }
  }

  void survey() {
    auto& items = outline_.items;
    std::vector<ItemId>& order = outline_.outside_in = {root_item};
    for (std::size_t at = 0; at < order.size(); ++at) {
      const Item& item = items[order[at]];
      const bool is_level = item.type == Type::module && item.form <= Item::Form::found;
      for (const ItemId child : item.children)
        items[order.emplace_back(child)].depth = item.depth + (is_level ? 1 : 0);
    }
    IdVector<ItemId, int> products(items.size());
    for (const ItemId id : order | std::views::reverse) {
      Item& item = items[id];
      if (item.node) {
        item.operators = 1;
        products[id] = graph_.nodes[item.node].kind() <= Kind::recurrent ? 1 : 0;
      }
      const auto is_part = [&](ItemId child) {
        return items[child].node || items[child].form == Item::Form::light;
      };
      item.layer = item.node || (item.type == Type::module && item.form <= Item::Form::found &&
                                 products[id] <= 1 && std::ranges::all_of(item.children, is_part));
      if (!item.parent) continue;
      items[item.parent].operators += item.operators;
      products[item.parent] += products[id];
    }
  }

  void route() {
    outline_.wires.resize(outline_.items.size());
    const auto add_wire = [&](ItemId inside, Wire wire) {
      auto& wires = outline_.wires[outline_.items[inside].parent];
      // Links are sorted by tensor, so a duplicate wire is among the last.
      const auto same_tensor = [&](const Wire& each) { return each.tensor == wire.tensor; };
      if (!std::ranges::contains(wires | std::views::reverse | std::views::take_while(same_tensor),
                                 wire))
        wires.push_back(wire);
    };
    for (const Link& link : outline_.links) {
      const auto [from, to] = siblings_above(outline_, link.from, link.to);
      add_wire(from, {from, to, link.tensor});
      for (ItemId at = link.from; at != from; at = outline_.items[at].parent)
        add_wire(at, {at, {}, link.tensor});
      for (ItemId at = link.to; at != to; at = outline_.items[at].parent)
        add_wire(at, {{}, at, link.tensor});
    }
  }

  /// Groups tensors of one type whose names differ only in numbers, such as the tensors of a cache.
  [[nodiscard]] std::vector<std::vector<TensorId>> grouped_by_name(
      const std::vector<TensorId>& tensors) const {
    const auto key_of = [&](TensorId id) {
      return without_numbers(graph_.tensors[id].name) + ' ' + graph_.tensors[id].type.text();
    };
    std::map<std::string, std::vector<TensorId>> alike;
    for (const TensorId id : tensors) alike[key_of(id)].push_back(id);
    std::vector<std::vector<TensorId>> groups;
    for (const TensorId id : tensors) {
      const std::vector<TensorId>& own = alike[key_of(id)];
      if (own.size() < fewest_grouped) {
        groups.push_back({id});
      } else if (own[0] == id) {
        groups.push_back(own);
      }
    }
    return groups;
  }

  ItemId add_terminal(Type type, const std::vector<TensorId>& alike) {
    const Tensor& tensor = graph_.tensors[alike[0]];
    const bool made_up =
        tensor.producer && tensor.name.starts_with(graph_.nodes[tensor.producer].name + ":");
    std::vector<std::string_view> names;
    names.reserve(alike.size());
    for (const TensorId id : alike) names.emplace_back(graph_.tensors[id].name);
    const ItemId item =
        add(root_item, {.type = type,
                        .title = type == Type::output && made_up ? "output" : common_pattern(names),
                        .subtitle = tensor.type.text("×"),
                        .twins = static_cast<int>(alike.size()),
                        .tensor = alike[0]});
    for (const TensorId id : alike) outline_.terminal_of.try_emplace(id, item);
    return item;
  }

  /// The module directly inside `outer` that holds the node; `outer` itself if none does.
  [[nodiscard]] GroupId step_towards(NodeId node, GroupId outer) const {
    GroupId group = graph_.nodes[node].group;
    while (group != outer && graph_.groups[group].parent != outer)
      group = graph_.groups[group].parent;
    return group;
  }

  /// Reorders `nodes`, which lie inside `outer`, so that a module that the exporter has interleaved
  /// with others is contiguous. Returns the length of each contiguous run.
  std::vector<std::size_t> sort_into_pieces(std::span<NodeId> nodes, GroupId outer) {
    Places unit_of;
    std::map<GroupId, std::size_t> first_places;
    std::vector<std::size_t> lengths;
    bool interleaved = false;
    for (std::size_t place = 0; place < nodes.size(); ++place) {
      const GroupId group = step_towards(nodes[place], outer);
      std::size_t unit =
          group == outer ? place : first_places.try_emplace(group, place).first->second;
      // Repeated calls of a shared activation module stay apart.
      if (unit + 1 < place && unit_of[unit + 1] != unit && unit_of.back() != unit &&
          graph_.nodes[nodes[place]].group == group &&
          graph_.nodes[nodes[unit]].op == graph_.nodes[nodes[place]].op)
        unit = first_places[group] = place;
      const bool goes_on = place > 0 && unit == unit_of.back();
      interleaved = interleaved || (!goes_on && unit != place);
      if (!goes_on) lengths.push_back(0);
      ++lengths.back();
      unit_of.push_back(unit);
      place_[nodes[place]] = place;
    }
    if (!interleaved) return lengths;

    const std::vector<NodeId> before(std::from_range, nodes);
    std::vector<std::pair<std::size_t, std::size_t>> edges;
    for (const NodeId id : before) {
      for (const TensorId input : graph_.nodes[id].inputs) {
        const NodeId from = graph_.tensors[input].producer;
        if (from && place_[from] < before.size() && before[place_[from]] == from)
          edges.emplace_back(place_[from], place_[id]);
      }
    }
    lengths.clear();
    for (std::size_t at = 0; const Places& piece : keep_together(unit_of, edges)) {
      lengths.push_back(piece.size());
      for (const std::size_t place : piece) nodes[at++] = before[place];
    }
    return lengths;
  }

  /// Adds items for `nodes`, which all lie inside `outer`. A module with only one node is drawn as
  /// that node, and a module with only one submodule as that submodule.
  void nest(std::span<NodeId> nodes, ItemId parent, GroupId outer) {
    for (const std::size_t length : sort_into_pieces(nodes, outer)) {
      const std::span run = nodes.first(length);
      nodes = nodes.subspan(length);
      GroupId group = step_towards(run.front(), outer);
      if (run.size() == 1) {
        add_node(run.front(), parent, outer);
        continue;
      }
      for (GroupId inner = step_towards(run.front(), group);
           inner != group &&
           std::ranges::all_of(run, [&](NodeId id) { return step_towards(id, group) == inner; });
           inner = step_towards(run.front(), group)) {
        group = inner;
      }
      const std::string title = short_name(graph_, group, outer);
      nest(run,
           add(parent, {.type = Type::module,
                        .title = title,
                        .subtitle = graph_.groups[group].type,
                        .group = group}),
           group);
    }
  }

  void add_node(NodeId id, ItemId parent, GroupId outer) {
    const Node& node = graph_.nodes[id];
    std::string op = bare_operator(node.op);
    if (!op.starts_with("__")) op = op.substr(op.starts_with('_') ? 1 : 0);
    const bool light = folding_ && is_light(graph_, node);
    const OperatorFamily family =
        node.kind() == Kind::elementwise ? family_of(node.op) : OperatorFamily::other;
    const bool quantizes =
        family == OperatorFamily::quantize || family == OperatorFamily::dequantize;
    const ItemId item = add(parent, {.light = light,
                                     .small = light || (folding_ && quantizes),
                                     .title = op,
                                     .kernel = kernel_text(graph_, node),
                                     .subtitle = short_name(graph_, node.group, outer),
                                     .node = id,
                                     .group = node.group});
    outline_.item_of[id] = item;
    for (const TensorId output : node.outputs) source_[output] = item;
  }

  /// Folds each undrawn node into its first reader, or else into the drawn node before it. Backward
  /// nodes are folded into their forward node.
  void fold() {
    auto& item_of = outline_.item_of;
    for (const NodeId id : graph_.nodes.ids() | std::views::reverse) {
      for (const TensorId input : graph_.nodes[id].inputs) {
        const NodeId producer = graph_.tensors[input].producer;
        if (producer && !drawn_[producer] && item_of[id]) item_of[producer] = item_of[id];
      }
    }
    const auto first =
        std::ranges::find_if(item_of, [](ItemId id) { return static_cast<bool>(id); });
    ItemId last = first == item_of.end() ? ItemId() : *first;
    for (const NodeId id : graph_.nodes.ids()) {
      if (const NodeId forward = graph_.nodes[id].forward; forward && !drawn_[id])
        item_of[id] = item_of[forward];
      if (!item_of[id]) item_of[id] = last;
      if (drawn_[id]) last = item_of[id];
      if (!drawn_[id]) outline_.items[item_of[id]].folded.push_back(id);
    }
  }

  /// A trace has no edges, so each node is linked to the next to keep them in order.
  void chain(const std::vector<NodeId>& order) {
    for (const auto [from, to] : order | std::views::pairwise) {
      if (const auto& outputs = graph_.nodes[from].outputs; !outputs.empty())
        outline_.links.push_back({outline_.item_of[from], outline_.item_of[to], outputs[0]});
    }
  }

  /// Links producers to readers. If a tensor has many readers, or a group of outputs has many
  /// writers, only the first few get edges.
  void link(const std::vector<NodeId>& order) {
    struct Reading {
      TensorId edge;  ///< For a group of inputs, this is the group's first tensor.
      TensorId tensor;
      ItemId reader;
    };
    std::vector<Reading> readings;
    for (const NodeId id : order) {
      for (const TensorId input : graph_.nodes[id].inputs) {
        if (!source_[input]) continue;
        const bool is_input = graph_.tensors[input].role == Role::input;
        readings.push_back({is_input ? outline_.items[source_[input]].tensor : input, input,
                            outline_.item_of[id]});
      }
    }
    std::ranges::stable_sort(readings, {}, &Reading::edge);
    const auto same_edge = [](const Reading& a, const Reading& b) { return a.edge == b.edge; };
    const auto repeats = std::ranges::unique(readings, [&](const Reading& a, const Reading& b) {
      return same_edge(a, b) && a.reader == b.reader;
    });
    readings.erase(repeats.begin(), repeats.end());
    outline_.links.reserve(readings.size());
    for (const auto all : readings | std::views::chunk_by(same_edge)) {
      for (std::size_t index = 0; const Reading& each : all) {
        if (all.size() >= hub_readers && index++ >= hub_edges) {
          outline_.items[each.reader].badges.push_back(each.tensor);
        } else {
          outline_.links.push_back({source_[each.tensor], each.reader, each.edge});
        }
      }
    }
    for (const std::vector<TensorId>& alike : grouped_by_name(graph_.outputs)) {
      const ItemId item = add_terminal(Type::output, alike);
      for (std::size_t index = 0; const TensorId output : alike) {
        const ItemId writer = source_[output];
        if (writer && outline_.items[writer].node && alike.size() >= hub_readers &&
            index++ >= hub_edges) {
          outline_.items[writer].badges.push_back(output);
        } else if (writer) {
          outline_.links.push_back({writer, item, alike.size() >= hub_readers ? alike[0] : output});
        }
      }
    }
  }

  const Graph& graph_;
  IdVector<NodeId, bool> drawn_;
  bool folding_;
  IdVector<TensorId, ItemId> source_;
  IdVector<NodeId, std::size_t> place_;  ///< Each node's index among those being sorted.
  Outline outline_;
};

}  // namespace

std::vector<NodeId> Outline::nodes_in(ItemId id) const {
  std::vector<NodeId> nodes;
  for (std::vector pending{id}; !pending.empty();) {
    const Item& item = items[pending.back()];
    pending.pop_back();
    if (item.node) nodes.push_back(item.node);
    nodes.insert(nodes.end(), item.folded.begin(), item.folded.end());
    pending.insert(pending.end(), item.children.rbegin(), item.children.rend());
  }
  return nodes;
}

ItemId Outline::module_around(ItemId id) const {
  id = items[id].parent;
  while (id != root_item && items[id].type == Type::piece) id = items[id].parent;
  return id;
}

std::vector<ItemId> Outline::members_of(ItemId id) const {
  std::vector<ItemId> members;
  for (const ItemId child : items[id].children) {
    if (items[child].type == Type::piece) {
      members.append_range(members_of(child));
    } else {
      members.push_back(child);
    }
  }
  return members;
}

OpenSet Outline::open_to(int depth) const {
  OpenSet open;
  for (const ItemId id : items.ids()) {
    const int reach = items[id].form == Item::Form::stack ? 1 : 0;
    if (items[id].type == Type::module && items[id].depth - reach < depth)
      open.insert(open.end(), id);
  }
  return open;
}

ItemId Outline::wrap(std::span<const ItemId> members, Item module) {
  module.type = Type::module;
  module.parent = items[members[0]].parent;
  module.group = items[module.parent].group;
  module.children.assign_range(members);
  const ItemId id = items.add(std::move(module));
  for (const ItemId member : members) items[member].parent = id;
  return id;
}

Outline make_outline(const Graph& graph, bool fold) { return Outliner(graph, fold).make(); }

}  // namespace layerheat
