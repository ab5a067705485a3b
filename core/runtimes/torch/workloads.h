// The operators with which LibTorch measures a device's limits.
#pragma once

#include <c10/core/Device.h>

#include "core/runtimes/machine/bench.h"
#include "core/timing/roofline/limits.h"

namespace layerheat::torch_runtime {

/// Its workloads change the use of TF32, which the caller must set again.
Bench bench_on(c10::Device device);

}  // namespace layerheat::torch_runtime
