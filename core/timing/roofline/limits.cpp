#include "core/timing/roofline/limits.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

namespace layerheat {

DType dtype_of(Arithmetic arithmetic) {
  using enum DType;
  constexpr std::array types{float64,  float32, float32,       float16,
                             bfloat16, int8,    float8_e4m3fn, float4_e2m1};
  return types.at(static_cast<std::size_t>(arithmetic));
}

bool Limits::valid(bool measured) const {
  const auto usable = [](double value) { return std::isfinite(value) && value > 0; };
  return usable(flops_per_second) && usable(bytes_per_second) &&
         (usable(launch_us) || (!measured && launch_us == 0)) && usable(kernel_us.value_or(1)) &&
         std::ranges::all_of(peaks | std::views::values, usable);
}

}  // namespace layerheat
