// What a device can do at best, as one runtime drives it: the roofs of the roofline.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string_view>

#include "core/base/enum_names.h"
#include "core/graph/tensor_type.h"

namespace layerheat {

/// The number format in which a kernel multiplies. Each has a peak rate of its own.
enum class Arithmetic : std::uint8_t { float64, float32, tf32, float16, bfloat16, int8, float8 };

/// The type of the tensors that it reads.
DType dtype_of(Arithmetic arithmetic);

struct Limits {
  double flops_per_second = 0;  ///< The highest peak for the model's floating-point type.
  double bytes_per_second = 0;  ///< Read and written.
  double launch_us = 0;         ///< The host's time for one operator with next to nothing to do.
  std::optional<double> kernel_us;     ///< A GPU's own time for such an operator.
  std::map<Arithmetic, double> peaks;  ///< Operations per second.

  /// Published limits have no time for a launch.
  [[nodiscard]] bool valid(bool measured = true) const;
};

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
