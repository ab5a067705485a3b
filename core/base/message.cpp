#include "core/base/message.h"

#include <algorithm>

#include <map>
#include <set>
#include "core/base/text.h"

namespace layerheat {
namespace {

/// Puts the arguments into the fields of `words`. An id may come from a saved file, so a wrong
/// field stays as it is. std::vformat would throw, or pad to any width.
std::string filled(std::string_view words, const std::vector<std::string>& arguments) {
  std::string text;
  std::size_t next = 0;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string_view rest = words.substr(at);
    const bool numbered = rest.size() > 2 && rest[0] == '{' && rest[2] == '}';
    std::size_t index = arguments.size();
    if (numbered) index = static_cast<std::size_t>(rest[1] - '0');
    if (rest.starts_with("{}")) index = next++;
    if (index < arguments.size()) {
      text += arguments[index];
      at += rest.find('}');
    } else {
      text += rest[0];
    }
  }
  return text;
}

void append(std::string& text, std::string_view separator, const std::string& part) {
  // A Chinese full stop holds its own space.
  const bool spaced = separator == " " && (text.ends_with("。") || part.starts_with('\n'));
  if (!text.empty() && !part.empty() && !spaced) text += separator;
  text += part;
}

bool has_code(const Message& message) {
  return message.form == Message::Form::code || std::ranges::any_of(message.arguments, has_code) ||
         std::ranges::any_of(message.advice, has_code);
}

}  // namespace

Message Message::with(Message more_advice) const {
  Message advised = *this;
  if (!more_advice.empty()) advised.advice.push_back(std::move(more_advice));
  return advised;
}

bool Message::operator==(const Message& other) const = default;

std::string Message::text(Place place, const Translate& translate) const {
  std::vector<std::string> parts;
  parts.reserve(arguments.size());
  for (const Message& argument : arguments) parts.push_back(argument.text(place, translate));
  std::string result;
  switch (form) {
    case Form::verbatim: result = id; break;
    case Form::code: result = '\n' + id; break;
    case Form::words: result = filled(translate ? translate(id) : id, parts); break;
    case Form::list:
      for (const std::string& part : parts) append(result, id, part);
      break;
    case Form::by_place:
      if (const auto index = static_cast<std::size_t>(place); !parts.empty())
        result = parts[index < parts.size() ? index : 0];
      break;
  }
  for (const Message& each : advice) append(result, " ", each.text(place, translate));
  return result;
}

std::string Message::printable_text(Place place, const Translate& translate) const {
  if (!has_code(*this)) return printable(text(place, translate));
  std::vector<std::string> lines = split(text(place, translate), '\n');
  std::ranges::transform(lines, lines.begin(), printable);
  return join(lines, "\n");
}

Message number_words(std::string_view text) { return with_arguments(text, {}); }

Message code(std::string_view lines) { return {Message::Form::code, std::string(lines)}; }

Message verbatim(std::string_view text) { return {Message::Form::verbatim, std::string(text)}; }

Message with_arguments(std::string_view id, std::vector<Message> arguments) {
  return {Message::Form::words, std::string(id), std::move(arguments)};
}

Message by_place(Message command_line, Message window) {
  return {Message::Form::by_place, "", {std::move(command_line), std::move(window)}};
}

Message joined(std::vector<Message> parts, std::string_view separator) {
  std::erase_if(parts, [](const Message& part) { return part.empty(); });
  if (parts.size() < 2) return parts.empty() ? Message() : std::move(parts[0]);
  return {Message::Form::list, std::string(separator), std::move(parts)};
}

Message listed(std::vector<Message> items, std::size_t most) {
  if (items.size() <= most) return joined(std::move(items), ", ");
  const std::size_t rest = items.size() - most;
  items.resize(most);
  return say("{} and {} more", joined(std::move(items), ", "), rest);
}

Message listed(const std::vector<std::string>& names, std::size_t most) {
  std::vector<Message> items(names.size());
  std::ranges::transform(names, items.begin(),
                         [](const std::string& name) { return verbatim(printable(name)); });
  return listed(std::move(items), most);
}

Message counted_nodes(std::int64_t count) {
  return count == 1 ? say("1 node") : say("{} nodes", grouped(count));
}

Message about(std::string_view name, Message message) {
  return joined({verbatim(printable(name)), std::move(message)}, ": ");
}

namespace {

/// The words of a message, without the names and figures in it.
std::string wording_of(const Message& message) {
  if (message.form != Message::Form::list)
    return message.form == Message::Form::verbatim ? "" : message.id;
  std::string words;
  for (const Message& part : message.arguments) words += wording_of(part);
  return words;
}

/// Sentences that are joined are merged one by one, and the arguments of a sentence become lists.
Message merged(const std::vector<const Message*>& alike, bool is_sentence) {
  constexpr std::size_t most_listed = 8;
  const Message& first = *alike[0];
  const auto is_like_first = [&](const Message* each) {
    return each->form == first.form && each->id == first.id &&
           each->arguments.size() == first.arguments.size();
  };
  if (!is_sentence || !std::ranges::all_of(alike, is_like_first)) {
    std::vector<Message> distinct;
    std::set<std::string> seen;
    for (const Message* each : alike) {
      if (seen.insert(each->text()).second) distinct.push_back(*each);
    }
    return listed(std::move(distinct), most_listed);
  }
  Message result = first;
  for (std::size_t place = 0; place < first.arguments.size(); ++place) {
    std::vector<const Message*> parts;
    parts.reserve(alike.size());
    for (const Message* each : alike) parts.push_back(&each->arguments[place]);
    result.arguments[place] = merged(parts, first.form == Message::Form::list);
  }
  return result;
}

}  // namespace

std::vector<Message> merge_repeats(const std::vector<Message>& messages) {
  constexpr std::size_t fewest = 3;
  std::map<std::string, std::vector<const Message*>> by_wording;
  for (const Message& each : messages) by_wording[wording_of(each)].push_back(&each);
  std::vector<Message> result;
  for (const Message& each : messages) {
    const std::string wording = wording_of(each);
    const std::vector<const Message*>& alike = by_wording[wording];
    if (alike.size() < fewest || wording.empty()) {
      result.push_back(each);
    } else if (alike[0] == &each) {
      result.push_back(joined({merged(alike, true), say("({} such notes)", alike.size())}));
    }
  }
  return result;
}

std::vector<std::string> texts_of(const std::vector<Message>& messages) {
  std::vector<std::string> texts(messages.size());
  std::ranges::transform(messages, texts.begin(), [](const Message& each) { return each.text(); });
  return texts;
}

}  // namespace layerheat
