// The layers that optimize_for_mobile writes, for a LibTorch that was built without XNNPACK.
#pragma once

namespace layerheat::torch_runtime {

/// Registers the layers' classes and operators on top of PyTorch's ordinary kernels, unless
/// LibTorch has them.
void provide_mobile_layers();

}  // namespace layerheat::torch_runtime
