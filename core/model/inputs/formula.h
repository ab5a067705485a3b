// Sizes that a file names by a formula of others, such as past + seq or floor(height/2).
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace layerheat {

/// Evaluates a formula in Python's arithmetic, with the functions that SymPy prints. `variable`
/// gives each name's value. Returns nothing for other text, which is then a plain name.
std::optional<double> evaluate_formula(std::string_view text,
                                       const std::function<double(const std::string&)>& variable);

/// Returns the names in a formula, or none if `symbol` is not a formula.
std::set<std::string> variables_in(const std::string& symbol);

/// For each formula in `dims` that has exactly one name without a size, solves for that name.
void solve_formulas(std::map<std::string, std::int64_t>& dims);

}  // namespace layerheat
