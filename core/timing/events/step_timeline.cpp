#include "core/timing/events/step_timeline.h"

#include <algorithm>
#include <cmath>

namespace layerheat {

bool StepTimeline::fits(const Graph& graph) const {
  const auto is_time = [](double time) { return std::isfinite(time) && time >= 0; };
  const auto is_period = [&](const auto& each) {
    return is_time(each.start_us) && is_time(each.length_us);
  };
  const auto is_label = [&](std::int32_t label) {
    return label >= 0 && label < std::ssize(labels);
  };
  const auto bar_fits = [&](const Bar& bar) {
    return is_period(bar) && is_label(bar.label) && bar.lane >= 0 &&
           std::max(bar.lane, bar.launch_lane) < std::ssize(lanes) && is_time(bar.launch_us) &&
           (!bar.node || graph.nodes.holds(bar.node));
  };
  return is_time(length_us) && is_time(busy_before_us) &&
         std::ranges::is_sorted(bars, {}, &Bar::start_us) && std::ranges::all_of(bars, bar_fits) &&
         std::ranges::all_of(longest_gaps, is_period) &&
         std::ranges::all_of(
             spans, [&](const Span& span) { return is_period(span) && is_label(span.label); });
}

std::vector<std::pair<double, double>> StepTimeline::idle_gaps() const {
  std::vector<std::pair<double, double>> gaps;
  if (std::ranges::none_of(lanes, &Lane::on_gpu)) return gaps;
  double until = busy_before_us;
  for (const Bar& bar : bars) {
    if (!lanes[static_cast<std::size_t>(bar.lane)].on_gpu) continue;
    if (bar.start_us > until) gaps.emplace_back(until, bar.start_us);
    until = std::max(until, bar.start_us + bar.length_us);
  }
  if (length_us > until) gaps.emplace_back(until, length_us);
  return gaps;
}

}  // namespace layerheat
