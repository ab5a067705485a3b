// Inlines every call in TorchScript's code, and keeps the module that each node came from.
#pragma once

#include <torch/csrc/jit/ir/ir.h>

namespace layerheat::torch_runtime {

/// Returns each node's module, as a dotted path. PyTorch's own inliner forgets which item of a
/// ModuleList a call went to.
std::unordered_map<const torch::jit::Node*, std::string> inline_calls(
    const std::shared_ptr<torch::jit::Graph>& graph);

}  // namespace layerheat::torch_runtime
