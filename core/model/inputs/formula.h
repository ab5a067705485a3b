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

/// The value of `text`, in which `variable` gives that of each name. It takes Python's arithmetic
/// and the functions that SymPy prints. Absent for other text, which is then only a name.
std::optional<double> evaluate_formula(std::string_view text,
                                       const std::function<double(const std::string&)>& variable);

/// Empty if `symbol` is no formula.
std::set<std::string> variables_in(const std::string& symbol);

/// A size that is given for a formula settles the one name in it that has no size yet.
void solve_formulas(std::map<std::string, std::int64_t>& dims);

}  // namespace layerheat
