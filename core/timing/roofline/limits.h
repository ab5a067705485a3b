// What a device can do at best, as one runtime drives it: the roofs of the roofline.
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

}  // namespace layerheat
