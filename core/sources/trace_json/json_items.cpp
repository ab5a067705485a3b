#include "core/sources/trace_json/json_items.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <condition_variable>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/sources/trace_json/value_ends.h"

namespace layerheat::traces {
namespace {

constexpr std::size_t piece_bytes = std::size_t{256} << 10U;  // A piece stays in the cache.
constexpr std::size_t most_item_bytes = std::size_t{32} << 20U;
constexpr std::size_t longest_key = 64;  // Each item holds a copy of its key.

/// Returns one past the end of the object whose members begin at `at`.
std::size_t take_members(std::string_view text, std::size_t at, bool in_arguments,
                         const TakeMember& take) {
  const auto skip = [&](std::size_t from, char mark) {
    while (from < text.size() &&
           (text[from] == mark || static_cast<unsigned char>(text[from]) <= ' '))
      ++from;
    return from;
  };
  while ((at = skip(at, ',')) < text.size() && text[at] == '"') {
    std::size_t key_end = at + 1;  // Keys repeat, so this loop is predicted, and beats a search.
    while (key_end < text.size() && text[key_end] != '"') ++key_end;
    key_end = text[key_end - 1] == '\\' ? end_of_string(text, at) : key_end + 1;
    const std::size_t start = skip(key_end, ':');
    if (start >= text.size()) return unfinished;
    const std::string_view key = text.substr(at + 1, key_end - at - 2);
    if (key == "args" && text[start] == '{' && !in_arguments) {
      at = take_members(text, start + 1, true, take);
      continue;
    }
    switch (text[start]) {
      case '"': at = end_of_string(text, start); break;
      case '{': at = end_of_nested(text, start); break;
      case '[': at = end_of_nested<'[', ']'>(text, start); break;
      default: at = first_of<',', '}', ' ', '\n', '\r', '\t'>(text, start);
    }
    if (at != unfinished) take(key, text.substr(start, at - start), in_arguments);
  }
  return at < text.size() && text[at] == '}' ? at + 1 : unfinished;
}

/// A stretch of the file, and the whole items in it.
struct Piece {
  std::string text;  ///< Ends with `item_padding` spaces.
  std::vector<JsonItem> items;
};

class Splitter {
 public:
  explicit Splitter(TextSource& source) : source_(source) {}

  /// Fills `piece` with the next stretch of the file. Returns false if there is none.
  bool read(Piece& piece) {
    if (closed_) return false;
    if (rest_.size() > most_item_bytes)
      fail(
          Fault::bad_file,
          say("One entry of the file is larger than the limit of {}.", bytes_text(most_item_bytes)),
          say("Record the trace again."));
    piece.text = rest_;
    if (!source_.append_to(piece.text, std::max(piece_bytes, rest_.size()))) return false;
    const std::size_t length = piece.text.size();
    piece.text.append(item_padding, ' ');
    const std::string_view text(piece.text.data(), length);
    piece.items.clear();
    rest_ = text.substr(split(text, piece.items));
    return true;
  }

  [[nodiscard]] bool closed() const { return closed_; }

 private:
  /// Lists the whole items in `text`, and returns the number of bytes that it has consumed.
  std::size_t split(std::string_view text, std::vector<JsonItem>& items) {
    std::size_t at = 0;
    while (at < text.size() && !closed_) {
      const char letter = text[at];
      if (depth_ > 0 && (letter == '{' || letter == '"')) {
        const std::size_t end = letter == '{' ? end_of_nested(text, at) : end_of_string(text, at);
        if (end == unfinished) break;
        const std::string_view value = text.substr(at, end - at);
        const bool in_list = depth_ == (is_list_ ? 1 : 2);
        if (letter == '{' && in_list) items.push_back({key_, value});
        if (letter == '"' && depth_ == 1 && !is_list_)
          key_ = value.substr(1, std::min(value.size() - 2, longest_key));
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

  TextSource& source_;
  std::string rest_;  ///< The start of an item that the next piece completes.
  std::string key_;
  std::int64_t depth_ = 0;
  bool is_list_ = false;
  bool closed_ = false;
};

/// Each thread takes a piece, parses it, and waits for its turn to keep the result.
class Pipeline {
 public:
  Pipeline(TextSource& source, const ParseItems& parse) : splitter_(source), parse_(parse) {}

  void work() {
    try {
      for (Piece piece; const std::optional<std::size_t> number = take(piece);) {
        const std::function<void()> keep = parse_(piece.items);
        std::unique_lock lock(keeping_);
        turn_ended_.wait(lock, [&] { return kept_ == number || failed_; });
        if (failed_) return;
        keep();
        ++kept_;
        turn_ended_.notify_all();
      }
    } catch (...) {
      const std::scoped_lock lock(keeping_);
      failed_ = true;
      turn_ended_.notify_all();
      throw;
    }
  }

  [[nodiscard]] bool closed() const { return splitter_.closed(); }

 private:
  std::optional<std::size_t> take(Piece& piece) {
    const std::scoped_lock lock(taking_);
    return splitter_.read(piece) ? std::optional(taken_++) : std::nullopt;
  }

  std::mutex taking_;
  Splitter splitter_;
  std::size_t taken_ = 0;
  const ParseItems& parse_;
  std::mutex keeping_;
  std::condition_variable turn_ended_;
  std::size_t kept_ = 0;
  bool failed_ = false;
};

}  // namespace

bool parse_items(TextSource& source, const ParseItems& parse) {
  constexpr int most_threads = 4;  // Reading and keeping take turns, so more would only wait.
  Pipeline pipeline(source, parse);
  std::vector<std::future<void>> helpers(static_cast<std::size_t>(
      std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, most_threads) - 1));
  for (auto& helper : helpers) helper = std::async(std::launch::async, [&] { pipeline.work(); });
  pipeline.work();
  for (auto& helper : helpers) helper.get();
  return pipeline.closed();
}

bool read_items(TextSource& source, const TakeItem& take) {
  return parse_items(source, [&](std::span<const JsonItem> items) {
    return [&take, items] {
      for (const auto& [key, text] : items) take(key, text);
    };
  });
}

bool read_members(std::string_view event, const TakeMember& take) {
  return take_members(event, 1, false, take) != unfinished;
}

std::optional<Period> period_of(std::string_view start_us, std::string_view duration_us) {
  constexpr std::int64_t longest_ns = 1'000'000'000'000'000;
  const auto start = nanoseconds_of(start_us);
  const auto duration = nanoseconds_of(duration_us);
  if (!start || !duration || *duration > longest_ns) return std::nullopt;
  return Period(*start, *start + *duration);
}

[[gnu::flatten]] std::optional<std::int64_t> nanoseconds_of(std::string_view microseconds) {
  constexpr std::int64_t most_us = 4'000'000'000'000'000;
  std::int64_t whole = 0;
  const auto [end, problem] = std::from_chars(microseconds.begin(), microseconds.end(), whole);
  const std::string_view rest(end, microseconds.end());
  if (problem != std::errc() || whole < 0 || whole > most_us) return std::nullopt;
  if (rest.empty()) return whole * 1000;
  if (std::ranges::any_of(rest, [](char letter) { return letter == 'e' || letter == 'E'; })) {
    const double value = parse_real(microseconds).value_or(-1);
    if (value < 0 || value > most_us) return std::nullopt;
    return std::llround(value * 1000);
  }
  std::int64_t thousandths = 0;
  for (std::size_t place = 1; place <= 3; ++place)
    thousandths =
        (thousandths * 10) + (place < rest.size() ? std::clamp(rest[place] - '0', 0, 9) : 0);
  return (whole * 1000) + thousandths;
}

}  // namespace layerheat::traces
