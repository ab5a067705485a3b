// Reads the stack traces that PyTorch's exporters keep with each node.
#pragma once

#include <string>
#include <string_view>

namespace layerheat {

/// FILE:LINE of the innermost frame that is not PyTorch's own. Empty if there is none.
std::string users_line(std::string_view stack_trace);

}  // namespace layerheat
