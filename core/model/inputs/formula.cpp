#include "core/model/inputs/formula.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include <ranges>
#include "core/base/name_table.h"

namespace layerheat {
namespace {

constexpr std::size_t most_letters = 256;  // This also bounds the depth of recursion.

double remainder_of(double a, double b) { return a - (b * std::floor(a / b)); }

class Parser {
 public:
  Parser(std::string_view text, const std::function<double(const std::string&)>& variable)
      : rest_(text), variable_(variable) {}

  std::optional<double> whole() {
    const double value = sum();
    return valid_ && trim(rest_).empty() ? std::optional(value) : std::nullopt;
  }

 private:
  bool take(std::string_view sign) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(sign)) return false;
    rest_.remove_prefix(sign.size());
    return true;
  }

  double sum() {
    double value = product();
    for (bool adds = take("+"); adds || take("-"); adds = take("+"))
      value += adds ? product() : -product();
    return value;
  }

  double product() {
    double value = power();
    while (true) {
      if (take("*")) {
        value *= power();
      } else if (take("//")) {
        value = std::floor(value / power());
      } else if (take("/")) {
        value /= power();
      } else if (take("%")) {
        value = remainder_of(value, power());
      } else {
        return value;
      }
    }
  }

  double power() {
    if (take("-")) return -power();
    const double base = term();
    return take("**") ? std::pow(base, power()) : base;
  }

  double term() {
    rest_ = trim(rest_);
    const auto* const end = std::ranges::find_if_not(rest_, [](unsigned char letter) {
      return std::isalnum(letter) != 0 || letter == '_' || letter == '.';
    });
    const std::string word(rest_.begin(), end);
    rest_.remove_prefix(word.size());
    if (take("(")) return call(lower(word));
    valid_ = valid_ && !word.empty();
    if (word.empty()) return 0;
    const auto number = std::isdigit(word[0]) != 0 ? parse_real(word) : std::nullopt;
    return number ? *number : variable_(word);
  }

  double call(const std::string& function) {
    std::vector values{sum()};
    while (take(",")) values.push_back(sum());
    valid_ = valid_ && take(")");
    const double a = values.front();
    const double b = values.back();
    if (function == "max") return std::ranges::max(values);
    if (function == "min") return std::ranges::min(values);
    if (one_of(function, "floor floortoint int trunctoint")) return std::floor(a);
    if (one_of(function, "ceil ceiling ceiltoint")) return std::ceil(a);
    if (one_of(function, "mod pythonmod")) return remainder_of(a, b);
    if (function == "floordiv") return std::floor(a / b);
    if (function == "inttruediv") return a / b;
    valid_ = valid_ && function.empty() && values.size() == 1;
    return a;
  }

  std::string_view rest_;
  const std::function<double(const std::string&)>& variable_;
  bool valid_ = true;
};

}  // namespace

std::optional<double> evaluate_formula(std::string_view text,
                                       const std::function<double(const std::string&)>& variable) {
  return text.size() > most_letters ? std::nullopt : Parser(text, variable).whole();
}

std::set<std::string> variables_in(const std::string& symbol) {
  std::set<std::string> names;
  const auto note = [&](const std::string& name) {
    names.insert(name);
    return 1.0;
  };
  return evaluate_formula(symbol, note) ? names : std::set<std::string>();
}

void solve_formulas(std::map<std::string, std::int64_t>& dims) {
  constexpr std::int64_t largest = std::int64_t{1} << 40U;
  for (const auto& dim : std::map(dims)) {
    const std::string& formula = dim.first;
    std::set<std::string> open = variables_in(formula);
    std::erase_if(open, [&](const std::string& name) { return dims.contains(name); });
    if (open.size() != 1) continue;
    const auto value_at = [&](std::int64_t guess) {
      const auto size_of = [&](const std::string& name) {
        return static_cast<double>(dims.contains(name) ? dims.at(name) : guess);
      };
      return evaluate_formula(formula, size_of).value_or(std::nan(""));
    };
    const auto wanted = static_cast<double>(dim.second);
    const std::int64_t found =
        *std::ranges::partition_point(std::views::iota(std::int64_t{0}, largest),
                                      [&](std::int64_t guess) { return value_at(guess) < wanted; });
    // If several sizes give the same result, as in a division, the name stays unsolved.
    if (value_at(found) == wanted && value_at(found + 1) != wanted) dims[*open.begin()] = found;
  }
}

}  // namespace layerheat
