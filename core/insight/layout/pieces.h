// Cuts long groups into pieces that dot lays out quickly, and only once if they repeat.
#pragma once

#include <functional>
#include <map>

#include "core/insight/layout/outline.h"

namespace layerheat {

/// Cuts where the fewest tensors cross. Where even those are many, the longest links become badges.
void cut_long_groups(Outline& outline);

/// The children of the innermost item that holds both `a` and `b`, which hold them in turn.
std::pair<ItemId, ItemId> siblings_above(const Outline& outline, ItemId a, ItemId b);

/// A link as a group sees it: between two of its children, by their places.
struct InnerLink {
  std::size_t link;
  std::size_t from;
  std::size_t to;
};

/// Of each group that `wanted` accepts.
std::map<ItemId, std::vector<InnerLink>> links_inside(const Outline& outline,
                                                      const std::function<bool(ItemId)>& wanted);

/// Per gap before a child of `group`, and after the last: how many tensors pass over it.
std::vector<int> crossings(const Outline& outline, ItemId group,
                           const std::vector<InnerLink>& links);

}  // namespace layerheat
