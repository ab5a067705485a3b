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
    module,  ///< As much of a module as can be closed without making a cycle.
    piece,   ///< A part of a long group, laid out on its own but not shown.
  };
  /// Why a module is one.
  enum class Form : std::uint8_t {
    named,
    found,  ///< The file does not name it, and it was found by its structure.
    stack,  ///< All but the first of some modules that repeat.
    light,  ///< Light nodes that hang together.
  };
  Type type = Type::node;
  Form form = Form::named;
  bool light = false;  ///< It only rearranges or converts, or works on masks and indices.
  bool layer = false;  ///< A node, or a module that is one product with its helpers at most.
  std::string title;
  std::string subtitle;
  ItemId parent;
  std::vector<ItemId> children;
  int depth = 0;  ///< The number of modules around it.
  NodeId node;
  GroupId group;

  int operators = 0;  ///< The drawn nodes inside.
  /// Of a module: the siblings with its products, and itself. Of a stack: the modules in it. Of an
  /// input or output: the tensors that it stands for.
  int twins = 1;
  int turn = 0;     ///< From 1, of a module that has several boxes.
  TensorId tensor;  ///< Of an input or output: the first of those.
  /// Constants, shape arithmetic and backward work that are drawn as part of this node.
  std::vector<NodeId> folded;
  /// What it reads or writes with no edge, because the edge would be one of many.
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

/// Modules in a row that differ only in their numbers. While the stack is closed, the first stands
/// for all.
struct Stack {
  ItemId first;
  ItemId rest;
  /// Items in the rest, each with the one that plays its part in the first.
  std::vector<std::pair<ItemId, ItemId>> copies;
};

using OpenSet = std::set<ItemId>;

/// Item 0 holds all others.
struct Outline {
  IdVector<ItemId, Item> items;
  std::vector<Link> links;
  IdVector<NodeId, ItemId> item_of;  ///< The item that each node is, or is folded into.
  IdVector<ItemId, std::vector<Wire>> wires;
  std::vector<ItemId> outside_in;          ///< Every item, after the one that holds it.
  std::vector<Stack> stacks;               ///< Outer ones first.
  std::map<TensorId, ItemId> terminal_of;  ///< The boxes of the model's inputs and outputs.

  /// The module around an item, past any pieces; the root if there is none.
  [[nodiscard]] ItemId module_around(ItemId id) const;
  /// The children, with those of pieces in the pieces' place.
  [[nodiscard]] std::vector<ItemId> members_of(ItemId id) const;

  /// The nodes that an item stands for, folded ones too.
  [[nodiscard]] std::vector<NodeId> nodes_in(ItemId id) const;
  /// The modules that lie less than `depth` deep, and the stacks in them.
  [[nodiscard]] OpenSet open_to(int depth) const;

  /// Calls `add(first, copy)` for the items of each stack that is `closed`.
  template <class Closed, class Add>
  void sum_stacks(const Closed& closed, const Add& add) const {
    for (const Stack& stack : stacks) {
      if (!closed(stack.rest)) continue;
      for (const auto& [copy, first] : stack.copies) add(first, copy);
    }
  }
  /// Makes a module of `members`, which the caller then puts among the parent's children.
  ItemId wrap(std::span<const ItemId> members, Item module);
};

constexpr ItemId root_item(0);

/// Without `fold`, constants and shape arithmetic are boxes like any other, and no node is light.
Outline make_outline(const Graph& graph, bool fold = true);

}  // namespace layerheat
