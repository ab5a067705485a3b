// The fitted figures, which core/predict/fit writes into fitted.json.
#pragma once

#include <array>

#include "core/base/enum_names.h"
#include "core/timing/gpus/gpus.h"
#include "core/timing/timings/forecast.h"

namespace layerheat::predict {

/// What was measured on a GPU for a kind of kernel. Later ones are weaker.
enum class Evidence : std::uint8_t { models, operators, none };

struct Efficiencies {
  double compute = 1;
  double memory = 1;
  double kernel_us = 0;
  Evidence evidence = Evidence::none;
};

/// The true time over the predicted one.
struct ErrorRange {
  double low = 1;
  double high = 1;
};

struct Fitted {
  /// For a GPU that a user has described, nothing was measured.
  static Fitted of(const GpuSpec& gpu);

  /// By `is_narrow` and by `KernelKind`.
  std::array<std::array<Efficiencies, magic_enum::enum_count<KernelKind>()>, 2> kernels;
  double cache_speedup = 1;
  double host_us = 0;   ///< For launching one kernel.
  Interval host_range;  ///< The same, on the fastest and the slowest hosts.
  std::array<ErrorRange, magic_enum::enum_count<Evidence>()> errors;
};

}  // namespace layerheat::predict
