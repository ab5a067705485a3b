// What bounds a timed run, what could be won, and why its parts differ from the whole.
#pragma once

#include "core/insight/breakdown/blocks.h"

namespace layerheat {

/// The parts of a profiled run, with the nodes divided by the limit that holds for them: compute,
/// memory, launch, communication or unknown.
std::vector<Overhead> parts_by_bound(const Timings& profile);

struct Diagnosis {
  /// compute, memory, launch, communication, host, conversions, cpu_fallback or unknown; or busy,
  /// in place of those.
  std::string bound;
  double share = 0;  ///< Of the parts of a run, without the profiler's own.
  /// With every node at its limit, and no overheads. Absent if no node has a known limit.
  std::optional<double> winnable_us;
  Message sentence;
};

/// The analysis must have a profile.
Diagnosis diagnose(const Analysis& analysis, const Blocks& blocks);

/// The parts less these two are a run with no profiler.
struct Gap {
  double parts_us = 0;
  double profiler_us = 0;
  double idle_us = 0;
  double unexplained_us = 0;  ///< The parts are medians, and of other runs.

  const Recording& recording;

  explicit Gap(const Timings& profile);
  [[nodiscard]] Message words() const;
};

}  // namespace layerheat
