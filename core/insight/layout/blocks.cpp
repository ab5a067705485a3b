#include "core/insight/layout/blocks.h"

#include <algorithm>
#include <format>
#include <map>

#include "core/base/hash.h"
#include "core/insight/layout/pieces.h"
#include "core/insight/layout/stacks.h"

namespace layerheat {
namespace {

using Type = Item::Type;
using Range = std::pair<std::size_t, std::size_t>;

constexpr std::ptrdiff_t bare_at_top = 30;
// A named module that is merely long stays as it is.
constexpr std::ptrdiff_t bare_in_module = 100;
constexpr std::size_t smallest_block = 4;
constexpr std::size_t usual_block = 60;
constexpr std::size_t largest_block = 400;
constexpr int most_levels = 12;

class BlockFinder {
 public:
  BlockFinder(const Graph& graph, Outline& outline) : graph_(graph), outline_(outline) {}

  void find() {
    auto bare = links_inside(outline_, [&](ItemId id) {
      const auto& children = outline_.items[id].children;
      const auto count = [&](Type type) {
        return std::ranges::count(children, type,
                                  [&](ItemId child) { return outline_.items[child].type; });
      };
      return count(Type::node) >
             std::max(id == root_item ? bare_at_top : bare_in_module, 2 * count(Type::module));
    });
    if (bare.empty()) return;
    hashes_.resize(outline_.items.size());
    for (const ItemId id : outline_.items.ids() | std::views::reverse) hashes_[id] = hash_of(id);
    std::set<TensorId> everywhere;
    for (const Item& item : outline_.items)
      everywhere.insert(item.badges.begin(), item.badges.end());
    for (auto& [group, links] : bare) {
      const std::vector<ItemId>& children = outline_.items[group].children;
      // Masks, caches and side outputs cross every possible cut, so they do not help to choose one.
      std::erase_if(links, [&](const InnerLink& link) {
        const auto type = [&](std::size_t place) { return outline_.items[children[place]].type; };
        const bool late_input = type(link.from) == Type::input && link.from > 0;
        return everywhere.contains(outline_.links[link.link].tensor) || late_input ||
               type(link.to) == Type::output;
      });
      group_children(group, crossings(outline_, group, links));
    }
  }

 private:
  /// Returns a hash that is equal for items with the same operators on the same shapes. The
  /// children's hashes must be in `hashes_` already.
  [[nodiscard]] std::uint64_t hash_of(ItemId id) const {
    const Item& item = outline_.items[id];
    Hash hash;
    for (const ItemId child : item.children) hash.add(hashes_[child]);
    return item.node ? fingerprint(graph_, graph_.nodes[item.node]) : hash.value();
  }

  /// Cuts the range where the fewest tensors cross, and repeats that for each part that is still
  /// long.
  static void split(Range range, const std::vector<int>& passing, int level,
                    std::vector<Range>& parts) {
    const auto [first, last] = range;
    if (level == most_levels || last - first <= (level == 0 ? 1 : usual_block)) {
      parts.push_back(range);
      return;
    }
    const int fewest =
        std::max(1, std::ranges::min(std::span(passing).subspan(first + 1, last - first - 1)));
    for (std::size_t start = first, at = first + 1; at <= last; ++at) {
      if (at == last || passing[at] <= fewest)
        split({std::exchange(start, at), at}, passing, level + 1, parts);
    }
  }

  [[nodiscard]] bool multiplies(ItemId id) const {
    const Item& item = outline_.items[id];
    return !item.node || graph_.nodes[item.node].kind() <= Kind::recurrent;
  }

  /// Joins a lone activation to the block before it.
  [[nodiscard]] std::vector<Range> with_tails(const std::vector<Range>& parts,
                                              const std::vector<ItemId>& children) const {
    std::vector<Range> joined;
    for (const Range& part : parts) {
      const NodeId node = outline_.items[children[part.first]].node;
      const bool tail =
          part.second - part.first == 1 && node && graph_.nodes[node].kind() == Kind::elementwise;
      if (tail && !joined.empty() && joined.back().second - joined.back().first < usual_block) {
        joined.back().second = part.second;
      } else {
        joined.push_back(part);
      }
    }
    return joined;
  }

  /// Joins parts that repeat in the same order, as attention and its MLP do, into one block.
  [[nodiscard]] std::vector<std::span<const Range>> by_period(
      std::span<const Range> parts, const std::vector<ItemId>& children) const {
    constexpr std::size_t longest_period = 6;
    std::vector<std::uint64_t> hashes;
    for (const auto& [first, last] : parts) {
      Hash hash;
      for (std::size_t at = first; at < last; ++at) hash.add(hashes_[children[at]]);
      hashes.push_back(hash.value());
    }
    const auto repeats = [&](std::size_t start, std::size_t period) {
      std::size_t end = start + period;
      while (end < hashes.size() && hashes[end] == hashes[end - period]) ++end;
      return (end - start) / period;
    };
    std::vector<std::span<const Range>> joined;
    for (std::size_t at = 0; at < parts.size();) {
      std::size_t period = 1;
      while (period <= longest_period && (at + period > parts.size() || repeats(at, period) < 3))
        ++period;
      const std::size_t times = period > longest_period ? 1 : repeats(at, period);
      if (period > longest_period) period = 1;
      for (std::size_t time = 0; time < times; ++time, at += period)
        joined.push_back(parts.subspan(at, period));
    }
    return joined;
  }

