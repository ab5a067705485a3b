// Times the nodes of a model with PyTorch's own profiler.
#pragma once

#include "core/runtimes/torch/runnable.h"
#include "core/timing/events/records.h"

namespace layerheat::torch_runtime {

/// Unit N is node N. The device is synchronized once per run, never per node.
Records record_runs(Runnable& model, c10::Device device, int runs);

/// The most that one run holds of the device's allocator, on top of what it started with.
std::int64_t run_bytes(Runnable& model, c10::Device device);

}  // namespace layerheat::torch_runtime
