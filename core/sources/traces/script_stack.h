// For an operator that TorchScript calls, the profiler records the interpreter's whole stack:
// values that wait for later operators, and last the operator's own arguments.
#pragma once

#include "core/sources/aten/call.h"

namespace layerheat::traces {

/// Returns the operator's own arguments. The list is empty if their number is not known here, or if
/// several of the operator's overloads fit.
std::vector<aten::Argument> own_arguments(std::string_view op,
                                          const std::vector<aten::Argument>& stack);

}  // namespace layerheat::traces
