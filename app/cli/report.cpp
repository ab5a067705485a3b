#include <iostream>
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/engine/files.h"
#include "app/engine/pages.h"
#include "core/insight/breakdown/blocks.h"
#include "core/output/perfetto/trace_events.h"
#include "core/sources/saved/saved.h"

namespace layerheat::cli {
namespace {

Result<Analysis> analyse(const Arguments& arguments, const std::filesystem::path& model, By by) {
  LH_TRY(analysis,
         engine::analyse(arguments.analysis_request(model, arguments.command == Command::profile),
                         console_job()));
  if ((by == By::time || by == By::batch) && !analysis.profile())
    return error(Fault::usage, for_command_line("Those rows need timings, and this file has none."),
                 for_command_line("Use 'layerheat profile' or 'layerheat predict'."));
  if (!arguments.trace.empty() && !analysis.profile()) LH_CHECK(to_trace_events(analysis));

  return std::move(analysis);
}

/// One analysis for each GPU that was predicted for.
void add_each_gpu(Analysis analysis, const Arguments& arguments, std::vector<Analysis>& analyses) {
  if (arguments.predicted.size() < 2) {
    analyses.push_back(std::move(analysis));
    return;
  }
  std::vector<Timings> all = std::exchange(analysis.timings, {});
  for (auto [gpu, timings] : std::views::zip(arguments.predicted, all)) {
    Analysis& own = analyses.emplace_back(analysis);
    own.gpu = {gpu.name, gpu.memory_bytes};
    own.timings.push_back(std::move(timings));
  }
}

Result<> check_one_model(const Arguments& arguments, OutputFormat format) {
  if (arguments.predicted.size() > 1 &&
      (format == OutputFormat::html || !arguments.save.empty() || !arguments.trace.empty()))
    return error(Fault::usage,
                 for_command_line("A page, --save and --trace each hold the times of one GPU."),
                 for_command_line("Give one GPU at a time."));
  if (format == OutputFormat::html && arguments.models.size() > 1)
    return error(Fault::usage, for_command_line("A page shows one model."),
                 for_command_line("Give one at a time, or use 'layerheat compare' for two."));
  if ((!arguments.save.empty() || !arguments.trace.empty()) && arguments.models.size() > 1)
    return error(Fault::usage,
                 for_command_line("--save and --trace each write the file of one model."),
                 for_command_line("Give one model at a time."));
  return {};
}

}  // namespace

int report(const Arguments& arguments) {
  const auto format = choose_format(arguments);
  if (!format) return print_error(format.error());
  if (const Result<> fine = check_one_model(arguments, *format); !fine)
    return print_error(fine.error());
  By by = arguments.tensor_stats ? By::tensor : By::node;
  by = arguments.by.value_or(arguments.models.size() > 1 ? By::model : by);
  if (!arguments.by && arguments.predicted.size() > 1)
    by = arguments.plan.sweep.sizes.size() > 1 && *format != OutputFormat::json ? By::batch
                                                                                : By::model;

  if (const Result<> fine = check_sort(by, arguments.rows); !fine) return print_error(fine.error());
  if (arguments.rows.depth && by != By::node && by != By::module && by != By::block &&
      by != By::type)
    std::cerr << "note: These rows lie in no module, so --depth leaves them all.\n";
  // One bad file among several does not cost the others their rows, nor one output the other.
  int status = 0;
  std::vector<Analysis> analyses;
  for (const auto& model : arguments.models) {
    if (auto analysis = analyse(arguments, model, by)) {
      const std::size_t first = analyses.size();
      add_each_gpu(std::move(*analysis), arguments, analyses);
      print_caveats(std::span(analyses).subspan(first), arguments);
      if (by == By::type && !records_classes(analyses.back().graph))
        std::cerr << std::format(
            "note: {}: The file records no classes, so a layer's type is its main operator.\n",
            analyses.back().file_name());
    } else {
      status = std::max(status, print_error(analysis.error(), model));
    }
  }
  if (analyses.empty()) return status;
  if (!arguments.save.empty()) {
    const auto written = write_file(arguments.save, to_saved(analyses[0]), arguments.files_read());
    if (!written) status = print_error(written.error());
  }
  if (!arguments.trace.empty()) {
    const auto written = to_trace_events(analyses[0]).and_then([&](const std::string& text) {
      return write_file(arguments.trace, text, arguments.files_read());
    });
    if (!written) status = print_error(written.error());
  }
  const Result<std::string> text = *format == OutputFormat::html
                                       ? html_report(analyses[0], console_job())
                                       : write_report(analyses, by, *format, arguments.rows);
  return std::max(status, text ? write_output(arguments, *text) : print_error(text.error()));
}

}  // namespace layerheat::cli
