// The figures that a heatmap can show.
#pragma once

#include <array>
#include <span>

#include "core/base/enum_names.h"
#include "core/insight/metrics/cell.h"
#include "core/timing/analysis/view.h"

namespace layerheat {

/// The names are those of --metric. Each has a row in the table in metric.cpp.
enum class Metric : std::uint8_t {
  params,
  macs,
  flops,
  activations,
  latency,
  held,
  winnable,
  weights
};
constexpr auto all_metrics = magic_enum::enum_values<Metric>();

/// A metric is either counted or timed, so one of `count` and `time_us` is null.
struct MetricRow {
  std::string_view key;  ///< The name of its column.
  Message title;
  Message noun;  ///< The metric inside a sentence, as in "takes the most time".
  Unit unit = Unit::count;
  Sum Costs::* count = nullptr;
  /// Requires a node that has a latency. Returns nothing if the metric is unknown for the node.
  std::optional<double> (*time_us)(const NodeTiming&) = nullptr;
};

const MetricRow& row_of(Metric metric);
inline bool is_timed(Metric metric) { return row_of(metric).count == nullptr; }
inline Unit unit_of(Metric metric) { return row_of(metric).unit; }
/// Requires a metric that is not timed.
inline Sum count_of(const Costs& costs, Metric metric) { return costs.*row_of(metric).count; }

/// Returns the metric that a model opens on: latency if it is timed, or else FLOPs, or params if
/// the FLOPs are unknown.
Metric leading_metric(View view);

/// Returns the latency of a whole run. A predicted one may be a lower bound.
Cell latency_cell(const Timings& timings);
/// If the predicted latency is only a lower bound, `time_cell` marks a time as a lower bound, and
/// `rate_cell` marks a rate as an upper bound.
Cell time_cell(const Timings& timings, Cell time);
Cell rate_cell(const Timings& timings, Cell rate);

/// A metric's sum over nodes, which remembers what it could not add.
class Tally {
 public:
  Tally() = default;
  Tally(View view, Metric metric, NodeId node);
  Tally& operator+=(const Tally& other);

  /// Returns 0 where the cell holds no number.
  [[nodiscard]] double number() const { return static_cast<double>(count_.value) + time_; }
  /// Returns the number that colours a box. It is `number` without the nodes' noise: a node whose
  /// fastest runs took under half of its median counts with the time of those runs.
  [[nodiscard]] double heat() const { return number() - noise_; }
  [[nodiscard]] bool unknown() const { return !count_.exact && count_.value == 0 && !has_time_; }
  [[nodiscard]] Cell cell() const;

 private:
  Sum count_;
  double time_ = 0;
  double noise_ = 0;
  bool timed_ = false;
  bool has_time_ = false;
  bool fused_ = false;
  bool traced_ = false;  ///< A trace cannot tell whether a node with no time ran.
};

/// Returns the sum over some nodes. A time is blank if none of them has a time of its own.
Cell measure(View view, Metric metric, std::span<const NodeId> nodes);
inline Cell measure(View view, Metric metric, NodeId node) {
  return measure(view, metric, {&node, 1});
}

/// Returns up to `most` nodes with the largest figures above zero. Among equals, the earlier wins.
std::vector<NodeId> costliest(View view, Metric metric, std::span<const NodeId> nodes,
                              std::size_t most);

}  // namespace layerheat
