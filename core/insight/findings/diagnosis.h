// What bounds a timed run, and how much time could be saved.
#pragma once

#include "core/insight/breakdown/breakdown.h"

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
  double share = 0;     ///< The bottleneck's share of a run, not counting the profiler's own cost.
  Message bound_words;  ///< A word or two, such as "Compute".
  Message share_words;  ///< The share, with the time that it is a share of.
  /// The saving with every node at its limit and no overheads. Absent if it is unknown.
  std::optional<double> saving_us;
  /// If the saving is unknown: the time in which the GPU idles, if that is much.
  std::optional<double> least_saving_us;
  Message saving_words;  ///< Where the largest part of the saving is, or why there is none.
  Message sentence;      ///< All of the above, for a file that has no cards.
};

/// Requires a breakdown of the latency.
Diagnosis diagnose(const Breakdown& breakdown);

}  // namespace layerheat
