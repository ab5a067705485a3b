// The GPUs that a model can be held against without having one.
#pragma once

#include <span>

#include "core/base/result.h"

namespace layerheat::predict {

struct GpuSpec {
  std::string key;   ///< As it is typed: h100.
  std::string name;  ///< H100 SXM 80 GB
  std::int64_t memory_bytes = 0;
};

std::span<const GpuSpec> known_gpus();

/// By its key, in any case and with or without spaces.
Result<GpuSpec> gpu_called(std::string_view name);

}  // namespace layerheat::predict
