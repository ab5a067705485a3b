// Python's arithmetic on sizes, which an exported program calls by name.
#pragma once

#include <ATen/core/ivalue.h>

namespace layerheat::torch_runtime {

/// `target` is written as _operator.mul is.
c10::IValue compute(const std::string& target, const std::vector<c10::IValue>& operands);

}  // namespace layerheat::torch_runtime
