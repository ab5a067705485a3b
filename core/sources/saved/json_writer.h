// Writes the structs of a saved format as JSON.
#pragma once

#include <simdjson.h>

#include <cmath>

#include "core/base/text.h"
#include "core/sources/saved/keys.h"

namespace layerheat::saved {

class JsonWriter {
 public:
  /// Returns the JSON of an object with the keys of all the `parts`, and a line's end.
  template <HasKeys... Parts>
  static std::string text_of(const Parts&... parts) {
    JsonWriter writer;
    writer.write_object(parts...);
    writer.text_.append('\n');
    std::string_view text;
    if (writer.text_.view().get(text) != simdjson::SUCCESS) throw std::bad_alloc();
    return std::string(text);
  }

 private:
  template <class... Parts>
  void write_object(const Parts&... parts) {
    char before = '{';
    const auto write_key = [&](std::string_view key, const auto& item, bool /*required*/) {
      text_.append(std::exchange(before, ','));
      text_.append('"');
      text_.append_raw(key);
      text_.append_raw("\":", 2);
      write(item);
    };
    (visit_keys(parts, write_key), ...);
    text_.append('}');
  }

  template <class T>
  void write(const T& value) {
    bool first = true;
    const auto write_item = [&](const auto& item) {
      if (!std::exchange(first, false)) text_.append_comma();
      write(item);
    };
    if constexpr (std::floating_point<T>) {
      std::isfinite(value) ? text_.append(value) : text_.append_null();
    } else if constexpr (std::integral<T>) {
      text_.append(value);
    } else if constexpr (std::same_as<T, std::string>) {
      // A file's name may hold any bytes.
      simdjson::validate_utf8(value) ? text_.escape_and_append_with_quotes(value)
                                     : text_.escape_and_append_with_quotes(printable(value));
    } else if constexpr (IsOptional<T>) {
      value ? write(*value) : text_.append_null();
    } else if constexpr (HasKeys<T>) {
      write_object(value);
    } else if constexpr (IsMap<T>) {
      text_.start_object();
      for (const auto& [key, item] : value) {
        write_item(key);
        text_.append_colon();
        write(item);
      }
      text_.end_object();
    } else {
      text_.start_array();
      if constexpr (IsTuple<T>) {
        std::apply([&](const auto&... items) { (write_item(items), ...); }, value);
      } else {
        for (const auto& item : value) write_item(item);
      }
      text_.end_array();
    }
  }

  simdjson::builder::string_builder text_;
};

}  // namespace layerheat::saved
