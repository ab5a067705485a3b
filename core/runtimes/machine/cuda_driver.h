// What the NVIDIA driver says of this machine. It is loaded at run time, so nothing links it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/result.h"

namespace layerheat {

struct Gpu {
  std::string name;
  std::int64_t memory_bytes = 0;
  std::string capability;  ///< As in 9.0.
};

struct CudaDriver {
  std::string version;  ///< As in "580.65.06, CUDA 13.0": the newest CUDA that it supports.
  std::vector<Gpu> devices;
};

/// The error says why no GPU can be used.
const Result<CudaDriver>& cuda_driver();

/// Makes the GPU the calling thread's own, so that no library starts on GPU 0 in its place. That
/// takes memory on it. The error holds the driver's own words.
Result<> use_gpu(int index);

}  // namespace layerheat
