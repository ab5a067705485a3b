// How the totals of two models differ, and the steps from A's latency to B's.
#pragma once

#include "core/insight/differences/comparison.h"

namespace layerheat::compare {

/// One figure of both models, and its difference.
struct Total {
  std::string_view key;
  std::string_view title;
  Unit unit;
  Both<std::string> texts;  ///< A latency is a range if its median contradicts the verdict.
  Cell delta;
  Cell ratio;
  bool within_noise = false;
};
std::vector<Total> totals_of(const Comparison& comparison);

/// Returns the metric that a comparison opens on. That is the latency if it clearly differs, and
/// otherwise the count that has changed by the largest factor.
Metric leading_metric(const Comparison& comparison);

struct WaterfallStep {
  std::string name;
  std::optional<std::size_t> row;
  double delta_us = 0;
};
/// Returns the largest rows, then the other rows as one step, and then the overheads.
std::vector<WaterfallStep> waterfall(const Comparison& comparison, std::size_t most_rows);

/// Returns the range that holds B − A: its confidence interval, widened to the sum of the steps.
/// The steps are medians of profiled runs, and the whole is measured without the profiler.
Both<double> noise_band(const Comparison& comparison);

/// Returns B − A. It is unknown if either is a lower bound, since two bounds bound no difference.
Cell difference(const Sum& a, const Sum& b);

}  // namespace layerheat::compare
