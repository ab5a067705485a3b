// The models with which ONNX Runtime measures a device's limits.
#pragma once

#include "core/runtimes/machine/bench.h"
#include "core/runtimes/protocol/messages.h"
#include "core/timing/roofline/limits.h"

namespace layerheat::ort_runtime {

protocol::LoadSkeleton make_workload(Workload workload, std::int64_t size, Arithmetic arithmetic,
                                     bool on_gpu);

}  // namespace layerheat::ort_runtime
