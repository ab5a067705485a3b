#include "core/insight/metrics/metric.h"

#include <algorithm>

namespace layerheat {

Unit unit_of(Metric metric) { return is_timed(metric) ? Unit::time : Unit::count; }

Sum count_of(const Costs& costs, Metric metric) {
  constexpr std::array members{&Costs::params, &Costs::macs, &Costs::flops, &Costs::activations};
  return costs.*members.at(static_cast<std::size_t>(metric));
}

Tally::Tally(const Analysis& analysis, Metric metric, NodeId node) : timed_(is_timed(metric)) {
  if (!timed_) {
    count_ = count_of(analysis.counts.nodes[node], metric);
    return;
  }
  count_.exact = analysis.profile() != nullptr;
  if (!analysis.profile()) return;
  const NodeTiming& timing = analysis.profile()->nodes[node];
  fused_ = static_cast<bool>(timing.fused_into);
  traced_ = analysis.profile()->recording.from_trace();
  count_.exact = !timing.unknown;
  if (!timing.latency) return;
  time_ = metric == Metric::latency ? timing.latency->median
                                    : timing.roofline.value_or(RooflinePoint{}).winnable_us;
  has_time_ = count_.exact =
      metric == Metric::latency || timing.roofline || timing.latency->median <= 0;
}

Tally& Tally::operator+=(const Tally& other) {
  count_ += other.count_;
  time_ += other.time_;
  timed_ = timed_ || other.timed_;
  has_time_ = has_time_ || other.has_time_;
  fused_ = fused_ || other.fused_;
  traced_ = traced_ || other.traced_;
  return *this;
}

Cell Tally::cell() const {
  if (!timed_ || unknown()) return count_;
  if (!has_time_ && fused_) return Cell::Blank{"fused"};
  if (!has_time_) return Cell::Blank{traced_ ? "no time" : "not run"};
  Cell sum = time_;
  sum.lower_bound = !count_.exact;
  return sum;
}

Cell measure(const Analysis& analysis, Metric metric, std::span<const NodeId> nodes) {
  Tally total;
  for (const NodeId id : nodes) total += Tally(analysis, metric, id);
  return total.cell();
}

std::vector<NodeId> costliest(const Analysis& analysis, Metric metric,
                              std::span<const NodeId> nodes, std::size_t most) {
  std::vector<std::pair<double, NodeId>> ranked;
  for (const NodeId id : nodes) {
    if (const double value = Tally(analysis, metric, id).number(); value > 0)
      ranked.emplace_back(-value, id);
  }
  most = std::min(most, ranked.size());
  std::ranges::partial_sort(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(most));
  return {std::from_range, ranked | std::views::take(most) | std::views::values};
}

}  // namespace layerheat
