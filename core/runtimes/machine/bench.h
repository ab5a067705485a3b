// Measures the limits of a device, by timing small workloads that a runtime provides.
#pragma once

#include <cstdint>
#include <functional>

#include "core/timing/roofline/limits.h"

namespace layerheat {

enum class Workload : std::uint8_t {
  product,  ///< Multiplies two square matrices of side `size`.
  /// A padded 3×3 convolution with `convolution_channels` in and out, on a square of side `size`.
  convolution,
  stream,    ///< Negates `size` elements, out of place.
  launches,  ///< Negates one element `size` times in sequence.
  /// Like `launches`, but queued behind a product of side `blocking_side` that keeps the GPU busy.
  queued,
};

constexpr std::int64_t convolution_channels = 256;
constexpr std::int64_t blocking_side = 4096;

/// Prepares a workload. Returns a function that runs it once and waits for the device to finish.
using Bench =
    std::function<std::function<void()>(Workload workload, std::int64_t size, Arithmetic)>;

// Each limit is the best of several runs, since a busy machine only ever makes one slower.

/// Measures all limits except the peak FLOP rates. `usual` is the model's floating-point format.
Limits measure_limits(const Bench& bench, Arithmetic usual, bool on_gpu);
double measure_peak(const Bench& bench, Arithmetic arithmetic, bool on_gpu);

}  // namespace layerheat
