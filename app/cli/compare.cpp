#include <iostream>

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "core/compare/tables.h"

namespace layerheat::cli {

int compare_two(const Arguments& arguments) {
  const auto format = choose_format(arguments);
  if (!format) return print_error(format.error());
  const By by = arguments.by.value_or(By::node);
  if (const Result<> fine = compare::check_sorted_column(by, arguments.rows, arguments.outputs);
      !fine)
    return print_error(fine.error());
  const auto comparison = engine::compare(arguments.compare_request(), console_job());
  if (!comparison) return print_error(comparison.error());
  print_caveats(*comparison, arguments);
  if (const RunSettings& asked = arguments.plan.settings;
      !comparison->latency &&
      (asked.runs || asked.seconds || (arguments.settings_b.any() && !arguments.outputs)))
    std::cerr << "note: Nothing was timed. Add --profile.\n";
  if (comparison->outputs && !comparison->outputs->within())
    std::cerr << std::format(
        "note: The tolerances are --rtol {:g} and --atol {}. A quantized model needs wider ones.\n",
        arguments.tolerance.rtol,
        arguments.tolerance.atol ? std::format("{:g}", *arguments.tolerance.atol)
                                 : "1e-5 of the largest output");
  const int status =
      write_output(arguments, compare::write_comparison(*comparison, by, *format, arguments.rows));
  return status == 0 && comparison->outputs && !comparison->outputs->within() ? 1 : status;
}

}  // namespace layerheat::cli
