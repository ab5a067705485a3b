// Reads shapes and values as people type or paste them.
#pragma once

#include <string_view>
#include <utility>

#include "core/base/result.h"
#include "core/model/graph/graph.h"
#include "core/model/inputs/options.h"

namespace layerheat {

/// [NAME= or NAME:]SHAPE[:TYPE], where SHAPE is 1x3x224x224, 1,3,224,224, [1, 3, 224, 224],
/// torch.Size([1, 3]), torch.zeros(1, 3, dtype=torch.long), float16[1,3], and the like.
Result<InputSpec> parse_input(std::string_view text);

/// Parses NAME=TEXT or NAME:TEXT. `option` is named in the error.
Result<std::pair<std::string, std::string>> parse_assignment(std::string_view text,
                                                             std::string_view option);
Result<std::pair<std::string, std::int64_t>> parse_dim(std::string_view text);
/// Parses a number, true or false, or a list of them.
Result<std::vector<long double>> parse_numbers(std::string_view text);

/// Replaces what word processors and CJK keyboards type with plain ASCII.
std::string as_ascii(std::string_view text);

}  // namespace layerheat
