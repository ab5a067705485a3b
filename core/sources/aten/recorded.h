// A profiler records an operator's arguments without names, and none of its results. This infers
// both.
#pragma once

#include "core/sources/aten/call.h"

namespace layerheat::aten {

/// Names the arguments that the rules read.
Call recorded_call(std::string op, std::vector<Argument> arguments);
/// Whether the operator's cost depends on an argument that is not a tensor.
bool reads_values(const std::string& op);
/// Infers the results' types from the arguments. If it cannot, it returns one unknown type.
std::vector<TensorType> outputs_of(const Call& call);

}  // namespace layerheat::aten
