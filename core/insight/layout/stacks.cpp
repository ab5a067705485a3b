#include "core/insight/layout/stacks.h"

#include <algorithm>
#include <unordered_map>

#include "core/base/hash.h"
#include "core/model/graph/patterns.h"

namespace layerheat {
namespace {

constexpr std::size_t fewest_stacked = 3;

/// Sums of fingerprints, so that neither order nor nesting matters. Blocks are compared by their
/// products, because an exporter often puts the masks of all blocks into the first. A block without
/// products is compared by all its nodes.
struct Prints {
  std::uint64_t heavy = 0;
  std::uint64_t all = 0;
  std::uint64_t operators = 0;  ///< A Bloom filter of the operators that are not light.
};

class Stacker {
 public:
  Stacker(const Graph& graph, Outline& outline) : graph_(graph), outline_(outline) {}

  Prints visit(ItemId id) {
    if (const NodeId node = outline_.items[id].node) {
      const std::uint64_t print = fingerprint(graph_, graph_.nodes[node]);
      const std::uint64_t op = Hash().add(graph_.nodes[node].op).value();
      const std::uint64_t bits =
          (std::uint64_t{1} << (op % 64)) | (std::uint64_t{1} << (op / 64 % 64));
      return {graph_.nodes[node].kind() <= Kind::recurrent ? print : 0, print,
              outline_.items[id].light ? 0 : bits};
    }
    Prints sum;
    std::vector<std::uint64_t> keys;  // One key per child; 0 unless the child is a module.
    const std::vector<ItemId> children = outline_.items[id].children;
    for (const ItemId child : children) {
      const Prints own = visit(child);
      sum = {sum.heavy + own.heavy, sum.all + own.all, sum.operators | own.operators};
      const Item& item = outline_.items[child];
      keys.push_back(item.type == Item::Type::module && item.form != Item::Form::light
                         ? Hash()
                               .add(own.heavy != 0 ? own.heavy : own.all)
                               .add(own.operators)
                               .add(without_numbers(item.title))
                               .value()
                         : 0);
    }
    if (std::ssize(keys) - std::ranges::count(keys, 0U) > 1) stack(id, children, keys);
    return sum;
  }

 private:
  void stack(ItemId group, std::span<const ItemId> children,
             const std::vector<std::uint64_t>& keys) {
    std::unordered_map<std::uint64_t, int> counts;
    for (const std::uint64_t key : keys) ++counts[key];
    std::vector<ItemId> stacked;
    for (std::size_t start = 0, end = 0; start < keys.size(); start = end) {
      for (; end < keys.size() && keys[end] == keys[start]; ++end) {
        if (keys[end] != 0) outline_.items[children[end]].twins = counts[keys[end]];
      }
      const auto row = children.subspan(start, end - start);
      if (keys[start] == 0 || row.size() < fewest_stacked) {
        stacked.append_range(row);
        continue;
      }
      stacked.push_back(row[0]);
      stacked.push_back(outline_.wrap(
          row.subspan(1), {.form = Item::Form::stack,
                           .title = outline_.items[row[1]].title + " … " + last_part(row.back()),
                           .twins = static_cast<int>(row.size() - 1)}));
    }
    outline_.items[group].children = std::move(stacked);
  }

  [[nodiscard]] std::string last_part(ItemId id) const {
    const std::string& title = outline_.items[id].title;
    if (title.starts_with('[')) return title;
    const std::size_t number = title.find_last_not_of("0123456789") + 1;
    return title.substr(number < title.size() ? number : title.rfind('.') + 1);
  }

  const Graph& graph_;
  Outline& outline_;
};

bool plays_same_part(const Item& a, const Item& b) {
  return a.type == b.type && a.form == b.form &&
         (a.title == b.title || without_numbers(a.title) == without_numbers(b.title)) &&
         (a.subtitle == b.subtitle || without_numbers(a.subtitle) == without_numbers(b.subtitle));
}

/// Pairs the items inside `copy` with their counterparts inside `first`. An item with no
/// counterpart counts only toward its module's total.
void pair_up(const Outline& outline, ItemId copy, ItemId first, Stack& stack) {
  stack.copies.emplace_back(copy, first);
  if (outline.items[copy].children.empty()) return;
  const std::vector<ItemId> originals = outline.members_of(first);
  std::vector<bool> taken(originals.size());
  std::size_t untaken = 0;
  for (const ItemId member : outline.members_of(copy)) {
    // Limits the search, so that dissimilar modules take linear time.
    constexpr std::size_t farthest = 200;
    while (untaken < taken.size() && taken[untaken]) ++untaken;
    for (std::size_t at = untaken; at < std::min(originals.size(), untaken + farthest); ++at) {
      if (taken[at] || !plays_same_part(outline.items[member], outline.items[originals[at]]))
        continue;
      taken[at] = true;
      pair_up(outline, member, originals[at], stack);
      break;
    }
  }
}

}  // namespace

std::uint64_t fingerprint(const Graph& graph, const Node& node) {
  Hash hash;
  hash.add(node.op);
  for (const auto* tensors : {&node.inputs, &node.outputs}) {
    for (const TensorId tensor : *tensors) {
      const TensorType& type = graph.tensors[tensor].type;
      hash.add(std::to_underlying(type.dtype));
      if (type.shape) hash.add_all(*type.shape);
    }
  }
  return hash.value();
}

void make_stacks(const Graph& graph, Outline& outline) { Stacker(graph, outline).visit(root_item); }

void pair_stacks(Outline& outline) {
  const auto is_stack = [&](ItemId id) { return outline.items[id].form == Item::Form::stack; };
  std::set<ItemId> done;
  for (const ItemId id : outline.outside_in | std::views::filter(is_stack)) {
    if (!done.insert(outline.module_around(id)).second) continue;
    const std::vector<ItemId> siblings = outline.members_of(outline.module_around(id));
    for (const auto [first, rest] : siblings | std::views::pairwise) {
      if (!is_stack(rest)) continue;
      Stack stack{first, rest};
      for (const ItemId copy : outline.members_of(rest)) pair_up(outline, copy, first, stack);
      outline.stacks.push_back(std::move(stack));
    }
  }
}

}  // namespace layerheat
