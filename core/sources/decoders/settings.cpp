#include "core/sources/decoders/settings.h"

#include <cmath>

#include "core/base/text.h"

namespace layerheat::decoders {

const Json& member(const Json& object, std::string_view key) {
  static const Json none;
  const auto found = object.find(key);
  return found == object.end() ? none : *found;
}

std::string text_in(const Json& value) { return value.is_string() ? value.get<std::string>() : ""; }

std::string property_text(const Json& value) {
  return value.is_string() ? value.get<std::string>()
                           : value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string shown(const Json& value) {
  constexpr std::size_t longest = 60;
  if (value.is_structured()) return value.is_array() ? "[…]" : "{…}";
  return printable(value.dump(-1, ' ', false, Json::error_handler_t::replace).substr(0, longest));
}

Settings::Settings(const Json& config, std::string_view defaults, std::string_view keys)
    : config_(config), defaults_(Json::parse(defaults)), keys_(Json::parse(keys)) {}

std::string Settings::key_given(std::string_view key) const {
  for (const std::string& each : split(keys_.value(key, std::string(key)), ' ')) {
    if (config_.contains(each)) return each;
  }
  return {};
}

const Json& Settings::operator[](std::string_view key) const {
  const std::string given = key_given(key);
  return given.empty() ? member(defaults_, key) : member(config_, given);
}

void Settings::refuse(std::string_view key, const Message& expected) const {
  const std::string given = key_given(key);
  fail(Fault::bad_file,
       say("Its setting {} is {}, but must be {}.", given.empty() ? key : given,
           shown((*this)[key]), expected),
       say("Correct the configuration, or download it again."));
}

std::int64_t Settings::size(std::string_view key, std::int64_t least, std::int64_t most) const {
  const Json& value = (*this)[key];
  const double number = value.is_number() ? value.get<double>() : -1;
  if (number < static_cast<double>(least) || number > static_cast<double>(most) ||
      number != std::floor(number))
    refuse(key, say("a whole number from {} to the limit of {}", least, grouped(most)));
  return static_cast<std::int64_t>(number);
}

std::optional<std::int64_t> Settings::optional_size(std::string_view key,
                                                    std::int64_t least) const {
  return (*this)[key].is_null() ? std::nullopt : std::optional(size(key, least));
}

bool Settings::flag(std::string_view key) const {
  const Json& value = (*this)[key];
  if (!value.is_null() && !value.is_boolean()) refuse(key, say("true or false"));
  return value == true;
}

std::string Settings::text(std::string_view key) const {
  const Json& value = (*this)[key];
  if (value.is_null()) return {};
  if (!value.is_string()) refuse(key, say("text"));
  return value.get<std::string>();
}

}  // namespace layerheat::decoders
