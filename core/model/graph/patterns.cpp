#include "core/model/graph/patterns.h"

#include <algorithm>
#include <ranges>

#include "core/base/text.h"

namespace layerheat {
namespace {

/// Removes the leading digits from `text`, and returns them.
std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

}  // namespace

std::string without_numbers(std::string_view name) {
  std::string result;
  for (bool in_number = false; const char letter : name) {
    if (!is_digit(letter) || !in_number) result += is_digit(letter) ? '*' : letter;
    in_number = is_digit(letter);
  }
  return result;
}

std::string common_pattern(const std::vector<std::string_view>& names) {
  std::vector<std::string_view> rests = names;
  std::string result;
  while (!rests.empty() && !rests[0].empty()) {
    const std::string_view number = take_digits(rests[0]);
    bool same = true;
    for (std::string_view& rest : rests | std::views::drop(1)) same &= take_digits(rest) == number;
    result += same ? number : "*";
    const auto letters =
        static_cast<std::size_t>(std::ranges::find_if(rests[0], is_digit) - rests[0].begin());
    result += rests[0].substr(0, letters);
    for (std::string_view& rest : rests) rest.remove_prefix(std::min(letters, rest.size()));
  }
  return result;
}

bool fits_pattern(std::string_view name, std::string_view pattern) {
  for (const char letter : pattern) {
    if (letter == '*' ? take_digits(name).empty() : !name.starts_with(letter)) return false;
    if (letter != '*') name.remove_prefix(1);
  }
  return name.empty();
}

std::vector<std::int64_t> numbers_at_stars(std::string_view name, std::string_view pattern) {
  std::vector<std::int64_t> numbers;
  if (!fits_pattern(name, pattern)) return numbers;
  for (const char letter : pattern) {
    if (letter == '*') numbers.push_back(parse_integer(take_digits(name)).value_or(0));
    if (letter != '*') name.remove_prefix(1);
  }
  return numbers;
}

}  // namespace layerheat
