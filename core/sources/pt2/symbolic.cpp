#include "core/sources/pt2/symbolic.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/name_table.h"

namespace layerheat::pt2 {
namespace {

using Number = long double;
constexpr Number unknown = std::numeric_limits<Number>::quiet_NaN();
constexpr int most_depth = 64;

Number apply(std::string_view function, const std::vector<Number>& values) {
  if (values.empty() || std::ranges::any_of(values, [](Number value) { return std::isnan(value); }))
    return unknown;
  const Number a = values.front();
  const Number b = values.back();
  if (one_of(function, "Integer Float ToFloat Identity")) return a;
  if (function == "Add") return std::reduce(values.begin(), values.end());
  if (function == "Mul")
    return std::reduce(values.begin(), values.end(), Number{1}, std::multiplies{});
  if (function == "Max") return std::ranges::max(values);
  if (function == "Min") return std::ranges::min(values);
  if (one_of(function, "FloorDiv CleanDiv")) return std::floor(a / b);
  if (function == "CeilDiv") return std::ceil(a / b);
  if (one_of(function, "Mod PythonMod")) return a - (b * std::floor(a / b));
  if (one_of(function, "Rational IntTrueDiv FloatTrueDiv")) return a / b;
  if (one_of(function, "Pow PowByNatural FloatPow")) return std::pow(a, b);
  if (one_of(function, "floor FloorToInt")) return std::floor(a);
  if (one_of(function, "ceiling CeilToInt")) return std::ceil(a);
  if (one_of(function, "TruncToInt TruncToFloat")) return std::trunc(a);
  if (a < b && one_of(function, "StrictLessThan LessThan Unequality")) return 1;
  if (a == b && one_of(function, "Equality LessThan GreaterThan")) return 1;
  if (a > b && one_of(function, "StrictGreaterThan GreaterThan Unequality")) return 1;
  if (function.ends_with("Than") || function.ends_with("quality")) return 0;
  if (function == "RoundToInt") return std::nearbyint(a);
  if (function == "OpaqueUnaryFn_sqrt") return std::sqrt(a);
  return function == "Abs" ? std::abs(a) : unknown;
}

/// Reads one term off the front of `rest`.
Number term(std::string_view& rest, const Symbols& symbols, int depth) {
  const auto end = std::min(rest.find_first_of("(,)"), rest.size());
  const std::string head = replace_all(std::string(trim(rest.substr(0, end))), "'", "");
  rest.remove_prefix(end);
  if (!rest.starts_with('(')) {
    if (const auto symbol = symbols.find(head); symbol != symbols.end()) return symbol->second;
    return parse_real(head).value_or(NAN);
  }
  if (depth > most_depth) rest = {};
  std::vector<Number> values;
  while (rest.starts_with('(') || rest.starts_with(',')) {
    rest.remove_prefix(1);
    const bool keyword = rest.substr(0, rest.find_first_of("(,)")).contains('=');
    const Number value = term(rest, symbols, depth + 1);
    if (!keyword) values.push_back(value);
  }
  if (!rest.starts_with(')')) return unknown;
  rest.remove_prefix(1);
  return apply(head == "Symbol" ? "Integer" : head, values);
}

}  // namespace

Count evaluate(std::string_view expression, const Symbols& symbols) {
  const Number value = term(expression, symbols, 0);
  return value >= 0 && value < 9e18L ? std::llround(value) : -1;
}

std::vector<std::string> symbols_in(std::string_view expression) {
  constexpr std::string_view opening = "Symbol('";
  std::vector<std::string> names;
  for (auto at = expression.find(opening); at != std::string_view::npos;
       at = expression.find(opening)) {
    expression.remove_prefix(at + opening.size());
    const std::string name(expression.substr(0, expression.find('\'')));
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

}  // namespace layerheat::pt2
