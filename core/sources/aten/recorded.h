// A profiler records an operator's arguments by position, and none of its results. This adds both.
#pragma once

#include "core/sources/aten/call.h"

namespace layerheat::aten {

/// Names the arguments that the rules read.
Call recorded_call(std::string op, std::vector<Argument> arguments);
/// Whether its cost depends on an argument that is no tensor.
bool reads_values(const std::string& op);
/// The results that follow from the arguments. Where they do not, one of unknown type.
std::vector<TensorType> outputs_of(const Call& call);

}  // namespace layerheat::aten
