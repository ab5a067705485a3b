// Reads small pieces of JSON in which anything may be missing, or of another type.
#pragma once

#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/model/graph/limits.h"
#include "core/model/graph/tensor_type.h"

namespace layerheat::traces {

using Json = nlohmann::json;

/// Returns an empty object for text that is no JSON.
inline Json parse_json(std::string_view text) {
  Json parsed = Json::parse(text, nullptr, false);
  if (parsed.is_discarded()) return Json::object();
  return parsed;
}

inline const Json& null_json() {
  static const Json null;
  return null;
}

inline const Json& member(const Json& object, std::string_view key) {
  const auto found = object.find(key);
  return found != object.end() ? *found : null_json();
}

inline const Json& element(const Json& list, std::size_t index) {
  return list.is_array() && index < list.size() ? list[index] : null_json();
}

inline std::string text_of(const Json& value) {
  return value.is_string() ? value.get<std::string>() : "";
}

/// Returns -1 for anything but a whole number that is not negative.
inline std::int64_t whole_of(const Json& value) {
  return value.is_number_integer() ? std::max<std::int64_t>(value.get<std::int64_t>(), -1) : -1;
}

inline std::optional<Shape> shape_of(const Json& sizes) {
  if (!sizes.is_array() || std::cmp_greater(sizes.size(), most_rank)) return std::nullopt;
  Shape shape;
  for (const Json& size : sizes) shape.push_back(whole_of(size));
  return shape;
}

}  // namespace layerheat::traces
