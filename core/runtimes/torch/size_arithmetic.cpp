#include "core/runtimes/torch/size_arithmetic.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/name_table.h"
#include "core/base/result.h"
#include "core/base/text.h"

namespace layerheat::torch_runtime {

using c10::IValue;

IValue compute(const std::string& target, const std::vector<IValue>& operands) {
  const std::string op = target.substr(target.rfind('.') + 1);
  const auto number = [&](std::size_t index) -> long double {
    const c10::Scalar value = operands.at(index).toScalar();
    return value.isFloatingPoint() ? value.toDouble() : static_cast<long double>(value.toLong());
  };
  const long double a = number(0);
  const long double b = number(operands.size() - 1);
  const std::map<std::string_view, bool> tests{{"eq", a == b},
                                               {"ne", a != b},
                                               {"lt", a < b},
                                               {"le", a <= b},
                                               {"gt", a > b},
                                               {"ge", a >= b},
                                               {"and_", a != 0 && b != 0},
                                               {"or_", a != 0 || b != 0},
                                               {"sym_not", a == 0}};
  const std::map<std::string_view, long double> results{{"add", a + b},
                                                        {"sub", a - b},
                                                        {"mul", a * b},
                                                        {"floordiv", std::floor(a / b)},
                                                        {"mod", a - (b * std::floor(a / b))},
                                                        {"truediv", a / b},
                                                        {"pow", std::pow(a, b)},
                                                        {"neg", -a},
                                                        {"pos", a},
                                                        {"sym_max", std::max(a, b)},
                                                        {"sym_min", std::min(a, b)},
                                                        {"sym_float", a},
                                                        {"_sym_sqrt", std::sqrt(a)},
                                                        {"sym_int", std::trunc(a)},
                                                        {"trunc", std::trunc(a)},
                                                        {"floor", std::floor(a)},
                                                        {"ceil", std::ceil(a)},
                                                        {"round", std::nearbyint(a)}};
  if (tests.contains(op)) return tests.at(op);
  if (!results.contains(op))
    fail(Fault::cannot_run,
         say("The program calls {}, which cannot run without Python.", printable(target)));
  const bool real = one_of(op, "truediv sym_float _sym_sqrt") ||
                    (!one_of(op, "sym_int trunc floor ceil round") &&
                     std::ranges::any_of(operands, &IValue::isDouble));
  return real ? IValue(static_cast<double>(results.at(op)))
              : IValue(static_cast<std::int64_t>(results.at(op)));
}

}  // namespace layerheat::torch_runtime
