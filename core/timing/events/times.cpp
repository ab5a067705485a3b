#include "core/timing/events/times.h"

#include <algorithm>
#include <cmath>

namespace layerheat {

void add_samples(Samples& total, const Samples& more) {
  total.resize(std::max(total.size(), more.size()));
  std::ranges::transform(more, total, total.begin(), std::plus{});
}

void Times::append(Times later) {
  const std::size_t before = run.size();
  const auto extend = [&](Samples& samples, const Samples& more) {
    samples.resize(before);
    samples.insert(samples.end(), more.begin(), more.end());
  };
  extend(run, later.run);
  extend(unattributed, later.unattributed);
  for (const auto& [kind, samples] : later.overheads) extend(overheads[kind], samples);
  const double later_share =
      static_cast<double>(later.run.size()) / static_cast<double>(run.size());
  for (auto& [id, unit] : units) unit.calls *= 1 - later_share;
  for (const auto& [id, samples] : later.units) {
    UnitSamples& unit = units[id];
    extend(unit.time, samples.time);
    unit.calls += samples.calls * later_share;
    unit.kernels.insert(samples.kernels.begin(), samples.kernels.end());
    unit.on_host = samples.on_host;
  }
  for (auto& [kind, samples] : overheads) samples.resize(run.size());
  for (auto& [id, unit] : units) unit.time.resize(run.size());

  Samples sorted = run;
  const auto median = sorted.begin() + (std::ssize(sorted) / 2);
  std::ranges::nth_element(sorted, median);
  if (before == 0 ||
      std::abs(later.timeline.length_us - *median) < std::abs(timeline.length_us - *median)) {
    timeline = std::move(later.timeline);
    bar_units = std::move(later.bar_units);
    idling = std::move(later.idling);
  }
}

void Times::take_out_profiler(double cost_us, double least_us) {
  Samples& taken = overheads.try_emplace(TimeKind::profiler, run.size()).first->second;
  for (auto& [id, unit] : units) {
    for (std::size_t index = 0; index < run.size(); ++index) {
      const double own =
          std::clamp(unit.time[index] - (unit.calls * least_us), 0.0, unit.calls * cost_us);
      unit.time[index] -= own;
      taken[index] += own;
    }
  }
}

}  // namespace layerheat
