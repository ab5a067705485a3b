// The fitted efficiencies, launch costs and error ranges, which core/predict/fit writes into
// fitted.json.
#pragma once

#include <array>

#include "core/base/enum_names.h"
#include "core/timing/gpus/gpus.h"
#include "core/timing/timings/forecast.h"

namespace layerheat::predict {

/// What was measured on a GPU for a kind of kernel, from the strongest evidence to the weakest.
enum class Evidence : std::uint8_t { models, operators, none };

struct Efficiencies {
  double compute = 1;
  double memory = 1;
  double kernel_us = 0;
  Evidence evidence = Evidence::none;
};

/// The range of the true time divided by the predicted time.
struct ErrorRange {
  double low = 1;
  double high = 1;
};

struct Fitted {
  /// Returns the figures for a GPU. A GPU that the user has described gets `Evidence::none`
  /// throughout.
  static Fitted of(const GpuSpec& gpu);

  /// Indexed by `is_narrow`, and then by `KernelKind`.
  std::array<std::array<Efficiencies, eager_kinds>, 2> kernels;
  double cache_speedup = 1;
  double host_us = 0;   ///< The host's time to launch one kernel.
  Interval host_range;  ///< The launch time on the fastest and on the slowest hosts.
  std::array<ErrorRange, magic_enum::enum_count<Evidence>()> errors;
};

}  // namespace layerheat::predict
