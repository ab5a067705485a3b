// The values of a configuration, with its family's defaults behind them.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "core/base/result.h"
#include "core/sources/decoders/families.h"

namespace layerheat::decoders {

using Json = nlohmann::json;

constexpr std::int64_t largest_size = 1 << 24;
constexpr std::int64_t most_layers = 2048;

/// The member, or null if `object` is none or lacks it.
const Json& member(const Json& object, std::string_view key);

/// Empty for a value that is no text.
std::string text_in(const Json& value);

/// A value of the wrong kind throws a `Failure` that names its key.
class Settings {
 public:
  /// `config` must outlive this.
  Settings(const Json& config, const Family& family);

  /// Whether the family has a default for it.
  [[nodiscard]] bool applies(std::string_view key) const { return defaults_.contains(key); }
  [[nodiscard]] const Json& operator[](std::string_view key) const;

  [[nodiscard]] std::int64_t size(std::string_view key, std::int64_t least = 1,
                                  std::int64_t most = largest_size) const;
  /// Absent if it is null, or has no default and is not given.
  [[nodiscard]] std::optional<std::int64_t> optional_size(std::string_view key,
                                                          std::int64_t least = 1) const;
  /// Null is false.
  [[nodiscard]] bool flag(std::string_view key) const;
  /// As `flag`, but false if it does not apply.
  [[nodiscard]] bool option(std::string_view key) const { return applies(key) && flag(key); }
  /// Null is empty.
  [[nodiscard]] std::string text(std::string_view key) const;

  [[noreturn]] void refuse(std::string_view key, const Message& expected) const;

 private:
  /// The key that the configuration has for a setting; empty if it has none.
  [[nodiscard]] std::string key_given(std::string_view key) const;

  const Json& config_;
  Json defaults_;
  Json keys_;
};

/// A short form of a value, for a message.
std::string shown(const Json& value);

}  // namespace layerheat::decoders
