// Finds which layers of two graphs correspond.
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

/// Returns matches that hold every layer exactly once. `across_formats` allows one format's
/// operator to match several operators of the other.
std::vector<Match> match_layers(const std::array<Side, 2>& sides, bool across_formats);

}  // namespace layerheat::compare