  /// Returns a subtitle such as "9 MatMul". Products and convolutions go before other operators.
  [[nodiscard]] std::string main_operator(std::span<const ItemId> members) const {
    std::map<std::string, std::pair<bool, int>> counts;
    for (const ItemId id : members) {
      if (!outline_.items[id].node) continue;
      auto& [heavy, count] = counts[outline_.items[id].title];
      heavy = multiplies(id);
      ++count;
    }
    const auto most =
        std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    return most == counts.end() ? "" : std::format("{} {}", most->second.second, most->first);
  }

  /// Recognizes the attention and the MLP of a transformer layer by their operators. Returns an
  /// empty string for anything else.
  [[nodiscard]] std::string kind_of(std::span<const ItemId> members) const {
    int products = 0;
    bool softmax = false;
    for (const ItemId id : members) {
      if (!outline_.items[id].node) continue;
      const Node& node = graph_.nodes[outline_.items[id].node];
      if (node.kind() == Kind::attention) return "attention";
      if (node.kind() == Kind::convolution || node.kind() == Kind::recurrent) return "";
      const auto varies = [&](TensorId input) { return graph_.tensors[input].varies; };
      if (node.kind() == Kind::product && softmax && std::ranges::count_if(node.inputs, varies) > 1)
        return "attention";
      products += node.kind() == Kind::product ? 1 : 0;
      softmax =
          softmax || std::ranges::contains(node.operation.steps, Rule::softmax, &CostStep::rule);
    }
    return products >= 2 && !softmax ? "mlp" : "";
  }

  [[nodiscard]] int products_in(ItemId id) const {
    const Item& item = outline_.items[id];
    int products = item.node && multiplies(id) ? 1 : 0;
    for (const ItemId child : item.children) products += products_in(child);
    return products;
  }

  /// Whether the members should become a block. They should not if the file's own modules hold most
  /// of their products.
  [[nodiscard]] bool makes_block(std::span<const ItemId> members) const {
    int bare_lead = 0;
    for (const ItemId id : members) {
      const int products = products_in(id);
      bare_lead += products > 1 ? -products : products;
    }
    return members.size() >= smallest_block && members.size() <= largest_block && bare_lead >= 0;
  }

  ItemId make_block(std::span<const Range> parts, std::span<const ItemId> children) {
    const auto members_of = [&](std::size_t start, std::size_t end) {
      return children.subspan(start, end - start);
    };
    std::vector<ItemId> members;
    std::map<std::string, int> uses;
    for (const auto& [start, end] : parts) {
      const auto part = members_of(start, end);
      const std::string kind = parts.size() > 1 ? kind_of(part) : "";
      if (kind.empty()) {
        members.append_range(part);
        continue;
      }
      const int use = ++uses[kind];
      members.push_back(
          outline_.wrap(part, {.form = Item::Form::found,
                               .title = use > 1 ? std::format("{}{}", kind, use) : kind,
                               .subtitle = main_operator(part)}));
    }
    return outline_.wrap(
        members, {.form = Item::Form::found,
                  .subtitle = main_operator(members_of(parts.front().first, parts.back().second))});
  }

  /// Names the blocks block1, block2 and so on. Identical blocks become block2.0, block2.1 and so
  /// on.
  void name(const std::vector<std::pair<ItemId, std::uint64_t>>& blocks) {
    std::map<std::uint64_t, std::vector<ItemId>> alike;
    for (const auto& [id, hash] : blocks) alike[hash].push_back(id);
    for (const auto& [id, hash] : blocks) {
      const std::vector<ItemId>& family = alike[hash];
      if (family[0] != id) continue;
      ++families_;
      for (int index = 0; const ItemId each : family)
        outline_.items[each].title = family.size() > 1
                                         ? std::format("block{}.{}", families_, index++)
                                         : std::format("block{}", families_);
    }
  }

  void group_children(ItemId group, const std::vector<int>& passing) {
    const std::vector<ItemId> children = std::exchange(outline_.items[group].children, {});
    const auto is_terminal = [&](ItemId id) {
      return static_cast<bool>(outline_.items[id].tensor);
    };
    const auto first = static_cast<std::size_t>(std::ranges::find_if_not(children, is_terminal) -
                                                children.begin());
    const auto last = static_cast<std::size_t>(
        children.rend() - std::ranges::find_if_not(children | std::views::reverse, is_terminal));
    std::vector<Range> parts;
    split({first, last}, passing, 0, parts);

    std::vector<ItemId> grouped(children.begin(),
                                children.begin() + static_cast<std::ptrdiff_t>(first));
    parts = with_tails(parts, children);
    std::vector<std::pair<ItemId, std::uint64_t>> blocks;
    for (const std::span<const Range> period : by_period(parts, children)) {
      const std::span members = std::span(children).subspan(
          period.front().first, period.back().second - period.front().first);
      if (!makes_block(members) || members.size() == last - first) {
        grouped.append_range(members);
        continue;
      }
      Hash mark;
      for (const ItemId member : members) mark.add(hashes_[member]);
      blocks.emplace_back(grouped.emplace_back(make_block(period, children)), mark.value());
    }
    name(blocks);
    grouped.append_range(std::span(children).subspan(last));
    outline_.items[group].children = std::move(grouped);
  }

  const Graph& graph_;
  Outline& outline_;
  IdVector<ItemId, std::uint64_t> hashes_;
  int families_ = 0;
};

}  // namespace

void find_blocks(const Graph& graph, Outline& outline) { BlockFinder(graph, outline).find(); }

}  // namespace layerheat
