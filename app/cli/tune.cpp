#include <atomic>
#include <csignal>
#include <thread>

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/engine/files.h"
#include "core/base/advice.h"
#include "core/base/text.h"
#include "core/output/saved_comparison/saved_tuning.h"

namespace layerheat::cli {
namespace {

/// Turns the first Ctrl+C, or SIGTERM, into a request to stop. A second one ends the program.
class StopOnSignal {
 public:
  StopOnSignal() {
    struct sigaction noting{};
    noting.sa_handler = [](int) { signalled = true; };
    noting.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
    for (const int number : {SIGINT, SIGTERM}) sigaction(number, &noting, nullptr);
  }
  [[nodiscard]] std::stop_token token() const { return stop_.get_token(); }

 private:
  static inline std::atomic<bool> signalled;
  std::stop_source stop_;
  // A signal's handler may not request the stop itself.
  std::jthread watcher_{[this](const std::stop_token& ended) {
    while (!ended.stop_requested() && !signalled)
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    stop_.request_stop();
  }};
};

Result<> make_folder(const std::filesystem::path& folder, const Arguments& arguments) {
  std::error_code code;
  create_directories(folder, code);
  if (code)
    return error(
        Fault::usage,
        for_command_line("The folder {} cannot be made: {}.", printable(folder.string()),
                         code.message()),
        for_command_line("Give {} a folder that can be written to.", option_name("--save")));
  return check_output(folder / tuning_list_name, Output::other, arguments.files_read());
}

Result<compare::Tuning> tune_or_open(const Arguments& arguments) {
  const std::filesystem::path& model = arguments.models[0];
  if (std::error_code ignored; exists(model / tuning_list_name, ignored)) {
    if (arguments.tolerance.is_given)
      return error(Fault::usage, for_command_line("A saved tuning keeps its tolerances."),
                   for_command_line("Leave that option out, or tune the model again."));
    return tuning_from_saved(model);
  }
  TuneRequest request{arguments.model_request(model), arguments.plan, arguments.tolerance};
  request.budget_seconds = arguments.budget_seconds.value_or(request.budget_seconds);
  const StopOnSignal signals;
  Job job = console_job();
  job.stop = signals.token();
  return engine::tune(request, job);
}

}  // namespace

int tune(const Arguments& arguments) {
  const auto format = choose_format(arguments);
  if (!format) return print_error(format.error());
  if (*format == OutputFormat::html)
    return print_error(
        {Fault::usage,
         for_command_line("A tuning has no page of its own.")
             .with(for_command_line("Save it, and make a page of a variant with compare."))});
  if (const Result<> made =
          arguments.save.empty() ? Result<>() : make_folder(arguments.save, arguments);
      !made)
    return print_error(made.error());
  const Result<compare::Tuning> tuning = tune_or_open(arguments);
  if (!tuning) return print_error(tuning.error(), arguments.models[0]);
  print_notes(tuning->notes());
  int status = 0;
  if (!arguments.save.empty()) {
    for (const auto& [name, text] : to_saved(*tuning)) {
      if (const auto written = write_file(arguments.save / name, text, arguments.files_read());
          !written)
        status = print_error(written.error());
    }
  }
  return std::max(status, write_output(arguments, compare::write_tuning(*tuning, *format)));
}

}  // namespace layerheat::cli
