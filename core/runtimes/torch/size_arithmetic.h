// Python's arithmetic on sizes, which an exported program calls by name.
#pragma once

#include <ATen/core/ivalue.h>

namespace layerheat::torch_runtime {

/// `target` is a name such as _operator.mul.
c10::IValue compute(const std::string& target, const std::vector<c10::IValue>& operands);

}  // namespace layerheat::torch_runtime
