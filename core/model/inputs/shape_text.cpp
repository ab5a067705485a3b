#include "core/model/inputs/shape_text.h"

#include <algorithm>
#include <array>

#include "core/base/advice.h"
#include "core/base/text.h"
#include "core/model/graph/limits.h"

namespace layerheat {

std::string as_ascii(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 30> forms{{
      {"×", "x"},      {"✕", "x"},      {"ｘ", "x"},     {"，", ","},    {"、", ","},
      {"：", ":"},     {"；", ";"},     {"＝", "="},     {"（", "("},    {"）", ")"},
      {"［", "["},     {"］", "]"},     {"【", "["},     {"】", "]"},    {"\u00A0", " "},
      {"\u202F", " "}, {"\u2009", " "}, {"\u3000", " "}, {"\uFEFF", ""}, {"−", "-"},
      {"“", ""},       {"”", ""},       {"‘", ""},       {"’", ""},      {"\"", ""},
      {"'", ""},       {"{", ""},       {"}", ""},       {"\t", " "},    {"\n", " "},
  }};
  std::string result(text);
  for (const auto& [from, to] : forms) result = replace_all(std::move(result), from, to);
  for (int digit = 0; digit < 10; ++digit) {
    const std::string full_width{'\xEF', '\xBC', static_cast<char>(0x90 + digit)};
    result = replace_all(std::move(result), full_width, std::to_string(digit));
  }
  return std::string(trim(result));
}

namespace {

constexpr std::size_t most_axes = most_rank;

Message shape_example() { return say("Write it as 1x3x224x224, or as NAME=1x3x224x224:float32."); }

std::vector<std::string> words(std::string text, std::string_view separators) {
  std::ranges::replace_if(text, [&](char letter) { return separators.contains(letter); }, ' ');
  return split(text, ' ');
}

std::unexpected<Error> unknown_type(std::string_view name) {
  return error(Fault::usage, say("'{}' is not an element type.", printable(name)),
               say("Use float32, float16, bfloat16, int64, int32, uint8, bool or the like."));
}

/// Removes Python's keyword arguments, and returns the type that one of them named.
Result<DType> take_keywords(std::string& text) {
  DType dtype = DType::unknown;
  for (const std::string_view keyword : {"dtype=", "device=", "requires_grad=", "grad_fn="}) {
    const auto at = text.find(keyword);
    if (at == std::string::npos || at == 0 || !std::string_view(", (").contains(text[at - 1]))
      continue;
    const auto end = std::min(text.find_first_of(",)", at), text.size());
    const std::string value = text.substr(at + keyword.size(), end - at - keyword.size());
    if (keyword == "dtype=") {
      if (!parse_dtype(value)) return unknown_type(value);
      dtype = *parse_dtype(value);
    }
    text.erase(at, end - at);
  }
  for (const std::string_view keyword : {"(size=", "(shape="})
    text = replace_all(std::move(text), keyword, "(");
  return dtype;
}

Result<DType> take_trailing_type(std::string& text) {
  const auto at = text.find_last_of(":, ");
  if (at == std::string::npos) return DType::unknown;
  const std::string word(trim(text.substr(at + 1)));
  const auto dtype = parse_dtype(word);
  if (!dtype) {
    const bool meant_as_type = text[at] == ':' && at > 0 &&
                               std::string_view("0123456789])").contains(text[at - 1]) &&
                               !word.empty() && lower(word)[0] >= 'a' && word != "scalar" &&
                               word.find_first_of("([=") == std::string::npos;
    return meant_as_type ? Result<DType>(unknown_type(word)) : DType::unknown;
  }
  text.erase(text.find_last_not_of(":, ", at) + 1);
  return *dtype;
}

Result<Shape> parse_sizes(const std::string& text, std::string_view whole) {
  if (text == "scalar") return Shape{};
  std::string spaced = text;
  for (std::size_t at = 1; at + 1 < spaced.size(); ++at) {
    const auto beside = [&](std::size_t place) {
      return std::string_view("0123456789 -?").contains(text[place]);
    };
    if ((text[at] == 'x' || text[at] == 'X') && (beside(at - 1) || beside(at + 1)))
      spaced[at] = ',';
  }
  const std::string packed = replace_all(spaced, " ", "");
  if (packed.contains(",,") || packed.starts_with(','))
    return error(Fault::usage, say("A size is missing in '{}'.", printable(whole)),
                 shape_example());
  Shape shape;
  for (const std::string& word : words(spaced, "[](),*")) {
    const auto size = parse_integer(word);
    if (!size || *size < 0) {
      return error(Fault::usage,
                   say("'{}' in '{}' is not a size: every size must be a whole number.",
                       printable(word), printable(whole)),
                   shape_example());
    }
    shape.push_back(*size);
  }
  if (shape.empty() && text.find_first_of("[(") == std::string::npos)
    return error(Fault::usage, say("'{}' holds no shape.", printable(whole)), shape_example());
  if (shape.size() > most_axes)
    return error(Fault::usage,
                 say("'{}' has more than the limit of {} axes.", printable(whole), most_axes));
  if (!TensorType{DType::complex128, shape}.bytes().known())
    return error(Fault::usage, say("'{}' is too large to count in 64 bits.", printable(whole)),
                 say("Use smaller sizes."));
  return shape;
}

}  // namespace

Result<InputSpec> parse_input(std::string_view text) {
  std::string rest = as_ascii(text);
  InputSpec spec;
  LH_TRY(keyword_type, take_keywords(rest));
  LH_TRY(trailing_type, take_trailing_type(rest));
  spec.type.dtype = trailing_type == DType::unknown ? keyword_type : trailing_type;

  if (const auto at = rest.find_last_of("=:"); at != std::string::npos) {
    spec.name = trim(rest.substr(0, at));
    rest = trim(rest.substr(at + 1));
  }
  if (const auto bracket = rest.find_first_of("[("); bracket != std::string::npos && bracket > 0) {
    // A Python callable, or a type as in float32[1,3].
    const std::string prefix = rest.substr(0, bracket);
    if (prefix.contains("randint")) {
      const auto inner = rest.find_first_of("[(", bracket + 1);
      if (inner == std::string::npos)
        return error(Fault::usage, say("'{}' holds no shape.", printable(text)), shape_example());
      if (spec.type.dtype == DType::unknown) spec.type.dtype = DType::int64;
      rest.erase(0, inner);
    } else if (lower(prefix)[0] >= 'a') {
      if (const auto dtype = parse_dtype(prefix)) spec.type.dtype = *dtype;
      rest.erase(0, bracket);
    }
    // Remove the commas that the keywords left behind.
    rest = replace_all(replace_all(std::move(rest), ", ,", ","), ",,", ",");
  }
  LH_TRY(shape, parse_sizes(rest, text));
  spec.type.shape = std::move(shape);
  return spec;
}

Result<std::pair<std::string, std::string>> parse_assignment(std::string_view text,
                                                             std::string_view option) {
  const std::string rest = as_ascii(text);
  const auto at = rest.contains('=') ? rest.find('=') : rest.rfind(':');
  if (at == std::string::npos || at == 0) {
    return error(Fault::usage, say("{} takes NAME=VALUE, and '{}' has no name.",
                                   option_name(option), printable(text)));
  }
  return std::pair{std::string(trim(rest.substr(0, at))), std::string(trim(rest.substr(at + 1)))};
}

Result<std::pair<std::string, std::int64_t>> parse_dim(std::string_view text) {
  LH_TRY(pair, parse_assignment(text, "--dim"));
  const auto size = parse_integer(pair.second);
  if (!size || *size < 0)
    return error(Fault::usage, say("'{}' is not a size.", printable(pair.second)),
                 advice::write_dimension(printable(pair.first)));
  return std::pair{pair.first, *size};
}

Result<std::vector<long double>> parse_numbers(std::string_view text) {
  std::vector<long double> numbers;
  for (const std::string& word : words(lower(as_ascii(text)), "[](),")) {
    if (word == "true" || word == "false") {
      numbers.push_back(word == "true" ? 1 : 0);
    } else if (const auto integer = parse_integer(word)) {
      numbers.push_back(static_cast<long double>(*integer));
    } else if (const auto real = parse_real(word)) {
      numbers.push_back(*real);
    } else {
      return error(Fault::usage, say("'{}' is not a number.", printable(word)),
                   say("Write a value as 16000, 0.5, true or [1, 2]."));
    }
  }
  return numbers;
}

}  // namespace layerheat
