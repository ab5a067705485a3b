// Runs the steps into which torch.export decomposes torch.vmap.
#pragma once

#include <ATen/core/ivalue.h>

namespace layerheat::torch_runtime {

/// `name` is the name of PyTorch's Python function.
c10::IValue vmap_step(const std::string& name, const std::vector<c10::IValue>& arguments);
/// Closes the levels that a failed run has left open.
void leave_vmap();
/// Unwraps a batched tensor, which inside vmap looks like one item, to the values of all items.
at::Tensor all_items(at::Tensor tensor);

}  // namespace layerheat::torch_runtime
