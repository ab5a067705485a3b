#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <format>
#include <span>

namespace layerheat {
namespace {

template <class Number>
std::optional<Number> parse(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  Number value{};
  const auto [end, code] =
      std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), value);
  if (code != std::errc() || end != std::to_address(text.end())) return std::nullopt;
  return value;
}

/// Writes three significant digits, in the largest unit that keeps the number at 1 or more.
std::string scaled(double value, double step, std::span<const std::string_view> units, bool whole) {
  std::size_t unit = 0;
  for (; std::abs(value) >= 999.5 && unit + 1 < units.size(); ++unit) value /= step;
  int decimals = 0;
  if (std::abs(value) < 99.95) decimals = std::abs(value) < 9.995 ? 2 : 1;
  if (value == 0 || (whole && unit == 0 && value == std::floor(value))) decimals = 0;
  return std::format("{:.{}f}{}", value, decimals, units[unit]);
}

/// The length of the valid UTF-8 sequence that starts `text`, or 0.
std::size_t sequence_length(std::string_view text) {
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
  const unsigned lead = byte(0);
  if (lead < 0x80) return 1;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const std::size_t length = 2 + std::size_t{lead >= 0xE0} + std::size_t{lead >= 0xF0};
  if (text.size() < length) return 0;
  for (std::size_t at = 1; at < length; ++at) {
    if ((byte(at) & 0xC0U) != 0x80) return 0;
  }
  const bool overlong = (lead == 0xE0 && byte(1) < 0xA0) || (lead == 0xF0 && byte(1) < 0x90);
  const bool no_character = (lead == 0xED && byte(1) > 0x9F) || (lead == 0xF4 && byte(1) > 0x8F);
  return overlong || no_character ? 0 : length;
}

/// Returns the first `count` code points.
std::string_view first_letters(std::string_view text, std::size_t count) {
  std::size_t end = 0;
  for (; count > 0 && end < text.size(); --count)
    end += std::max<std::size_t>(sequence_length(text.substr(end)), 1);
  return text.substr(0, end);
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const auto first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return result;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  while (!text.empty()) {
    const auto end = std::min(text.find(separator), text.size());
    if (end > 0) parts.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    if (index > 0) text += separator;
    text += parts[index];
  }
  return text;
}

std::string join_some(std::vector<std::string> parts, std::size_t most) {
  if (parts.size() <= most) return join(parts, ", ");
  const std::size_t rest = parts.size() - most;
  parts.resize(most);
  return std::format("{} and {} more", join(parts, ", "), rest);
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string printable(std::string_view text) {
  if (std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; }))
    return std::string(text);
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const std::size_t length = sequence_length(text);
    const auto lead = static_cast<unsigned char>(text[0]);
    const bool control =
        lead < 0x20 || lead == 0x7F ||
        (length == 2 && lead == 0xC2 && static_cast<unsigned char>(text[1]) < 0xA0);
    result += length == 0 || control ? "\uFFFD" : text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

std::size_t display_width(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(
      text, [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80; }));
}

std::string cut_in_middle(std::string_view path, std::size_t width) {
  const std::size_t length = display_width(path);
  if (length <= width || width == 0) return std::string(path);
  // A number, a star or a count says nothing without the name before it.
  const std::size_t letter = path.find_last_not_of("0123456789.*[]-,# ×");
  const std::size_t last = path.find_last_of("./", letter);
  const std::size_t name =
      last == std::string_view::npos ? 0 : display_width(path.substr(last + 1));
  if (name >= width) return cut_in_middle(path.substr(last + 1), width);
  const std::size_t tail = std::max(name, width / 2);
  return std::format("{}…{}", first_letters(path, width - 1 - tail),
                     path.substr(first_letters(path, length - tail).size()));
}

std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
  std::vector<std::string> lines;
  for (text = trim(text); !text.empty(); text = trim(text.substr(lines.back().size()))) {
    const std::string_view line = first_letters(text, width);
    const std::size_t space = text.rfind(' ', line.size());
    lines.emplace_back(line.size() == text.size() ? line : line.substr(0, space));
  }
  return lines;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  return parse<std::int64_t>(text);
}
std::optional<double> parse_real(std::string_view text) { return parse<double>(text); }

std::string grouped(std::int64_t value) {
  std::string digits = std::to_string(value);
  const std::size_t first = value < 0 ? 1 : 0;
  for (std::size_t end = digits.size(); end > first + 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string si_text(double value) {
  constexpr std::array<std::string_view, 7> units{"", " k", " M", " G", " T", " P", " E"};
  return scaled(value, 1000, units, true);
}

std::string bytes_text(double bytes) {
  constexpr std::array<std::string_view, 6> units{" B", " KiB", " MiB", " GiB", " TiB", " PiB"};
  return scaled(bytes, 1024, units, true);
}

std::string time_text(double microseconds) {
  constexpr std::array<std::string_view, 3> units{" µs", " ms", " s"};
  return scaled(microseconds, 1000, units, false);
}

std::string counted(std::int64_t count, std::string_view noun) {
  return std::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

}  // namespace layerheat
