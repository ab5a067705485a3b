// The values of a configuration, which fall back on its family's defaults.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "core/base/result.h"

namespace layerheat::decoders {

using Json = nlohmann::json;

constexpr std::int64_t largest_size = 1 << 24;
constexpr std::int64_t most_layers = 2048;

/// Returns the member, or JSON null if `object` is not an object or lacks the key.
const Json& member(const Json& object, std::string_view key);

/// Returns a string's value, or an empty string for any other JSON.
std::string text_in(const Json& value);

/// A value of the wrong kind throws a `Failure` that names its key.
class Settings {
 public:
  /// `config` must outlive this. `defaults` and `keys` are as in `Family`.
  Settings(const Json& config, std::string_view defaults, std::string_view keys = "{}");

  /// Whether the family has a default for this key.
  [[nodiscard]] bool applies(std::string_view key) const { return defaults_.contains(key); }
  [[nodiscard]] const Json& operator[](std::string_view key) const;

  [[nodiscard]] std::int64_t size(std::string_view key, std::int64_t least = 1,
                                  std::int64_t most = largest_size) const;
  /// Returns nothing if the setting is null, or is missing and has no default.
  [[nodiscard]] std::optional<std::int64_t> optional_size(std::string_view key,
                                                          std::int64_t least = 1) const;
  /// A null setting counts as false.
  [[nodiscard]] bool flag(std::string_view key) const;
  /// Like `flag`, but false if the setting does not apply to the family.
  [[nodiscard]] bool option(std::string_view key) const { return applies(key) && flag(key); }
  /// A null setting counts as an empty string.
  [[nodiscard]] std::string text(std::string_view key) const;

  [[noreturn]] void refuse(std::string_view key, const Message& expected) const;

 private:
  /// Returns the key under which the configuration stores a setting, or an empty string.
  [[nodiscard]] std::string key_given(std::string_view key) const;

  const Json& config_;
  Json defaults_;
  Json keys_;
};

/// Returns a string as it is, and any other value as JSON.
std::string property_text(const Json& value);

/// A short form of a value, for a message.
std::string shown(const Json& value);

}  // namespace layerheat::decoders
