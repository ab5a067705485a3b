#include <deque>
#include <future>

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/engine/files.h"
#include "app/engine/pages.h"
#include "core/base/advice.h"
#include "core/insight/breakdown/blocks.h"
#include "core/output/perfetto/trace_events.h"
#include "core/sources/saved/saved.h"

namespace layerheat::cli {
namespace {

Result<Analysis> analyse(const Arguments& arguments, const std::filesystem::path& model, By by) {
  LH_TRY(analysis,
         engine::analyse(arguments.analysis_request(model, arguments.command == Command::profile),
                         console_job()));
  if ((by == By::time || by == By::batch) && analysis.timings.empty())
    return error(Fault::usage, for_command_line("Those rows need timings, and this file has none."),
                 for_command_line("Use 'layerheat profile' or 'layerheat predict'."));
  if (!arguments.trace.empty() && analysis.timings.empty())
    LH_CHECK(to_trace_events(View(analysis)));

  return std::move(analysis);
}

/// Returns a view for each GPU that was predicted for, or one view if there is no prediction.
std::vector<View> views_by_gpu(const Analysis& analysis, const std::vector<GpuMemory>& gpus) {
  if (gpus.empty()) return {View(analysis)};
  std::vector<View> views;
  for (const auto [gpu, timings] : std::views::zip(gpus, analysis.timings))
    views.emplace_back(analysis, &timings).gpu = &gpu;
  return views;
}

Result<> check_one_model(const Arguments& arguments, OutputFormat format) {
  if (arguments.predicted.size() > 1 &&
      (format == OutputFormat::html || !arguments.save.empty() || !arguments.trace.empty()))
    return error(Fault::usage,
                 for_command_line("A page, {} and {} each hold the times of one GPU.",
                                  option_name("--save"), option_name("--trace")),
                 for_command_line("Give one GPU at a time."));
  if (format == OutputFormat::html && arguments.models.size() > 1)
    return error(Fault::usage, for_command_line("A page shows one model."),
                 for_command_line("Give one at a time, or use 'layerheat compare' for two."));
  if ((!arguments.save.empty() || !arguments.trace.empty()) && arguments.models.size() > 1)
    return error(Fault::usage,
                 for_command_line("{} and {} each write the file of one model.",
                                  option_name("--save"), option_name("--trace")),
                 for_command_line("Give one model at a time."));
  return {};
}

By rows_by(const Arguments& arguments, OutputFormat format) {
  if (arguments.by) return *arguments.by;
  if (arguments.predicted.size() > 1)
    return arguments.plan.sweep.sizes.size() > 1 && format != OutputFormat::json ? By::batch
                                                                                 : By::model;
  if (arguments.models.size() > 1) return By::model;
  return arguments.tensor_stats ? By::tensor : By::node;
}

}  // namespace

int report(const Arguments& arguments) {
  const auto format = choose_format(arguments);
  if (!format) return print_error(format.error());
  if (const Result<> fine = check_one_model(arguments, *format); !fine)
    return print_error(fine.error());
  const By by = rows_by(arguments, *format);
  if (const Result<> fine = check_sort(by, arguments.rows); !fine) return print_error(fine.error());
  if (arguments.rows.depth && by != By::node && by != By::module && by != By::block &&
      by != By::type)
    print_note(for_command_line("These rows lie in no module, so {} leaves them all.",
                                option_name("--depth")));
  const RowChoice& rows = arguments.rows;
  const bool first_screen = *format == OutputFormat::table && by == By::node && !arguments.by &&
                            rows.sort.empty() && !rows.top && !rows.depth;
  std::string screen;
  // After a bad file, the other files still get their rows. After an output that fails, the other
  // outputs are still written.
  int status = 0;
  std::vector<GpuMemory> gpus;
  gpus.reserve(arguments.predicted.size());
  for (const predict::GpuSpec& gpu : arguments.predicted)
    gpus.emplace_back(gpu.name, gpu.memory_bytes);
  std::deque<Analysis> analyses;
  std::vector<View> views;
  for (const auto& model : arguments.models) {
    if (auto analysis = analyse(arguments, model, by)) {
      const std::vector<View> own = views_by_gpu(analyses.emplace_back(std::move(*analysis)), gpus);
      if (first_screen) screen = print_notes_for_screen(own[0], arguments);
      if (!first_screen) print_caveats(own, arguments);
      views.append_range(own);
      if (by == By::type && !records_classes(analyses.back().graph))
        print_note(for_command_line(
                       "The file records no classes, so a layer's type is its main operator."),
                   analyses.back().file_name());
    } else {
      status = std::max(status, print_error(analysis.error(), model));
    }
  }
  if (analyses.empty()) return status;
  // For a large graph, the saved form takes longer to make than the report.
  std::future<std::string> saved;
  if (!arguments.save.empty())
    saved = std::async(std::launch::async, [&] { return to_saved(analyses[0]); });
  Result<std::string> text = screen;
  if (!first_screen)
    text = *format == OutputFormat::html ? html_report(views[0], console_job())
                                         : write_report(views, by, *format, arguments.rows);
  if (saved.valid()) {
    const auto written = write_file(arguments.save, saved.get(), arguments.files_read());
    if (!written) status = print_error(written.error());
  }
  if (!arguments.trace.empty()) {
    const auto written = to_trace_events(views[0]).and_then([&](const std::string& events) {
      return write_file(arguments.trace, events, arguments.files_read());
    });
    if (!written) status = print_error(written.error());
  }
  return std::max(status, text ? write_output(arguments, *text) : print_error(text.error()));
}

}  // namespace layerheat::cli
