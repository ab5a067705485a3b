// Finds which layers of two graphs stand for each other.
#pragma once

#include <array>

#include "core/model/matching/layers.h"

namespace layerheat::compare {

struct Side {
  const Graph& graph;
  const Counts& counts;
  bool as_traced = false;
  IdVector<LayerId, Layer> layers = find_layers(graph, counts, as_traced);
};

/// The layers of A and of B in one row, in order. One side may be empty.
using Match = std::array<std::vector<LayerId>, 2>;

/// Every layer is in exactly one match. `across_formats` allows for operators that one format has
/// and the other spells out.
std::vector<Match> match_layers(const std::array<Side, 2>& sides, bool across_formats);

}  // namespace layerheat::compare
