// 99% confidence intervals for timings. Neighbouring runs share the machine's moods, so the
// evidence is the medians of blocks of runs, and not the runs themselves.
#pragma once

#include <optional>

#include "core/timing/events/timeline.h"

namespace layerheat::compare {

/// Models that are compared take this many turns.
constexpr int turns = 20;

struct Estimate {
  double value = 0;
  std::optional<double> margin;  ///< Half the interval; absent with fewer than five runs.
};

Estimate median_of(const Samples& runs);

/// The median of `b` less `scale` times that of `a`. If their runs took turns, which `paired` says,
/// it is the trimmed mean of that difference over the turns.
Estimate difference_of(const Samples& a, const Samples& b, bool paired, double scale = 1);

}  // namespace layerheat::compare
