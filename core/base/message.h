// What LayerHeat says to people, as a value. Each front end turns it into its own words.
#pragma once

#include <cstdint>
#include <format>
#include <functional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace layerheat {

/// The front end that shows a message. Advice names a flag, a control or a keyword argument.
enum class Place : std::uint8_t { command_line, window, python };

struct Message {
  enum class Form : std::uint8_t {
    verbatim,  ///< `id` is the text itself: a name, a figure, or another library's words.
    words,     ///< `id` is the English, with {} for each argument. Translations are found by it.
    list,      ///< `id` goes between the arguments.
    by_place,  ///< An argument for each `Place`. A place that has none takes the first.
    code       ///< `id` is lines of a program. It comes last.
  };
  /// Returns an id's words in another language.
  using Translate = std::function<std::string(const std::string&)>;

  Form form = Form::verbatim;
  std::string id;
  std::vector<Message> arguments;
  std::vector<Message> advice;  ///< What to do next.

  [[nodiscard]] Message with(Message more_advice) const;
  [[nodiscard]] bool empty() const { return id.empty() && arguments.empty() && advice.empty(); }
  /// Returns the words, and then the advice.
  [[nodiscard]] std::string text(Place place = Place::command_line,
                                 const Translate& translate = {}) const;
  /// Returns `text` with no control characters but the line breaks of code.
  [[nodiscard]] std::string printable_text(Place place = Place::command_line,
                                           const Translate& translate = {}) const;
  bool operator==(const Message& other) const;
};

Message verbatim(std::string_view text);
/// A number with no unit, such as 0.998. The window writes it as the user's language does.
Message number_words(std::string_view text);
Message code(std::string_view lines);
Message with_arguments(std::string_view id, std::vector<Message> arguments);

template <class Argument>
Message as_argument(const Argument& argument) {
  if constexpr (std::is_same_v<Argument, Message>) {
    return argument;
  } else if constexpr (std::is_arithmetic_v<Argument>) {
    return verbatim(std::format("{}", argument));
  } else {
    return verbatim(argument);
  }
}

template <class Argument>
using AsText = std::string_view;

/// Words that the window translates. `id` must be a literal, since xgettext finds it by this name.
template <class... Arguments>
Message say(std::format_string<AsText<Arguments>...> id, const Arguments&... arguments) {
  return with_arguments({id.get().data(), id.get().size()}, {as_argument(arguments)...});
}

/// Words that only the command line and Python show. They are always in English.
template <class... Arguments>
Message for_command_line(std::format_string<AsText<Arguments>...> id,
                         const Arguments&... arguments) {
  return with_arguments({id.get().data(), id.get().size()}, {as_argument(arguments)...});
}

Message by_place(Message command_line, Message window);
/// Joins the parts that are not empty.
Message joined(std::vector<Message> parts, std::string_view separator = " ");
/// The first `most` items between commas, then "and N more".
Message listed(std::vector<Message> items, std::size_t most);
Message listed(const std::vector<std::string>& names, std::size_t most);
/// "1 node", "2 nodes".
Message counted_nodes(std::int64_t count);
/// "model.onnx: The file is empty."
Message about(std::string_view name, Message message);

/// Merges three or more messages that differ only in their arguments into one, which lists the
/// arguments and says how many messages there were.
std::vector<Message> merge_repeats(const std::vector<Message>& messages);

/// Returns each message in the command line's words.
std::vector<std::string> texts_of(const std::vector<Message>& messages);

}  // namespace layerheat
