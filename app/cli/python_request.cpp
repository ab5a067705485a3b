#include "app/cli/python_request.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "core/base/advice.h"
#include "core/base/text.h"

namespace layerheat::cli {
namespace {

using RequestJson = nlohmann::ordered_json;

/// Returns the bytes that a string of the request stands for.
std::string bytes_in(const std::string& text) {
  if (text.contains('\0'))
    fail(Fault::usage, for_command_line("'{}' contains a null character.", printable(text)),
         for_command_line("Remove the character."));
  std::string bytes;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned byte = static_cast<unsigned char>(text[at]);
    if (byte >= 0x80U) byte = (byte << 6U) | (static_cast<unsigned char>(text.at(++at)) & 0x3FU);
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

/// Writes a value as it would be typed: a shape as 1x3x224x224, and another list with commas.
std::string typed_value(const RequestJson& value, bool is_shape) {
  const auto scalar = [](const RequestJson& item) {
    if (item.is_structured())
      fail(Fault::usage, for_command_line("An option's value is nested too deeply."),
           for_command_line("Pass numbers, text, or a list or a dictionary of those."));
    if (item.is_null()) return std::string("None");
    return item.is_string() ? bytes_in(item.get<std::string>()) : item.dump();
  };
  if (!value.is_array()) return scalar(value);
  if (is_shape && value.empty()) return "scalar";
  std::vector<std::string> items(value.size());
  std::ranges::transform(value, items.begin(), scalar);
  return join(items, is_shape ? "x" : ",");
}

/// Gives an option its value. The option's placeholder in the help says what a list means: one
/// shape, one use of the option for each item, or else items between commas.
void set_option(CLI::Option& option, const RequestJson& value) {
  if (value.is_null() || value == false) return;
  if (option.get_expected_max() == 0 && !value.is_boolean() && !value.is_number_integer())
    fail(Fault::usage, for_command_line("{} takes True or False.", option_name(option.get_name())));
  const std::string placeholder = option.get_type_name();
  const bool is_shape = placeholder.contains("SHAPE");
  const bool repeats = is_shape ? !std::ranges::all_of(value, &RequestJson::is_number)
                                : option.get_expected_max() > 1 || placeholder.ends_with("FILE") ||
                                      (placeholder.contains('=') && !placeholder.contains(','));
  if (value.is_object()) {
    for (const auto& [key, item] : value.items())
      option.add_result(bytes_in(key) + '=' + typed_value(item, is_shape));
  } else if (value.is_array() && repeats) {
    for (const RequestJson& item : value) option.add_result(typed_value(item, is_shape));
  } else {
    option.add_result(typed_value(value, is_shape));
  }
}

/// The parser makes the same checks, but its errors name flags.
void check_combinations(const CLI::Option& option) {
  if (option.empty()) return;
  const Message name = option_name(option.get_name());
  if (option.count() > 1 && option.get_expected_max() == 1 &&
      option.get_multi_option_policy() == CLI::MultiOptionPolicy::Throw)
    fail(Fault::usage, for_command_line("{} takes one value.", name));
  for (const CLI::Option* needed : option.get_needs()) {
    if (needed->empty())
      fail(Fault::usage, for_command_line("{} needs {}.", name, option_on(needed->get_name())));
  }
  for (const CLI::Option* excluded : option.get_excludes()) {
    if (!excluded->empty())
      fail(Fault::usage,
           for_command_line("{} and {} exclude each other.", name,
                            option_name(excluded->get_name())),
           for_command_line("Give one of them."));
  }
}

void apply_request(const RequestJson& request, CLI::App& app, Arguments& arguments) {
  CLI::App& command = *app.get_subcommand(request.at("command").get<std::string>());
  // The paths bypass the parser, which would take [a,b] for a list of two.
  for (const RequestJson& model : request.at("models"))
    arguments.models.emplace_back(bytes_in(model.get<std::string>()));
  for (CLI::Option* option : command.get_options()) {
    if (option->get_positional() && !arguments.models.empty()) option->required(false);
  }
  for (const RequestJson& entry : request.at("options")) {
    const std::string name = bytes_in(entry.at(0).get<std::string>());
    CLI::Option* option = command.get_option_no_throw("--" + replace_all(name, "_", "-"));
    if (option != nullptr) {
      set_option(*option, entry.at(1));
    } else if (!entry.at(1).is_null() && entry.at(1) != false) {
      fail(Fault::usage, for_command_line("There is no option {}.", printable(name)),
           for_command_line("See help(layerheat.stats)."));
    }
  }
  for (const CLI::Option* option : command.get_options()) check_combinations(*option);
  command.parse(std::vector<std::string>());
}

/// Leaves the line on standard input, since layerheat-window may take this process over.
std::string peek_line() {
  std::string line;
  std::getline(std::cin, line);
  const int copy = memfd_create("request", MFD_CLOEXEC);
  if (pwrite(copy, line.data(), line.size(), 0) == std::ssize(line)) dup2(copy, STDIN_FILENO);
  close(copy);
  return line;
}

}  // namespace

void parse_request(CLI::App& app, Arguments& arguments) {
  try {
    apply_request(RequestJson::parse(peek_line()), app, arguments);
  } catch (const RequestJson::exception& problem) {
    fail(Fault::usage,
         for_command_line("The request cannot be read: {}.", printable(problem.what())),
         for_command_line("Use the package and the program of one release."));
  }
}

}  // namespace layerheat::cli
