// A topological sort that keeps the members of each unit, such as a module's nodes, adjacent.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace layerheat {

using Places = std::vector<std::size_t>;

/// Sorts places (indices) into pieces that each belong to one unit. The order respects the edges,
/// and stays close to the original. A unit has several pieces only if a path leaves it and comes
/// back. `unit_of` gives each place's unit, a number below `unit_of.size()`. Every edge must run to
/// a later place.
std::vector<Places> keep_together(const Places& unit_of,
                                  const std::vector<std::pair<std::size_t, std::size_t>>& edges);

}  // namespace layerheat
