// Options that read one value, and refuse it in the same words.
#pragma once

#include <CLI/CLI.hpp>

#include "core/base/advice.h"
#include "core/base/enum_names.h"
#include "core/base/result.h"
#include "core/base/text.h"

namespace layerheat::cli {

constexpr int most_runs = 1'000'000;

/// Adds an option that passes its text to `take`, once for each time that it is given.
inline CLI::Option* add(CLI::App& command, const std::string& name, const std::string& value,
                        const std::string& help,
                        const std::function<void(const std::string&)>& take) {
  const auto each = [take](const std::vector<std::string>& texts) {
    std::ranges::for_each(texts, take);
  };
  CLI::Option* option = command.add_option_function<std::vector<std::string>>(name, each, help);
  return option->type_name(value)->expected(1)->allow_extra_args(false)->multi_option_policy(
      CLI::MultiOptionPolicy::TakeAll);
}

/// Returns the enumerator that `text` names. `names` lists the allowed ones, with | between them.
template <class Enum>
Enum choice_of(const std::string& option, const std::string& names, const std::string& text) {
  const auto choices = split(names, '|');
  if (!std::ranges::contains(choices, lower(text)))
    fail(Fault::usage, for_command_line("{} cannot be '{}'.", option_name(option), printable(text)),
         for_command_line("Use one of: {}.", join(choices, ", ")));
  return magic_enum::enum_cast<Enum>(lower(text)).value();
}

template <class Enum, class Target>
void add_choice(CLI::App& command, const std::string& name, const std::string& names,
                const std::string& help, Target& target) {
  add(command, name, names, help, [name, names, &target](const std::string& text) {
    target = choice_of<Enum>(name, names, text);
  });
}

inline int whole_number(const std::string& option, const std::string& text, int least, int most) {
  const auto number = parse_integer(text);
  if (!number || *number < least || *number > most)
    fail(Fault::usage,
         for_command_line("{} takes a whole number from {} to {}, not '{}'.", option_name(option),
                          least, grouped(most), printable(text)));
  return static_cast<int>(*number);
}

template <class Target>
void add_number(CLI::App& command, const std::string& name, const std::string& help, Target& target,
                int least, int most) {
  add(command, name, "N", help,
      [=, &target](const std::string& text) { target = whole_number(name, text, least, most); });
}

}  // namespace layerheat::cli
