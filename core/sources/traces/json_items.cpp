#include "core/sources/traces/json_items.h"

#include <array>

#include "core/base/result.h"
#include "core/base/text.h"

namespace layerheat::traces {
namespace {

constexpr std::size_t piece_bytes = std::size_t{1} << 20U;
constexpr std::size_t most_item_bytes = std::size_t{32} << 20U;
constexpr std::size_t unfinished = std::string_view::npos;

/// One past the end of the string or object that starts at `at`. No string holds a line's end, so
/// one with a stray quote ends there, and so does an object whose brace it swallowed.
std::size_t end_of_value(std::string_view text, std::size_t at) {
  static constexpr auto matters = [] {
    std::array<bool, 256> table{};
    for (const char letter : std::string_view("\"\\\n{}"))
      table[static_cast<unsigned char>(letter)] = true;
    return table;
  }();
  bool in_string = false;
  for (int depth = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (!matters[static_cast<unsigned char>(letter)]) continue;
    if (letter == '\n' && in_string && trim(text.substr(0, at)).ends_with("},")) return at;
    if (letter == '"' || letter == '\n') {
      in_string = letter == '"' && !in_string;
    } else if (in_string) {
      at += letter == '\\' ? 1 : 0;
    } else if (letter != '\\') {
      depth += letter == '{' ? 1 : -1;
    }
    if (depth == 0 && !in_string) return at + 1;
  }
  return unfinished;
}

class Splitter {
 public:
  explicit Splitter(const TakeItem& take) : take_(take) {}

  /// Gives the length of what it is done with.
  std::size_t split(std::string_view text) {
    std::size_t at = 0;
    while (at < text.size() && !closed_) {
      const char letter = text[at];
      if (depth_ > 0 && (letter == '{' || letter == '"')) {
        const std::size_t end = end_of_value(text, at);
        if (end == unfinished) break;
        const std::string_view value = text.substr(at, end - at);
        const bool in_list = depth_ == (is_list_ ? 1 : 2);
        if (letter == '{' && in_list) take_(key_, value);
        if (letter == '"' && depth_ == 1 && !is_list_) key_ = value.substr(1, value.size() - 2);
        at = end;
        continue;
      }
      if (depth_ == 0) is_list_ = letter == '[';
      if (letter == '[' || letter == '{') ++depth_;
      if (depth_ > 0 && (letter == ']' || (letter == '}' && depth_ == 1 && !is_list_)))
        closed_ = --depth_ == 0;
      ++at;
    }
    return at;
  }

  [[nodiscard]] bool closed() const { return closed_; }

 private:
  const TakeItem& take_;
  std::string key_;
  std::int64_t depth_ = 0;
  bool is_list_ = false;
  bool closed_ = false;
};

}  // namespace

bool read_items(TextStream& stream, const TakeItem& take) {
  Splitter splitter(take);
  std::string text;
  while (!splitter.closed() && stream.append_to(text, std::max(piece_bytes, text.size()))) {
    const std::size_t length = text.size();
    text.append(item_padding, ' ');
    const std::size_t done = splitter.split({text.data(), length});
    text.resize(length);
    text.erase(0, done);
    if (!splitter.closed() && text.size() > most_item_bytes)
      fail(
          Fault::bad_file,
          say("One entry of the file is larger than the limit of {}.", bytes_text(most_item_bytes)),
          say("Record the trace again."));
  }
  return splitter.closed();
}

}  // namespace layerheat::traces
