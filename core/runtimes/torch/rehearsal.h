// One untimed run on a GPU, to learn what only the live tensors show.
#pragma once

#include <set>

#include "core/runtimes/torch/runnable.h"

namespace layerheat::torch_runtime {

/// Returns the nodes that compute on the CPU. Also flattens each recurrent layer's weights into one
/// block, as PyTorch's modules do when they are moved; otherwise cuDNN would copy them in every
/// run.
std::set<std::int32_t> rehearse(Runnable& model, const Target& target);

}  // namespace layerheat::torch_runtime
