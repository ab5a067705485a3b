// The best that a device can do under one runtime: the roofs of the roofline.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string_view>

#include "core/base/enum_names.h"
#include "core/model/graph/tensor_type.h"

namespace layerheat {

/// The number format in which a kernel multiplies. Each has a peak rate of its own.
enum class Arithmetic : std::uint8_t {
  float64,
  float32,
  tf32,
  float16,
  bfloat16,
  int8,
  float8,
  float4
};

/// Returns the type of the tensors that a kernel in this format reads.
DType dtype_of(Arithmetic arithmetic);

struct Limits {
  double flops_per_second = 0;  ///< The highest peak for the model's floating-point type.
  double bytes_per_second = 0;  ///< The bandwidth, counting both reads and writes.
  double launch_us = 0;         ///< The host's time for one operator with next to nothing to do.
  std::optional<double> kernel_us;     ///< A GPU's own time for such an operator.
  std::map<Arithmetic, double> peaks;  ///< Operations per second, for each format.

  /// Pass `measured = false` for published limits, which have no launch time.
  [[nodiscard]] bool valid(bool measured = true) const;
};

}  // namespace layerheat
