// Lets a model run on the CPU without the arithmetic on its large tensors, to find their shapes.
#pragma once

#include <ATen/core/Tensor.h>
#include <c10/core/impl/LocalDispatchKeySet.h>

#include "core/model/graph/tensor_type.h"

namespace layerheat::torch_runtime {

/// While one lives, an operator on a large tensor gives a blank: a tensor of the right shape whose
/// values were never computed, and which takes no memory. Whatever is made from a blank is one too.
/// An operator that needs a blank's values for a size or a branch throws.
class ShapesOnly {
 public:
  ShapesOnly();
  ShapesOnly(const ShapesOnly&) = delete;
  ShapesOnly& operator=(const ShapesOnly&) = delete;
  ~ShapesOnly();

  /// Undefined if the tensor is small enough to have values.
  [[nodiscard]] static at::Tensor blank_input(const TensorType& type);

 private:
  c10::impl::IncludeDispatchKeyGuard active_;
};

}  // namespace layerheat::torch_runtime
