// Queries the NVIDIA driver. The driver is loaded at run time, so nothing links to it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/result.h"

namespace layerheat {

struct Gpu {
  std::string name;
  std::int64_t memory_bytes = 0;
  std::string capability;  ///< The compute capability, such as "9.0".
};

struct CudaDriver {
  /// For example "580.65.06, CUDA 13.0", which names the newest CUDA that the driver supports.
  std::string version;
  std::vector<Gpu> devices;
};

/// Returns the driver and its GPUs, or an error that says why no GPU can be used.
const Result<CudaDriver>& cuda_driver();

/// Makes this GPU current on the calling thread, so that no library starts on GPU 0 instead. This
/// allocates memory on the GPU. An error holds the driver's own message.
Result<> use_gpu(int index);

}  // namespace layerheat
