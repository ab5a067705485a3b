#include "core/insight/differences/interval.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>

#include "core/timing/timings/timings.h"

namespace layerheat::compare {
namespace {

Samples block_medians(const Samples& runs) {
  const std::size_t length = std::max<std::size_t>((runs.size() + turns - 1) / turns, 1);
  Samples medians;
  for (const auto block : runs | std::views::chunk(length))
    medians.push_back(spread_of({std::from_range, block}).median);
  return medians;
}

/// Returns the mean without the lowest and highest fifth, with Tukey and McLaughlin's interval. A
/// turn that another program disturbed neither moves the mean nor widens the interval.
Estimate trimmed_mean(Samples values) {
  // Student's t at 0.995, for 2 to 11 degrees of freedom; 20 blocks give 11.
  constexpr std::array quantiles{9.925, 5.841, 4.604, 4.032, 3.707,
                                 3.499, 3.355, 3.250, 3.169, 3.106};
  const std::size_t cut = values.size() / 5;
  if (cut == 0) return {spread_of(values).median};
  std::ranges::sort(values);
  const double least = values[cut];
  const double most = values[values.size() - 1 - cut];
  for (double& value : values) value = std::clamp(value, least, most);
  const auto count = static_cast<double>(values.size());
  const double mean = std::reduce(values.begin(), values.end()) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  const std::size_t kept = values.size() - (2 * cut);
  const auto middle = std::span(values).subspan(cut, kept);
  return {std::reduce(middle.begin(), middle.end()) / static_cast<double>(kept),
          quantiles.at(std::min(kept - 3, quantiles.size() - 1)) *
              std::sqrt(squares / static_cast<double>(kept * (kept - 1)))};
}

}  // namespace

Estimate median_of(const Samples& runs) {
  return {spread_of(runs).median, trimmed_mean(block_medians(runs)).margin};
}

Estimate difference_of(const Samples& a, const Samples& b, bool paired, double scale) {
  // The machine's speed drifts, but A and B share it within a turn, so compare turn by turn.
  if (paired && a.size() == b.size())
    return trimmed_mean({std::from_range, std::views::zip_transform(
                                              [&](double x, double y) { return y - (scale * x); },
                                              block_medians(a), block_medians(b))});
  const Estimate first = median_of(a);
  const Estimate second = median_of(b);
  Estimate difference{second.value - (scale * first.value)};
  if (first.margin && second.margin)
    difference.margin = std::hypot(scale * *first.margin, *second.margin);
  return difference;
}

}  // namespace layerheat::compare
