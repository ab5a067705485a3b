// Cuts long groups into pieces that dot lays out quickly, and only once if they repeat.
#pragma once

#include <functional>
#include <map>

#include "core/insight/layout/outline.h"

namespace layerheat {

/// Cuts each long group where the fewest tensors cross. If many still cross there, the longest
/// links become badges.
void cut_long_groups(Outline& outline);

/// Finds the lowest common ancestor of `a` and `b`, and returns its two children that hold them.
std::pair<ItemId, ItemId> siblings_above(const Outline& outline, ItemId a, ItemId b);

/// A link between two children of a group. `from` and `to` are the children's indices.
struct InnerLink {
  std::size_t link;
  std::size_t from;
  std::size_t to;
};

/// Returns the links between the children of each group that `wanted` accepts.
std::map<ItemId, std::vector<InnerLink>> links_inside(const Outline& outline,
                                                      const std::function<bool(ItemId)>& wanted);

/// Counts the tensors that cross each gap: the one before each child of `group`, and the one after
/// the last.
std::vector<int> crossings(const Outline& outline, ItemId group,
                           const std::vector<InnerLink>& links);

}  // namespace layerheat
