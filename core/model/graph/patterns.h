// Names that differ only in numbers, and the one name that stands for them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace layerheat {

/// Replaces each number with *, so that layers.12.fc1 becomes layers.*.fc*.
std::string without_numbers(std::string_view name);

/// Replaces the numbers that differ with *: layers.*.fc1. The names may differ only in numbers.
std::string common_pattern(const std::vector<std::string_view>& names);

/// True if `name` matches `pattern`, in which each * stands for a number.
bool fits_pattern(std::string_view name, std::string_view pattern);

/// Returns the numbers that the pattern's stars stand for, or nothing if `name` does not fit.
std::vector<std::int64_t> numbers_at_stars(std::string_view name, std::string_view pattern);

}  // namespace layerheat
