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
  std::optional<Cause> cause;  ///< Of a large difference only.
  bool within_noise = true;
  Both<bool> partial{};  ///< A prediction has no time for one of its nodes.

  [[nodiscard]] double delta() const { return time[1] - time[0]; }
};

struct LatencyDifference {
  Estimate delta;  ///< Of whole runs with no profiler.
  Verdict verdict = Verdict::within_noise;
  bool partial = false;  ///< A side's latency is a lower bound, so there is no verdict.
  bool busy = false;     ///< A side was measured alone on a busy machine, so there is no verdict.
  bool may_be_cupti = false;  ///< CUPTI, left attached on the slower side, could explain it all.
  bool same_device = true;
  bool timed_twice = false;     ///< The same work at two times, so that only the machine differs.
  bool margin_assumed = false;  ///< There are too few steps for one, so it is the usual drift.
  std::vector<RowLatency> rows;
  std::vector<Overhead> overheads;  ///< With the rows, they add up to `delta`.
};

/// The share by which even steady runs differ between two processes.
constexpr double least_drift = 0.05;

bool same_device(const Environment& a, const Environment& b);

/// `paired` says that the two were measured in turns.
LatencyDifference compare_latency(const std::vector<Row>& rows, const Both<const Graph*>& graphs,
                                  const Both<const Timings*>& profiles, bool paired);

}  // namespace layerheat::compare
