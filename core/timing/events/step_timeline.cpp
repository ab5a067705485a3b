#include "core/timing/events/step_timeline.h"

#include <algorithm>
#include <cmath>

namespace layerheat {

bool StepTimeline::fits(const Graph& graph) const {
  const auto is_time = [](double time) { return std::isfinite(time) && time >= 0; };
  return is_time(length_us) && is_time(busy_before_us) &&
         std::ranges::is_sorted(bars, {}, &Bar::start_us) &&
         std::ranges::all_of(bars, [&](const Bar& bar) {
           return is_time(bar.start_us) && is_time(bar.length_us) && bar.lane >= 0 &&
                  bar.lane < std::ssize(lanes) && bar.label >= 0 &&
                  bar.label < std::ssize(labels) && (!bar.node || graph.nodes.holds(bar.node));
         });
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
