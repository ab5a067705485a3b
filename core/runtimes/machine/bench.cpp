#include "core/runtimes/machine/bench.h"

#include <algorithm>
#include <limits>

#include "core/base/host.h"

namespace layerheat {
namespace {

constexpr double long_enough_us = 4000;
constexpr double repeat_for_us = 200'000;

double best_us(const std::function<void()>& run) {
  constexpr int fewest_runs = 3;
  run();
  double best = std::numeric_limits<double>::infinity();
  double spent = 0;
  for (int count = 0; count < fewest_runs || spent < repeat_for_us; ++count) {
    const double time = std::max(time_us(run), 1e-3);
    best = std::min(best, time);
    spent += time + 1;
  }
  return best;
}

/// Returns the best FLOP rate. The size doubles until a run is long enough to hide its start-up
/// cost.
double best_rate(const Bench& bench, Workload workload, Arithmetic arithmetic, std::int64_t first,
                 std::int64_t last, const std::function<double(double)>& flops) {
  double rate = 0;
  for (std::int64_t size = first; size <= last; size *= 2) {
    const double time = best_us(bench(workload, size, arithmetic));
    rate = std::max(rate, flops(static_cast<double>(size)) * 1e6 / time);
    if (time > long_enough_us) break;
  }
  return rate;
}

}  // namespace

Limits measure_limits(const Bench& bench, Arithmetic usual, bool on_gpu) {
  constexpr std::int64_t stream_bytes = std::int64_t{256} << 20U;  // Larger than any cache.
  constexpr std::int64_t launches = 500;
  // The host must finish launching these kernels before the blocking product ends.
  constexpr std::int64_t queued = 128;
  const std::int64_t elements = stream_bytes * 8 / bits_of(dtype_of(usual)).value();
  const double stream_us = best_us(bench(Workload::stream, elements, usual));
  Limits limits{.bytes_per_second = 2e6 * stream_bytes / stream_us,
                .launch_us = best_us(bench(Workload::launches, launches, usual)) / launches};
  if (!on_gpu) return limits;

  // A GPU streams so fast that the launch and the wait are a twentieth of the time, so subtract
  // them.
  const double empty_us = best_us(bench(Workload::launches, 1, usual));
  if (empty_us < stream_us / 2)
    limits.bytes_per_second = 2e6 * stream_bytes / (stream_us - empty_us);
  // Kernels that wait in the queue run back to back, however slow the host is. A profiler could
  // time one, but would slow every launch after it.
  const double one_us = best_us(bench(Workload::queued, 1, Arithmetic::float32));
  const double many_us = best_us(bench(Workload::queued, 1 + queued, Arithmetic::float32));
  limits.kernel_us =
      many_us > one_us ? std::min((many_us - one_us) / queued, limits.launch_us) : limits.launch_us;
  return limits;
}

double measure_peak(const Bench& bench, Arithmetic arithmetic, bool on_gpu) {
  constexpr double per_position = 2.0 * 9 * convolution_channels * convolution_channels;
  const double product = best_rate(bench, Workload::product, arithmetic, on_gpu ? 2048 : 256, 8192,
                                   [](double side) { return 2 * side * side * side; });
  // cuDNN's Winograd and FFT kernels skip operations that are counted, and so overstate a peak.
  if (on_gpu || arithmetic == Arithmetic::int8 || arithmetic == Arithmetic::float64) return product;
  // On the CPU, products and convolutions use different libraries, and either may be faster.
  return std::max(product, best_rate(bench, Workload::convolution, arithmetic, 14, 512,
                                     [](double side) { return per_position * side * side; }));
}

}  // namespace layerheat
