// The figures that other FLOP counters would print, for matching published tables.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/base/enum_names.h"
#include "core/model/graph/graph.h"

namespace layerheat {

enum class Convention : std::uint8_t { thop, fvcore, megengine };

struct ConventionCounts {
  Convention convention = Convention::thop;
  IdVector<NodeId, Count> node_flops;
  Sum flops;  ///< What that tool calls FLOPs.
  Sum params;
};

ConventionCounts count_as(Convention convention, const Graph& graph);

}  // namespace layerheat
