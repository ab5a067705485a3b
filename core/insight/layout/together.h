// Puts what belongs together side by side, as far as the flow of data allows.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace layerheat {

using Places = std::vector<std::size_t>;

/// `unit_of` has a number below its own size for each place, and every edge runs to a later place.
/// Gives all places in pieces of one unit each, in an order that the edges allow and that is near
/// the old one. A unit has several pieces only where a path leaves it and comes back.
std::vector<Places> keep_together(const Places& unit_of,
                                  const std::vector<std::pair<std::size_t, std::size_t>>& edges);

}  // namespace layerheat
