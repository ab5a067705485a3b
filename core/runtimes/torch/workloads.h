// The operators with which LibTorch measures a device's limits.
#pragma once

#include <c10/core/Device.h>

#include "core/runtimes/machine/bench.h"
#include "core/timing/roofline/limits.h"

namespace layerheat::torch_runtime {

/// The workloads change the TF32 setting, so the caller must set it again afterwards.
Bench bench_on(c10::Device device);

}  // namespace layerheat::torch_runtime
