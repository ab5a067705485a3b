// Whether B is faster than A, and where the difference comes from.
#pragma once

#include "core/base/enum_names.h"
#include "core/insight/differences/interval.h"
#include "core/model/matching/rows.h"
#include "core/timing/timings/timings.h"

namespace layerheat::compare {

enum class Verdict : std::uint8_t { faster, slower, within_noise };

enum class Cause : std::uint8_t {
  more_work,
  less_work,
  another_kernel,
  another_precision,
  another_layout,
  lost_fusion,
  gained_fusion,
  layout_conversion,
  cpu_fallback,
  launch_overhead,
  unexplained,
  slower_than_predicted,
  faster_than_predicted
};

struct RowLatency {
  Both<double> time{};
  std::optional<Cause> cause;  ///< Set only for a large difference.
  bool within_noise = true;
  Both<bool> partial{};  ///< True if a prediction lacks the time of one of the row's nodes.

  [[nodiscard]] double delta() const { return time[1] - time[0]; }
};

struct LatencyDifference {
  Estimate delta;  ///< B − A, for whole runs with no profiler.
  Verdict verdict = Verdict::within_noise;
  bool partial = false;  ///< A side's latency is a lower bound, so there is no verdict.
  bool busy = false;     ///< A side was measured alone on a busy machine, so there is no verdict.
  /// True if the slower side ran with CUPTI still attached, and its idle time could account for the
  /// difference. There is no verdict then.
  bool may_be_cupti = false;
  /// True if a side is a TensorRT engine, and much of the time is in layers with no counterpart
  /// that does the same work. The rows then have no causes.
  bool layers_differ = false;
  bool same_device = true;
  bool timed_twice = false;  ///< True if both sides are the same work, timed separately.
  /// True if an imported trace has too few steps to give a margin of error, so that the usual drift
  /// between runs serves as the margin.
  bool margin_assumed = false;
  std::vector<RowLatency> rows;
  std::vector<TimePart> overheads;  ///< These and the rows add up to `delta`.
};

/// The share by which even steady runs differ between two processes.
constexpr double least_drift = 0.05;

bool same_device(const Environment& a, const Environment& b);

/// `paired` is true if A and B ran alternately.
LatencyDifference compare_latency(const std::vector<Row>& rows, const Both<const Graph*>& graphs,
                                  const Both<const Timings*>& profiles, bool paired);

}  // namespace layerheat::compare
