#include "core/insight/layout/pieces.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace layerheat {
namespace {

constexpr std::size_t longest_group = 300;
constexpr std::size_t shortest_piece = 30;
constexpr std::size_t longest_piece = 150;
constexpr int most_crossing = 12;

int level_of(const Outline& outline, ItemId id) {
  int level = 0;
  for (; id; id = outline.items[id].parent) ++level;
  return level;
}

/// Keeps the shortest links across each cut while there is room, and turns the others into badges.
/// A link to an output always stays.
void drop_crowded(Outline& outline, const std::vector<std::size_t>& piece_of,
                  std::vector<InnerLink> links) {
  std::erase_if(links,
                [&](const InnerLink& link) { return piece_of[link.from] == piece_of[link.to]; });
  std::ranges::stable_sort(links, {}, [](const InnerLink& link) { return link.to - link.from; });
  std::vector<int> crossing(piece_of.back() + 1);
  for (const InnerLink& inner : links) {
    const auto cuts = std::span(crossing).subspan(piece_of[inner.from],
                                                  piece_of[inner.to] - piece_of[inner.from]);
    Link& link = outline.links[inner.link];
    if (outline.items[link.to].node &&
        std::ranges::any_of(cuts, [](int count) { return count >= most_crossing; })) {
      outline.items[link.to].badges.push_back(link.tensor);
      link.to = {};
    } else {
      for (int& count : cuts) ++count;
    }
  }
}

void cut(Outline& outline, ItemId group, const std::vector<InnerLink>& links) {
  const std::vector<int> counts = crossings(outline, group, links);
  const std::vector<ItemId> children = std::exchange(outline.items[group].children, {});
  std::vector<std::size_t> piece_of;
  for (std::size_t start = 0; start < children.size();) {
    std::size_t end = children.size();
    if (end - start > longest_piece) {
      const auto first = counts.begin() + static_cast<std::ptrdiff_t>(start);
      end = static_cast<std::size_t>(
          std::min_element(first + shortest_piece, first + longest_piece) - counts.begin());
    }
    piece_of.resize(end, outline.items[group].children.size());
    const ItemId piece = outline.items.add({.type = Item::Type::piece, .parent = group});
    outline.items[group].children.push_back(piece);
    for (; start < end; ++start) {
      outline.items[piece].children.push_back(children[start]);
      outline.items[children[start]].parent = piece;
    }
  }
  drop_crowded(outline, piece_of, links);
}

}  // namespace

std::pair<ItemId, ItemId> siblings_above(const Outline& outline, ItemId a, ItemId b) {
  const auto& items = outline.items;
  if (items[a].parent == items[b].parent) return {a, b};
  int deeper = level_of(outline, a) - level_of(outline, b);
  for (; deeper > 0; --deeper) a = items[a].parent;
  for (; deeper < 0; ++deeper) b = items[b].parent;
  while (items[a].parent != items[b].parent) {
    a = items[a].parent;
    b = items[b].parent;
  }
  return {a, b};
}

std::map<ItemId, std::vector<InnerLink>> links_inside(const Outline& outline,
                                                      const std::function<bool(ItemId)>& wanted) {
  std::map<ItemId, std::vector<InnerLink>> groups;
  IdVector<ItemId, std::size_t> places(outline.items.size());
  for (const ItemId id : outline.items.ids()) {
    if (outline.items[id].children.empty() || !wanted(id)) continue;
    groups[id];
    for (std::size_t place = 0; const ItemId child : outline.items[id].children)
      places[child] = place++;
  }
  for (std::size_t index = 0; index < outline.links.size() && !groups.empty(); ++index) {
    const auto [from, to] =
        siblings_above(outline, outline.links[index].from, outline.links[index].to);
    if (const auto group = groups.find(outline.items[from].parent); group != groups.end())
      group->second.push_back({index, places[from], places[to]});
  }
  return groups;
}

std::vector<int> crossings(const Outline& outline, ItemId group,
                           const std::vector<InnerLink>& links) {
  std::unordered_map<std::int32_t, std::pair<std::size_t, std::size_t>> spans;
  for (const InnerLink& link : links) {
    auto& span =
        spans.try_emplace(outline.links[link.link].tensor.value, link.from, 0).first->second;
    span.second = std::max(span.second, link.to);
  }
  std::vector<int> counts(outline.items[group].children.size() + 1);
  for (const auto& [tensor, span] : spans) {
    ++counts[span.first + 1];
    --counts[span.second + 1];
  }
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  return counts;
}

void cut_long_groups(Outline& outline) {
  while (true) {  // A very long group gives so many pieces that the list of pieces is cut again.
    const auto long_groups = links_inside(
        outline, [&](ItemId id) { return outline.items[id].children.size() > longest_group; });
    if (long_groups.empty()) return;
    for (const auto& [group, links] : long_groups) cut(outline, group, links);
    std::erase_if(outline.links, [](const Link& link) { return !link.to; });
  }
}

}  // namespace layerheat
