#include "core/insight/metrics/metric.h"

#include <algorithm>

namespace layerheat {

const MetricRow& row_of(Metric metric) {
  static const std::array<MetricRow, all_metrics.size()> rows{{
      {"params", say("Params"), say("params"), Unit::params, &Costs::params},
      {"macs", say("MACs"), say("MACs"), Unit::count, &Costs::macs},
      {"flops", say("FLOPs"), say("FLOPs"), Unit::count, &Costs::flops},
      {"activations", say("Activations"), say("activations"), Unit::count, &Costs::activations},
      {"latency_us", say("Latency"), say("time"), Unit::time, nullptr,
       [](const NodeTiming& node) { return std::optional(node.latency->median); }},
      {"held_bytes", say("Held at the peak"), say("memory at the peak"), Unit::bytes,
       &Costs::held_bytes},
      {"winnable_us", say("Possible saving"), say("avoidable time"), Unit::time, nullptr,
       [](const NodeTiming& node) {
         return node.latency->median <= 0 ? 0.0
                                          : node.roofline.transform([](const RooflinePoint& point) {
                                              return point.winnable_us;
                                            });
       }},
      {"param_bytes", say("Weights"), say("weight memory"), Unit::bytes, &Costs::param_bytes},
  }};
  return rows.at(std::to_underlying(metric));
}

Metric leading_metric(View view) {
  if (view.timed_now()) return Metric::latency;
  const Costs& total = view->counts.total;
  const bool lacks_flops = total.macs.blank() || total.flops.value == 0;
  return lacks_flops && total.params.value > 0 ? Metric::params : Metric::flops;
}

Cell time_cell(const Timings& timings, Cell time) {
  time.lower_bound = timings.recording.is_lower_bound();
  return time;
}

Cell rate_cell(const Timings& timings, Cell rate) {
  rate.upper_bound = timings.recording.is_lower_bound();
  return rate;
}

Cell latency_cell(const Timings& timings) { return time_cell(timings, timings.latency.median); }

Tally::Tally(View view, Metric metric, NodeId node) {
  const MetricRow& row = row_of(metric);
  timed_ = row.count == nullptr;
  if (!timed_) {
    count_ = view->counts.nodes[node].*row.count;
    return;
  }
  count_.exact = view.timed();
  if (!view.timed()) return;
  const NodeTiming& timing = view.timings->nodes[node];
  fused_ = static_cast<bool>(timing.fused_into);
  traced_ = view.timings->recording.from_trace();
  count_.exact = !timing.unknown;
  if (!timing.latency) return;
  const std::optional<double> time = row.time_us(timing);
  time_ = time.value_or(0);
  if (const auto [median, p5, p95] = *timing.latency; p5 < median / 2)
    noise_ = std::min(time_, median - p5);
  has_time_ = count_.exact = time.has_value();
}

Tally& Tally::operator+=(const Tally& other) {
  count_ += other.count_;
  time_ += other.time_;
  noise_ += other.noise_;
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

Cell measure(View view, Metric metric, std::span<const NodeId> nodes) {
  Tally total;
  for (const NodeId id : nodes) total += Tally(view, metric, id);
  return total.cell();
}

std::vector<NodeId> costliest(View view, Metric metric, std::span<const NodeId> nodes,
                              std::size_t most) {
  std::vector<std::pair<double, NodeId>> ranked;
  for (const NodeId id : nodes) {
    if (const double value = Tally(view, metric, id).number(); value > 0)
      ranked.emplace_back(-value, id);
  }
  most = std::min(most, ranked.size());
  std::ranges::partial_sort(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(most));
  return {std::from_range, ranked | std::views::take(most) | std::views::values};
}

}  // namespace layerheat
