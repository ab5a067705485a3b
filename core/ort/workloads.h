// The models with which ONNX Runtime measures a device's limits.
#pragma once

#include "core/profile/limits.h"
#include "core/protocol/messages.h"

namespace layerheat::ort_runtime {

protocol::LoadSkeleton make_workload(Workload workload, std::int64_t size, Arithmetic arithmetic,
                                     bool on_gpu);

}  // namespace layerheat::ort_runtime
