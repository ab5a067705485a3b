// Reads the stack traces that PyTorch's exporters keep with each node.
#pragma once

#include <string>
#include <string_view>

namespace layerheat {

/// Returns FILE:LINE of the innermost frame outside PyTorch, or an empty string if there is none.
std::string users_line(std::string_view stack_trace);

}  // namespace layerheat
