// The GPUs that a model can be held against without having one.
#pragma once

#include <span>

#include "core/base/result.h"
#include "core/timing/roofline/limits.h"

namespace layerheat::predict {

struct GpuSpec {
  std::string key;          ///< As it is typed: h100. Empty for one that a user has described.
  std::string name;         ///< H100 SXM 80 GB
  std::string driver_name;  ///< As its driver and its traces call it.
  std::int64_t memory_bytes = 0;
  double cache_bytes = 0;  ///< Of level 2.
  int multiprocessors = 0;
  std::string like;           ///< The key under which its efficiencies were fitted; empty for none.
  bool was_measured = false;  ///< True if the efficiencies were measured on this very card.
  Limits limits;  ///< The published ones. The 16-bit peaks are with 32-bit sums, as in PyTorch.
  std::optional<double> host_us;  ///< For launching one kernel, where the user has given it.
  /// Its float32 units over its integer ones. Kernels that only move data compute with integers.
  int floats_per_integer = 2;
  std::string file;  ///< That describes it, if any.

  /// Of a format that it lacks, that of the next wider one.
  [[nodiscard]] double peak(Arithmetic arithmetic) const;
};

std::span<const GpuSpec> known_gpus();

/// By its key, in any case and with or without spaces; or from the JSON file of that name.
Result<GpuSpec> gpu_called(const std::string& name);
/// docs/predicting.md has the keys.
Result<GpuSpec> parse_gpu(std::string_view text);

}  // namespace layerheat::predict
