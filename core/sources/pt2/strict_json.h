// JSON for files that may be damaged. Plain nlohmann::json would silently cast 1e308 or 2^40 to an
// int.
#pragma once

#include <concepts>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>

namespace layerheat {

template <class T, class Unused = void>
struct StrictSerializer : nlohmann::adl_serializer<T, Unused> {};

template <std::signed_integral Whole>
struct StrictSerializer<Whole> {
  template <class Json>
  static void to_json(Json& json, Whole number) {
    nlohmann::adl_serializer<Whole>::to_json(json, number);
  }

  template <class Json>
  static void from_json(const Json& json, Whole& number) {
    const auto* positive = json.template get_ptr<const std::uint64_t*>();
    const auto* any = json.template get_ptr<const std::int64_t*>();
    if (positive != nullptr ? !std::in_range<Whole>(*positive)
                            : any == nullptr || !std::in_range<Whole>(*any))
      throw Json::type_error::create(302, "a count or an id is not a whole number", &json);
    number = positive != nullptr ? static_cast<Whole>(*positive) : static_cast<Whole>(*any);
  }
};

template <class T>
struct StrictSerializer<std::optional<T>> {
  template <class Json>
  static void to_json(Json& json, const std::optional<T>& value) {
    json = value ? Json(*value) : Json();
  }

  template <class Json>
  static void from_json(const Json& json, std::optional<T>& value) {
    value = json.is_null() ? std::nullopt : std::optional(json.template get<T>());
  }
};

using StrictJson = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t,
                                        std::uint64_t, double, std::allocator, StrictSerializer>;

}  // namespace layerheat
