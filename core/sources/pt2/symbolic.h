// Evaluates the sympy text in which torch.export writes dynamic sizes.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/count.h"

namespace layerheat::pt2 {

using Symbols = std::map<std::string, std::int64_t>;

/// Evaluates text such as Mul(Integer(2), Symbol('s0', positive=True)). The result is unknown if
/// the text has an unknown symbol or function.
Count evaluate(std::string_view expression, const Symbols& symbols);

/// The names of the symbols in an expression, each once.
std::vector<std::string> symbols_in(std::string_view expression);

}  // namespace layerheat::pt2
