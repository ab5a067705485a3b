#include <iostream>

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/engine/files.h"
#include "app/engine/pages.h"
#include "core/base/enum_names.h"
#include "core/output/text/comparison_tables.h"
#include "core/output/text/json.h"
#include "core/sources/saved/saved.h"

namespace layerheat::cli {

namespace {

Result<std::string> comparison_as(const compare::Comparison& comparison, OutputFormat format, By by,
                                  const RowChoice& rows) {
  if (format == OutputFormat::html) return html_report(comparison, console_job());
  return compare::write_comparison(comparison, by, format, rows);
}

/// Timings that were taken in turns, and outputs, are in no saved analysis.
Result<> keep_reports(const compare::Comparison& comparison, const Arguments& arguments, By by) {
  const auto keep = [&](std::string_view name, const std::string& text) {
    return write_file(arguments.keep / name, text, {});
  };
  for (const char* name : {"report.txt", "report.csv", "report.md", "report.html"}) {
    LH_TRY(text, comparison_as(comparison, *format_of(name), by, arguments.rows));
    LH_CHECK(keep(name, text));
  }
  for (const By rows : {By::node, By::module, By::block, By::type, By::op}) {
    const Table table =
        compare::bundle_table(comparison, rows, compare::bundles_by(rows, comparison));
    LH_CHECK(keep(std::format("{}.json", name_of(rows)), json_text(json_of(table))));
  }
  LH_CHECK(keep("a.layerheat", to_saved(*comparison.sides[0])));
  return keep("b.layerheat", to_saved(*comparison.sides[1]));
}

}  // namespace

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
        "note: The tolerances are --rtol {:g} and --atol {}.{}\n", arguments.tolerance.rtol,
        arguments.tolerance.atol ? std::format("{:g}", *arguments.tolerance.atol)
                                 : "1e-5 of the largest output",
        arguments.tolerance.atol
            ? ""
            : " For a quantized model, give the largest error that you accept as --atol.");
  if (const Result<> kept =
          arguments.keep.empty() ? Result<>() : keep_reports(*comparison, arguments, by);
      !kept)
    return print_error(kept.error());
  const Result<std::string> text = comparison_as(*comparison, *format, by, arguments.rows);
  const int status = text ? write_output(arguments, *text) : print_error(text.error());
  return status == 0 && comparison->outputs && !comparison->outputs->within() ? 1 : status;
}

}  // namespace layerheat::cli
