// Measures the limits of a device, by timing small workloads that a runtime provides.
#pragma once

#include <cstdint>
#include <functional>

#include "core/timing/roofline/limits.h"

namespace layerheat {

enum class Workload : std::uint8_t {
  product,      ///< Two square matrices of side `size`.
  convolution,  ///< 3×3 with padding, `convolution_channels` in and out, on a square of side
                ///< `size`.
  stream,       ///< Negates `size` elements into other memory.
  launches,     ///< Negates one element `size` times, each after the other.
  queued,       ///< The same, behind a product of side `blocking_side` that keeps the GPU busy.
};

constexpr std::int64_t convolution_channels = 256;
constexpr std::int64_t blocking_side = 4096;

/// Readies a workload, and gives a function that runs it once and returns when the device is done.
using Bench =
    std::function<std::function<void()>(Workload workload, std::int64_t size, Arithmetic)>;

// Each limit is the best of several runs, since a busy machine only ever makes one slower.

/// The limits but the peaks. `usual` is that of the model's floating-point type.
Limits measure_limits(const Bench& bench, Arithmetic usual, bool on_gpu);
double measure_peak(const Bench& bench, Arithmetic arithmetic, bool on_gpu);

}  // namespace layerheat
