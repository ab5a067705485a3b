// Compares each measured node with the limits of its device.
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
  /// The bytes read and written, except those that stay inside a fused group.
  std::optional<double> bytes;
  /// True for a kernel whose FLOPs are unknown, but are too few to bound it.
  bool streams = false;
};

/// `members` must be sorted. `cast` is the type that the model's floats ran in, or unknown if they
/// were not converted.
Work work_of(const Graph& graph, const Counts& counts,
             const IdVector<TensorId, std::vector<NodeId>>& consumers,
             std::span<const NodeId> members, DType cast);

/// The size of a tensor in a run at the type `cast`.
double bytes_at(const TensorType& type, DType cast);

enum class Bound : std::uint8_t { compute, memory, launch };

struct RooflinePoint {
  Bound bound = Bound::compute;  ///< The limit that implies the longest time.
  double limit_us = 0;           ///< The time at that limit.
  /// `limit_us` divided by the measured time. It can exceed 1 where caches help.
  double efficiency = 0;
  double winnable_us = 0;
};

/// The limits that hold for one node.
struct Roof {
  double flops_per_second = 0;
  double bytes_per_second = 0;
  double call_us = 0;  ///< The shortest possible time of a call, on the clock that timed the node.
};

/// Returns a node's place on the roofline, or nothing if its work is unknown or it took no time.
std::optional<RooflinePoint> roofline_point(const Work& work, double calls, double time_us,
                                            const Roof& roof);

}  // namespace layerheat
