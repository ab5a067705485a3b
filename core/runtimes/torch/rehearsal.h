// One run on a GPU before any is timed, for what only the live tensors tell.
#pragma once

#include <set>

#include "core/runtimes/torch/runnable.h"

namespace layerheat::torch_runtime {

/// Gives the nodes that compute on the CPU. It also lays each recurrent layer's weights in one
/// block, as PyTorch's modules do when they are moved: cuDNN would else copy them in every run.
std::set<std::int32_t> rehearse(Runnable& model, const Target& target);

}  // namespace layerheat::torch_runtime
