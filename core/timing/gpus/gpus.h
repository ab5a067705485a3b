// The GPUs for which times and memory can be predicted without the hardware.
#pragma once

#include <span>

#include "core/base/result.h"
#include "core/timing/roofline/limits.h"

namespace layerheat::predict {

struct GpuSpec {
  /// The name that users type, such as h100. Empty for a GPU that the user described.
  std::string key;
  std::string name;         ///< The name to show, such as H100 SXM 80 GB.
  std::string driver_name;  ///< The name that the driver and traces report.
  std::int64_t memory_bytes = 0;
  double cache_bytes = 0;  ///< The size of the L2 cache.
  int multiprocessors = 0;
  std::string like;           ///< The key of its efficiencies in fitted.json; empty if it has none.
  bool was_measured = false;  ///< True if the efficiencies were measured on this very card.
  /// The published limits. The 16-bit peaks assume 32-bit accumulation, as in PyTorch.
  Limits limits;
  std::optional<double> host_us;  ///< The host's time to launch one kernel, if the user gave it.
  /// The ratio of float32 units to integer units. Kernels that only move data compute with
  /// integers.
  int floats_per_integer = 2;
  /// The bandwidth of its links to the other GPUs of a machine, in one direction. 0 if only PCIe
  /// joins them.
  double link_bytes_per_second = 0;
  std::string file;         ///< The JSON file that describes the GPU, if any.
  std::string description;  ///< The keys and values of that file, as JSON.

  /// Returns the peak for this format. If the GPU lacks the format, returns the next wider format's
  /// peak, or a 32nd of the float32 peak for float64.
  [[nodiscard]] double peak(Arithmetic arithmetic) const;
};

std::span<const GpuSpec> known_gpus();

/// Finds a GPU by its key, ignoring case and spaces, or reads it from the JSON file of that name.
Result<GpuSpec> gpu_called(const std::string& name);
/// Parses the JSON that describes a GPU. docs/predicting.md lists the keys.
Result<GpuSpec> parse_gpu(std::string_view text);

}  // namespace layerheat::predict
