// Limits that the user may set in the environment.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "core/base/text.h"

namespace layerheat {

constexpr std::int64_t largest_setting = 1'000'000'000;

/// Returns the environment variable's value if it is a positive integer, and else `otherwise`.
inline std::int64_t setting(const char* variable, std::int64_t otherwise) {
  const char* text = std::getenv(variable);
  const std::int64_t number = parse_integer(text != nullptr ? text : "").value_or(0);
  return number > 0 ? std::min(number, largest_setting) : otherwise;
}

}  // namespace layerheat
