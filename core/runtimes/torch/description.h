// What LibTorch can tell about an operator and about a weight.
#pragma once

#include <ATen/core/Tensor.h>

#include "core/model/graph/operator_doc.h"
#include "core/model/values/located_weight.h"

namespace layerheat::torch_runtime {

/// LibTorch has the signatures of an operator's overloads, and no prose.
OperatorDoc describe_operator(const std::string& op);

/// Copies a tensor's values, and the scales of a quantized one.
LocatedWeight locate_weight(const at::Tensor& tensor);

}  // namespace layerheat::torch_runtime
