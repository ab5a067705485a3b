#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/client/files.h"
#include "core/report/saved.h"
#include "core/report/trace.h"

namespace layerheat::cli {
namespace {

Result<Analysis> analyse(const Arguments& arguments, const std::filesystem::path& model, By by) {
  const Job job = console_job();
  const bool timed = arguments.command == Command::profile;
  Session session(arguments.request(model, timed), job);
  LH_CHECK(open_for(arguments.plan, session));
  if (arguments.tensor_stats) LH_CHECK(session.measure_values());
  if (timed) LH_CHECK(profile(session, arguments.plan, job));
  Analysis& analysis = session.analysis();
  if ((by == By::time || by == By::batch) && !analysis.profile)
    return error(Fault::usage,
                 "Those rows need timings, and this file has none. Use 'layerheat profile'.");
  if (!arguments.trace.empty() && !analysis.profile) LH_CHECK(to_trace_events(analysis));
  analysis.frames_per_sample = arguments.frames_per_sample.value_or(analysis.frames_per_sample);
  if (arguments.convention) analysis.convention = count_as(*arguments.convention, analysis.graph);
  return std::move(analysis);
}

Result<> check_one_model(const Arguments& arguments) {
  if ((!arguments.save.empty() || !arguments.trace.empty()) && arguments.models.size() > 1)
    return error(Fault::usage,
                 "--save and --trace each write the file of one model. Give one model at a time.");
  return {};
}

}  // namespace

int report(const Arguments& arguments) {
  const auto format = choose_format(arguments);
  if (!format) return complain(format.error());
  if (const Result<> fine = check_one_model(arguments); !fine) return complain(fine.error());
  By by = arguments.tensor_stats ? By::tensor : By::node;
  by = arguments.by.value_or(arguments.models.size() > 1 ? By::model : by);

  // One bad file among several does not cost the others their rows, nor one output the other.
  int status = 0;
  std::vector<Analysis> analyses;
  for (const auto& model : arguments.models) {
    if (auto analysis = analyse(arguments, model, by)) {
      print_caveats(analyses.emplace_back(std::move(*analysis)), arguments);
    } else {
      status = std::max(status, complain(analysis.error(), model));
    }
  }
  if (analyses.empty()) return status;
  if (!arguments.save.empty()) {
    const auto written = write_file(arguments.save, to_saved(analyses[0]), arguments.files_read());
    if (!written) status = complain(written.error());
  }
  if (!arguments.trace.empty()) {
    const auto written = to_trace_events(analyses[0]).and_then([&](const std::string& text) {
      return write_file(arguments.trace, text, arguments.files_read());
    });
    if (!written) status = complain(written.error());
  }
  return std::max(status, deliver(arguments, write_report(analyses, by, *format)));
}

}  // namespace layerheat::cli
