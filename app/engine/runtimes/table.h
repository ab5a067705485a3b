// Every runtime that LayerHeat can time a model with.
#pragma once

#include <algorithm>

#include "app/engine/runtimes/runtime.h"

namespace layerheat {

const Runtime& libtorch();
const Runtime& onnx_runtime();

inline std::vector<const Runtime*> runtimes() { return {&libtorch(), &onnx_runtime()}; }

inline bool is_runtime_worker(const std::string& name) {
  return std::ranges::contains(runtimes(), name, &Runtime::worker_name);
}

}  // namespace layerheat
