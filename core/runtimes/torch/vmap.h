// Runs the steps into which an export spells out torch.vmap.
#pragma once

#include <ATen/core/ivalue.h>

namespace layerheat::torch_runtime {

/// `name` is that of PyTorch's Python function.
c10::IValue vmap_step(const std::string& name, const std::vector<c10::IValue>& arguments);
/// Closes the levels that a failed run has left open.
void leave_vmap();
/// The values of all items, where the tensor stands for one of them.
at::Tensor all_items(at::Tensor tensor);

}  // namespace layerheat::torch_runtime
