// 99% confidence intervals for timings. Neighbouring runs are correlated, since the machine's speed
// drifts. So the samples are the medians of blocks of runs, and not the runs themselves.
#pragma once

#include <optional>

#include "core/timing/events/times.h"

namespace layerheat::compare {

/// Two models that are compared run alternately, in this many blocks of runs each.
constexpr int turns = 20;

struct Estimate {
  double value = 0;
  std::optional<double> margin;  ///< Half the interval; absent with fewer than five runs.
};

Estimate median_of(const Samples& runs);

/// Estimates median(b) − scale × median(a). If `paired`, A and B ran alternately, and the estimate
/// is the trimmed mean of that difference over the turns.
Estimate difference_of(const Samples& a, const Samples& b, bool paired, double scale = 1);

}  // namespace layerheat::compare
