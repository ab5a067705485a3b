// Finds where a JSON value ends, also in a damaged file. This is most of the work of reading a
// trace, so sound text is searched many bytes at a time. `item_padding` bytes must follow the text.
#pragma once

#include <emmintrin.h>

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "core/base/text.h"

namespace layerheat::traces {

constexpr std::size_t unfinished = std::string_view::npos;

/// Returns one past the end of the string or object that starts at `at`, or of the list if `open`
/// and `close` are brackets. No string holds a line's end. So a string with a stray quote ends with
/// its line, and so does an object whose closing brace that string swallowed.
template <char open = '{', char close = '}'>
[[gnu::noinline]] std::size_t end_byte_by_byte(std::string_view text, std::size_t at) {
  static constexpr auto matters = [] {
    std::array<bool, 256> table{};
    for (const char letter : {'"', '\\', '\n', open, close})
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
      depth += letter == open ? 1 : -1;
    }
    if (depth == 0 && !in_string) return at + 1;
  }
  return unfinished;
}

/// Returns a bit for each of `count` bytes, which is set where the byte is one of the `letters`.
template <unsigned count, char... letters>
std::uint64_t places_of(const char* bytes) {
  std::uint64_t places = 0;
#pragma GCC unroll 4
  for (unsigned at = 0; at < count; at += 16) {
    const __m128i part = _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes + at));
    const int found = _mm_movemask_epi8((_mm_cmpeq_epi8(part, _mm_set1_epi8(letters)) | ...));
    places |= static_cast<std::uint64_t>(found) << at;
  }
  return places;
}

/// Returns the place of the first of the `letters` from `at` on, or else the text's size.
template <char... letters>
std::size_t first_of(std::string_view text, std::size_t at) {
  for (; at < text.size(); at += 16) {
    if (const std::uint64_t places = places_of<16, letters...>(&text[at]))
      return std::min(at + static_cast<std::size_t>(std::countr_zero(places)), text.size());
  }
  return text.size();
}

/// Returns whether a string is all ASCII, with no escapes.
inline bool is_plain(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); at += 16) {
    const auto* bytes = reinterpret_cast<const __m128i*>(&text[at]);
    const auto high = static_cast<unsigned>(_mm_movemask_epi8(_mm_loadu_si128(bytes)));
    if (const std::uint64_t places = high | places_of<16, '\\'>(&text[at]))
      return at + static_cast<std::size_t>(std::countr_zero(places)) >= text.size();
  }
  return true;
}

inline std::size_t end_of_string(std::string_view text, std::size_t start) {
  const std::size_t end = first_of<'"', '\\', '\n'>(text, start + 1);
  return end < text.size() && text[end] == '"' ? end + 1 : end_byte_by_byte(text, start);
}

/// Returns one past the end of an object, or of a list if `open` and `close` are brackets.
template <char open = '{', char close = '}'>
std::size_t end_of_nested(std::string_view text, std::size_t start) {
  std::uint64_t in_string = 0;  // All ones if the block before ended inside a string.
  int depth = 0;
  for (std::size_t at = start; at < text.size(); at += 64) {
    const char* block = &text[at];
    std::uint64_t strings = places_of<64, '"'>(block);
#pragma GCC unroll 6
    for (unsigned shift = 1; shift < 64; shift *= 2) strings ^= strings << shift;
    strings ^= in_string;
    if ((places_of<64, '\\', '\n'>(block) & strings) != 0) break;
    for (auto marks = places_of<64, open, close>(block) & ~strings; marks != 0;
         marks &= marks - 1) {
      const std::size_t place = at + static_cast<std::size_t>(std::countr_zero(marks));
      if (place >= text.size()) return unfinished;
      depth += text[place] == open ? 1 : -1;
      if (depth == 0) return place + 1;
    }
    in_string = 0 - (strings >> 63U);
  }
  return end_byte_by_byte<open, close>(text, start);
}

}  // namespace layerheat::traces
