// What bounds a timed run, and how much time could be saved.
#pragma once

#include "core/insight/breakdown/blocks.h"

namespace layerheat {

/// The names are those of the JSON key `bound`.
enum class Bottleneck : std::uint8_t {
  communication,
  compute,
  conversions,
  cpu_fallback,
  host,
  launch,
  memory,
  unknown,
  busy  ///< Other work on the machine slowed the runs too much to tell.
};

struct Diagnosis {
  Bottleneck bound = Bottleneck::unknown;
  double share = 0;  ///< The bottleneck's share of a run, not counting the profiler's own cost.
  /// The saving with every node at its limit and no overheads. Absent if no node has a known limit.
  std::optional<double> winnable_us;
  Message sentence;
};

/// Requires timings.
Diagnosis diagnose(View view, const Blocks& blocks);

}  // namespace layerheat
