// Format 3 of the saved analysis. The names of the members are the file's keys. Once a format is
// released, a change needs a new one.
#pragma once

#include "core/sources/saved/format_2.h"

namespace layerheat::format_3 {

struct Conditions {
  std::optional<double> cpu_share;
  bool profiler_attached = false;
};
LH_KEYS(Conditions, cpu_share, profiler_attached)

struct Residents {
  std::vector<format_2::Id> gradients;
  std::vector<format_2::Id> kept;
  std::vector<format_2::Id> released;
  format_2::Sum other_bytes{0, true};
  bool sharded = false;
};
LH_KEYS(Residents, gradients, kept, released, other_bytes, sharded)

struct File : format_2::File {
  std::vector<Conditions> conditions;  ///< For each of `timings`.
  /// For each of `timings`: the gradients in the memory of its forecast.
  std::vector<format_2::Sum> gradient_bytes;
  Residents residents;
  bool lacks_weights = false;
};
NLOHMANN_DEFINE_DERIVED_TYPE_NON_INTRUSIVE(File, format_2::File, conditions, gradient_bytes,
                                           residents, lacks_weights)

}  // namespace layerheat::format_3
