// Lets a model run on the CPU without the arithmetic on its large tensors, to find their shapes.
#pragma once

#include <ATen/core/Tensor.h>
#include <c10/core/impl/LocalDispatchKeySet.h>

#include "core/model/graph/tensor_type.h"

namespace layerheat::torch_runtime {

/// While this object lives, an operator on a large tensor returns a blank: a tensor of the right
/// shape whose values are never computed, and which takes no memory. Anything computed from a blank
/// is also a blank. An operator that needs a blank's values for a size or a branch throws.
class ShapesOnly {
 public:
  ShapesOnly();
  ShapesOnly(const ShapesOnly&) = delete;
  ShapesOnly& operator=(const ShapesOnly&) = delete;
  ~ShapesOnly();

  /// Returns a blank, or an undefined tensor if the type is small enough to get real values.
  [[nodiscard]] static at::Tensor blank_input(const TensorType& type);

 private:
  c10::impl::IncludeDispatchKeyGuard active_;
};

}  // namespace layerheat::torch_runtime
