// The figures that a heatmap can show.
#pragma once

#include <array>
#include <span>

#include "core/base/enum_names.h"
#include "core/insight/metrics/table.h"
#include "core/timing/analysis/analysis.h"

namespace layerheat {

enum class Metric : std::uint8_t { params, macs, flops, activations, latency, winnable };

constexpr std::array all_metrics{Metric::params,      Metric::macs,    Metric::flops,
                                 Metric::activations, Metric::latency, Metric::winnable};

Unit unit_of(Metric metric);
/// Whether it takes a profile.
inline bool is_timed(Metric metric) { return metric >= Metric::latency; }

/// The figure of a metric that is not timed.
Sum count_of(const Costs& costs, Metric metric);

/// A metric's sum over nodes, which remembers what it could not add.
class Tally {
 public:
  Tally() = default;
  Tally(const Analysis& analysis, Metric metric, NodeId node);
  Tally& operator+=(const Tally& other);

  /// 0 where the cell holds no number.
  [[nodiscard]] double number() const { return static_cast<double>(count_.value) + time_; }
  [[nodiscard]] bool unknown() const { return !count_.exact && count_.value == 0 && !has_time_; }
  [[nodiscard]] Cell cell() const;

 private:
  Sum count_;
  double time_ = 0;
  bool timed_ = false;
  bool has_time_ = false;
  bool fused_ = false;
  bool traced_ = false;  ///< A trace cannot tell whether a node with no time ran.
};

/// The sum over some nodes. Latency is blank where none of them has a time of its own.
Cell measure(const Analysis& analysis, Metric metric, std::span<const NodeId> nodes);
inline Cell measure(const Analysis& analysis, Metric metric, NodeId node) {
  return measure(analysis, metric, {&node, 1});
}

/// Those of `nodes` with the largest figures above zero; among equals, the earlier first.
std::vector<NodeId> costliest(const Analysis& analysis, Metric metric,
                              std::span<const NodeId> nodes, std::size_t most);

}  // namespace layerheat
