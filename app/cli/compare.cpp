#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/engine/files.h"
#include "app/engine/pages.h"
#include "core/base/advice.h"
#include "core/output/saved_comparison/saved_comparison.h"
#include "core/output/text/formats.h"

namespace layerheat::cli {
namespace {

Message tolerances_note(const compare::Tolerance& tolerance) {
  if (tolerance.least_snr_db())
    return for_command_line("To accept more, give the largest error that you accept as {}.",
                            option_name("--atol"));
  const Message rtol = option_with("--rtol", std::format("{:g}", tolerance.rtol));
  if (tolerance.atol)
    return for_command_line("The tolerances are {} and {}.", rtol,
                            option_with("--atol", std::format("{:g}", *tolerance.atol)));
  return for_command_line("The tolerances are {} and {} of the largest output.", rtol,
                          option_with("--atol", "1e-5"));
}

}  // namespace

int compare_two(const Arguments& arguments) {
  const auto format = choose_format(arguments);
  if (!format) return print_error(format.error());
  const By by = arguments.by.value_or(By::node);
  // Whether a saved comparison has outputs is known only once it is read.
  Result<> sortable = compare::check_sorted_column(by, arguments.rows, arguments.outputs);
  if (!sortable && !arguments.saved_comparison) return print_error(sortable.error());
  const auto comparison = engine::compare(arguments.compare_request(), console_job());
  if (!comparison) return print_error(comparison.error());
  if (!sortable)
    sortable = compare::check_sorted_column(by, arguments.rows, comparison->outputs.has_value());
  if (!sortable) return print_error(sortable.error());

  print_caveats(*comparison, arguments);
  if (const RunSettings& asked = arguments.plan.settings;
      !comparison->latency &&
      (asked.runs || asked.seconds || (arguments.settings_b.any() && !arguments.outputs)))
    print_note(for_command_line("Nothing was timed. Add {}.", option_on("--profile")));
  const bool outputs_differ = comparison->outputs && !comparison->outputs->within();
  if (outputs_differ) print_note(tolerances_note(comparison->outputs->tolerance));

  int status = outputs_differ ? 1 : 0;
  if (!arguments.save.empty()) {
    const auto written = write_file(arguments.save, to_saved(*comparison), arguments.files_read());
    if (!written) status = print_error(written.error());
  }
  const Result<std::string> text =
      *format == OutputFormat::html
          ? html_report(*comparison, console_job())
          : compare::write_comparison(*comparison, by, *format, arguments.rows);
  return std::max(status, text ? write_output(arguments, *text) : print_error(text.error()));
}

}  // namespace layerheat::cli
