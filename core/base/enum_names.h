// The names of enumerators, which are the words of the reports and of saved files.
#pragma once

// No enumeration here has more values, and a short range compiles fast.
#define MAGIC_ENUM_RANGE_MIN 0
#define MAGIC_ENUM_RANGE_MAX 63

#include <magic_enum/magic_enum.hpp>
#include <string_view>
#include <type_traits>

namespace layerheat {

template <class Enum>
  requires std::is_enum_v<Enum>
constexpr std::string_view name_of(Enum value) {
  return magic_enum::enum_name(value);
}

}  // namespace layerheat
