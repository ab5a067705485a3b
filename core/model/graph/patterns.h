// Names that differ only in numbers, and the one name that stands for them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace layerheat {

/// With * for each number: layers.*.fc* for layers.12.fc1.
std::string without_numbers(std::string_view name);

/// With * for the numbers that differ: layers.*.fc1. `without_numbers` must be equal for all names.
std::string common_pattern(const std::vector<std::string_view>& names);

/// Whether each * of `pattern` stands for a number in `name`.
bool fits_pattern(std::string_view name, std::string_view pattern);

}  // namespace layerheat
