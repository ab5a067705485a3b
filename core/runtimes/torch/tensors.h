// Conversions between LibTorch's values and our own.
#pragma once

#include <ATen/core/ivalue.h>

#include "core/model/values/tensor_stats.h"
#include "core/sources/aten/call.h"

namespace layerheat::torch_runtime {

TensorType type_of(const at::Tensor& tensor);
at::ScalarType scalar_type_of(DType dtype);
at::Tensor to_tensor(const HostTensor& host);

/// Calls `visit` on each defined tensor in a value, however it is nested. Objects are not entered.
void for_each_tensor(const c10::IValue& value, const std::function<void(const at::Tensor&)>& visit);
std::vector<at::Tensor> tensors_in(c10::ArrayRef<c10::IValue> values);

/// Whether a value is one of the objects in which int8 and mobile operators keep their weights.
bool is_packed(const c10::IValue& value);
/// Returns the tensors inside a packed object, each weight before its bias.
std::vector<at::Tensor> unpack(const c10::IValue& packed);

/// Describes a call from its live arguments. `schema` names them, and may be null.
aten::Call describe_call(std::string op, const c10::FunctionSchema* schema,
                         c10::ArrayRef<c10::IValue> arguments);

/// Returns a tensor's statistics, or nothing if it is complex or opaque. For a quantized tensor
/// they describe the stored integers.
std::optional<ValueStats> stats_of(const at::Tensor& tensor);

/// The last line of a TorchScript traceback, or the first of any other LibTorch error.
std::string reason_of(const std::exception& problem);

}  // namespace layerheat::torch_runtime
