// Holds each measured node against the limits of its device.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/base/enum_names.h"
#include "core/model/costs/counts.h"

namespace layerheat {

/// What a node, or a fused group, has to do. A figure that is not exact is absent.
struct Work {
  std::optional<double> flops;
  std::optional<double> bytes;  ///< Read and written, less what never leaves a fused group.
};

/// `members` is sorted. `cast` is the type that the model's floats ran in, or unknown for their
/// own.
Work work_of(const Graph& graph, const Counts& counts,
             const IdVector<TensorId, std::vector<NodeId>>& consumers,
             std::span<const NodeId> members, DType cast);

/// The size of a tensor in a run at the type `cast`.
double bytes_at(const TensorType& type, DType cast);

enum class Bound : std::uint8_t { compute, memory, launch };

struct RooflinePoint {
  Bound bound = Bound::compute;  ///< The limit that takes longest.
  double limit_us = 0;           ///< The time at that limit.
  double efficiency = 0;         ///< The limit over the measured time; above 1 where caches help.
  double winnable_us = 0;
};

/// The limits that hold for one node.
struct Roof {
  double flops_per_second = 0;
  double bytes_per_second = 0;
  double call_us = 0;  ///< The least that a call takes, on the clock that timed the node.
};

/// Absent if the work is unknown or took no time.
std::optional<RooflinePoint> roofline_point(const Work& work, double calls, double time_us,
                                            const Roof& roof);

}  // namespace layerheat
