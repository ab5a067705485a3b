// Reads JSON into the structs of a saved format. Whatever does not fit them throws a `Failure`.
#pragma once

#include <simdjson.h>

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/sources/saved/keys.h"

namespace layerheat::saved {

class JsonReader {
 public:
  static constexpr std::size_t most_depth = 64;

  /// Text that is shown in terminals must hold no control characters.
  enum class Texts : std::uint8_t { printable, exact };

  explicit JsonReader(Texts texts) : texts_(texts) { check(parser_.allocate(0, most_depth + 1)); }

  /// The result is valid until the next call.
  simdjson::dom::element parse(std::string_view text) {
    return checked(parser_.parse(text.data(), text.size()));
  }

  template <class T>
  [[nodiscard]] T get(simdjson::dom::element json) const {
    T value{};
    read(json, value);
    return value;
  }

  /// Returns the version under that key, or 0 if it is null.
  [[nodiscard]] int version(simdjson::dom::element json, std::string_view key) const {
    return get<std::optional<int>>(member(json, key)).value_or(0);
  }

  static simdjson::dom::element member(simdjson::dom::element json, std::string_view key) {
    auto found = json.at_key(key);
    if (found.error() == simdjson::NO_SUCH_FIELD)
      fail(Fault::bad_file, say("it lacks the key '{}'", key));
    return checked(std::move(found));
  }

 private:
  static void check(simdjson::error_code problem) {
    if (problem == simdjson::SUCCESS) return;
    if (problem == simdjson::MEMALLOC) throw std::bad_alloc();
    if (problem == simdjson::DEPTH_ERROR)
      fail(Fault::bad_file, say("it nests deeper than the limit of {} levels", most_depth));
    fail(Fault::bad_file, problem == simdjson::INCORRECT_TYPE
                              ? say("a value is of the wrong type")
                              : say("it is cut off, or is not JSON"));
  }

  template <class T>
  static T checked(simdjson::simdjson_result<T> result) {
    check(result.error());
    return result.value_unsafe();
  }

  template <class T>
  void read(simdjson::dom::element json, T& value) const {
    if constexpr (std::signed_integral<T>) {
      std::int64_t number = 0;
      if (json.get(number) != simdjson::SUCCESS || !std::in_range<T>(number))
        fail(Fault::bad_file, say("a count or an id is not a whole number"));
      value = static_cast<T>(number);
    } else if constexpr (std::is_arithmetic_v<T>) {
      check(json.get(value));
    } else if constexpr (std::same_as<T, std::string>) {
      const std::string_view text = checked(json.get_string());
      value = texts_ == Texts::printable ? printable(text) : std::string(text);
    } else if constexpr (IsOptional<T>) {
      json.is_null() ? value.reset() : read(json, value.emplace());
    } else if constexpr (HasKeys<T>) {
      read_keys(json, value);
    } else if constexpr (IsMap<T>) {
      for (const auto [key, item] : checked(json.get_object())) read(item, value[printable(key)]);
    } else if constexpr (IsTuple<T>) {
      std::size_t index = 0;
      std::apply([&](auto&... items) { (read(checked(json.at(index++)), items), ...); }, value);
    } else {
      const simdjson::dom::array items = checked(json.get_array());
      value.reserve(items.size());
      for (const simdjson::dom::element item : items) read(item, value.emplace_back());
    }
  }

  template <class T>
  void read_keys(simdjson::dom::element json, T& value) const {
    const simdjson::dom::object object = checked(json.get_object());
    auto next = object.begin();  // The keys may come in any order, but mostly come in ours.
    visit_keys(value, [&](std::string_view key, auto& item, bool required) {
      if (next != object.end() && next.key_equals(key)) {
        read(next.value(), item);
        ++next;
      } else if (required || object.at_key(key).error() == simdjson::SUCCESS) {
        read(member(json, key), item);
      }
    });
  }

  Texts texts_;
  simdjson::dom::parser parser_;
};

}  // namespace layerheat::saved
