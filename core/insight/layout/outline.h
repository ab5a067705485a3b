// What is drawn of a graph and how it nests, whichever groups are open.
#pragma once

#include <set>
#include <string>
#include <vector>

#include <map>
#include <span>
#include "core/model/graph/graph.h"

namespace layerheat {

using ItemId = Id<struct ItemTag>;

struct Item {
  enum class Type : std::uint8_t {
    node,
    input,
    output,
    module,  ///< A module, or the part of one that can be closed without making a cycle.
    piece,   ///< A part of a long group. It is laid out on its own, and has no frame.
  };
  /// Where a module comes from.
  enum class Form : std::uint8_t {
    named,
    found,  ///< Inferred from the graph's structure.
    stack,  ///< Holds a run of repeated modules, except the first.
    light,  ///< Holds connected light nodes.
  };
  Type type = Type::node;
  Form form = Form::named;
  /// True if the item only rearranges or converts data, or works on masks and indices.
  bool light = false;
  /// True if the item's box is small: it is light, converts to or from integers, or has its time in
  /// the node that it was fused into.
  bool small = false;
  /// True for a node, or for a module that holds at most one product and its helper nodes.
  bool layer = false;
  std::string title;
  std::string kernel;  ///< Follows the title of a convolution, as in " 7×7 /2".
  std::string subtitle;
  ItemId parent;
  std::vector<ItemId> children;
  int depth = 0;  ///< The number of modules around it.
  NodeId node;
  GroupId group;

  int operators = 0;  ///< The number of drawn nodes inside.
  /// For a module, the number of siblings with the same products, including itself. For a stack,
  /// the number of modules in it. For an input or output, the number of tensors that it stands for.
  int twins = 1;
  int turn = 0;     ///< If a module is drawn as several boxes, this box's number, from 1.
  int turns = 0;    ///< How many such boxes the module has.
  TensorId tensor;  ///< For an input or output, the first tensor that it stands for.
  /// Constants, shape arithmetic and backward work that are drawn as part of this node.
  std::vector<NodeId> folded;
  /// Tensors that the item reads or writes, shown as badges because their edges would crowd the
  /// graph.
  std::vector<TensorId> badges;
};

struct Link {
  ItemId from;
  ItemId to;
  TensorId tensor;
};

/// The part of a link that lies inside one group. A missing end is the group's border.
struct Wire {
  ItemId from;
  ItemId to;
  TensorId tensor;

  friend bool operator==(const Wire&, const Wire&) = default;
};

/// Consecutive modules that differ only in their numbers. While the stack is closed, the first
/// module stands for all.
struct Stack {
  ItemId first;
  ItemId rest;
  /// Pairs of an item inside `rest` and its counterpart inside `first`.
  std::vector<std::pair<ItemId, ItemId>> copies;
};

using OpenSet = std::set<ItemId>;

/// The tree of drawn items, and the links between them. Item 0 is the root.
struct Outline {
  IdVector<ItemId, Item> items;
  std::vector<Link> links;
  IdVector<NodeId, ItemId> item_of;  ///< The item that each node is, or is folded into.
  IdVector<ItemId, std::vector<Wire>> wires;
  std::vector<ItemId> outside_in;          ///< All items, each after its parent.
  std::vector<Stack> stacks;               ///< Outer stacks come first.
  std::map<TensorId, ItemId> terminal_of;  ///< The boxes of the model's inputs and outputs.

  /// Returns the module that holds an item, skipping pieces, or the root if there is none.
  [[nodiscard]] ItemId module_around(ItemId id) const;
  /// Returns an item's children, with each piece replaced by its own children.
  [[nodiscard]] std::vector<ItemId> members_of(ItemId id) const;

  /// Returns the nodes that an item stands for, including folded nodes.
  [[nodiscard]] std::vector<NodeId> nodes_in(ItemId id) const;
  /// Returns the set to open for `depth` levels: the modules that lie less than `depth` deep, and
  /// the stacks directly inside them.
  [[nodiscard]] OpenSet open_to(int depth) const;

  /// Calls `add(first, copy)` for the items of each stack that is `closed`.
  template <class Closed, class Add>
  void sum_stacks(const Closed& closed, const Add& add) const {
    for (const Stack& stack : stacks) {
      if (!closed(stack.rest)) continue;
      for (const auto& [copy, first] : stack.copies) add(first, copy);
    }
  }
  /// Makes a module that holds `members`. The caller adds it to the parent's children.
  ItemId wrap(std::span<const ItemId> members, Item module);
};

constexpr ItemId root_item(0);

/// Without `fold`, constants and shape arithmetic are boxes like any other, and no node is light.
Outline make_outline(const Graph& graph, bool fold = true);

}  // namespace layerheat
