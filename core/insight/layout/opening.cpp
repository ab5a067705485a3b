#include "core/insight/layout/opening.h"

#include <algorithm>
#include <queue>
#include <tuple>

namespace layerheat {
namespace {

/// How many boxes there may be once a module with this share of the cost is open.
std::size_t most_boxes(double share) { return share > 0.5 ? 1000 : 14; }

}  // namespace

std::vector<ItemId> modules_to_open(const Outline& outline, IdVector<ItemId, double> costs,
                                    const OpenSet& needed, const OpenSet& whole) {
  // A picture with at most this many boxes shows only the wrappers around the layers.
  constexpr std::size_t too_few = 4;
  OpenSet closed;
  for (const Stack& stack : outline.stacks) {
    const double all = costs[stack.first] + costs[stack.rest];
    const auto stands_out = [&](ItemId id) { return costs[id] > all / 2; };
    if (std::ranges::none_of(outline.members_of(stack.rest), stands_out) &&
        !needed.contains(stack.rest))
      closed.insert(stack.rest);
  }
  outline.sum_stacks([&](ItemId id) { return closed.contains(id); },
                     [&](ItemId first, ItemId copy) { costs[first] += costs[copy]; });

  const auto cheaper = [&](ItemId a, ItemId b) {
    return std::tuple(needed.contains(a), costs[a], b) <
           std::tuple(needed.contains(b), costs[b], a);
  };
  std::priority_queue<ItemId, std::vector<ItemId>, decltype(cheaper)> waiting(cheaper);
  std::vector<ItemId> open;
  std::size_t boxes = 1;
  bool crowded = false;  // Once a module had no room, a cheaper one must not open in its place.
  for (waiting.push(root_item); !waiting.empty();) {
    const ItemId id = waiting.top();
    waiting.pop();
    const Item& item = outline.items[id];
    const double share = costs[root_item] > 0 ? costs[id] / costs[root_item] : 0;
    std::vector<ItemId> members = outline.members_of(id);
    std::erase_if(members, [&](ItemId member) { return outline.items[member].tensor.value >= 0; });
    const bool fits = !crowded && boxes + members.size() - 1 <= most_boxes(share);
    // Many calls of one operator make a "layer", but say more one by one if they are the cost.
    const bool tells_more = (!item.layer || (share > 0.5 && members.size() > 14)) &&
                            (item.form != Item::Form::light || share >= 0.2) &&
                            (!whole.contains(id) || share > 0.5);
    const bool is_wrapper = boxes <= too_few && share >= 0.5;
    if (id != root_item && !needed.contains(id) && !(tells_more && fits) && !is_wrapper) {
      crowded = crowded || tells_more;
      continue;
    }
    if (id != root_item) open.push_back(id);
    boxes += members.size() - 1;
    for (const ItemId member : members) {
      if (outline.items[member].type == Item::Type::module && !closed.contains(member))
        waiting.push(member);
    }
  }
  return open;
}

}  // namespace layerheat
