#include "app/cli/console.h"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <iostream>
#include <set>

#include <cstdlib>
#include "app/engine/files.h"
#include "core/base/text.h"

namespace layerheat::cli {
namespace {

/// The Python package reads it from a pipe.
bool shows_progress() {
  return isatty(STDERR_FILENO) == 1 || std::getenv("LAYERHEAT_PROGRESS") != nullptr;
}

/// Takes the place of the progress line, if there is one.
void print_line(std::string_view text) {
  std::cerr << (shows_progress() ? "\r\033[K" : "") << text << std::flush;
}

std::vector<std::string> notes_on(const Analysis& analysis, const Arguments& arguments) {
  auto notes = texts_of(analysis.caveats());
  if (analysis.profile() && analysis.saved_from && arguments.command == Command::profile) {
    notes.emplace_back("These are the saved timings: nothing ran, and no running option applies.");
  } else if (analysis.profile() && analysis.profile()->recording.imported()) {
    if (arguments.command == Command::profile)
      notes.emplace_back(
          "These are the trace's timings: nothing ran, and no running option applies.");
  } else if (analysis.profile() && !analysis.saved_from && !analysis.is_predicted() &&
             arguments.plan.settings.device.type == DeviceChoice::Type::automatic) {
    const Environment& environment = analysis.profile()->environment();
    notes.insert(notes.begin(), std::string(trim(std::format("--device auto chose {}. {}",
                                                             environment.device_text(),
                                                             environment.why_cpu.text()))));
  }
  if (analysis.graph.needs_a_run)
    notes.emplace_back(
        "--learn-shapes runs the model once, to see the shapes and branches that depend on data.");
  return notes;
}

void print_new_notes(const Analysis& analysis, const Arguments& arguments,
                     std::set<std::string>& said) {
  for (const std::string& note : notes_on(analysis, arguments)) {
    if (said.insert(note).second)
      print_line(std::format("note: {}: {}\n", analysis.file_name(), printable(note)));
  }
}

}  // namespace

int print_error(const Error& problem, const std::filesystem::path& file) {
  print_line(
      std::format("layerheat: {}\n", about(file.string(), problem.message).printable_text()));
  return problem.fault == Fault::usage || problem.fault == Fault::bad_file ? 2 : 3;
}

Result<OutputFormat> choose_format(const Arguments& arguments) {
  if (arguments.format) return *arguments.format;
  Result<OutputFormat> format = format_of(arguments.output);
  if (!format)
    format.error().message.advice.push_back(
        arguments.output.extension() == ".layerheat"
            ? for_command_line("--save writes a saved analysis.")
            : for_command_line("Or give --format."));
  return format;
}

int write_output(const Arguments& arguments, std::string_view text) {
  if (!arguments.output.empty() && arguments.output != "-") {
    const auto written = write_file(arguments.output, text, arguments.files_read());
    return written ? 0 : print_error(written.error());
  }
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
  // A reader that has gone, as head does, has all that it wants.
  if (std::cout << text << std::flush || errno == EPIPE) return 0;
  return print_error({Fault::cannot_run, for_command_line("The output could not be written.")
                                             .with(for_command_line("Check the free space."))});
}

void print_caveats(std::span<const Analysis> analyses, const Arguments& arguments) {
  print_line("");
  std::set<std::string> said;
  for (const Analysis& analysis : analyses) print_new_notes(analysis, arguments, said);
}

void print_caveats(const Analysis& analysis, const Arguments& arguments) {
  print_caveats({&analysis, 1}, arguments);
}

void print_caveats(const compare::Comparison& comparison, const Arguments& arguments) {
  print_line("");
  std::set<std::string> said;
  for (const auto& side : comparison.sides) {
    if (side->path != comparison.sides[0]->path) said.clear();
    print_new_notes(*side, arguments, said);
  }
  for (const std::string& note : texts_of(comparison.caveats()))
    print_line(std::format("note: {}\n", note));
}

Job console_job() {
  Job job;
  job.progress = [](Stage stage, int done, int total) {
    if (stage == Stage::queued)
      print_line("note: The launcher has not started the job yet. It may be waiting in a queue.\n");
    if (!shows_progress()) return;
    constexpr std::array<std::pair<std::string_view, std::string_view>, 11> names{
        {{"Reading", "MiB"},
         {"Sending", "MiB"},
         {"Running once", ""},
         {"Reading values", ""},
         {"Warming up", ""},
         {"Measuring", "runs"},
         {"Sweeping", "sizes"},
         {"Measuring the device's limits, once", ""},
         {"Drawing", ""},
         {"Waiting for the launcher", ""},
         {"Writing", ""}}};
    const auto [name, unit] = names.at(static_cast<std::size_t>(stage));
    print_line(std::format("{}…{}", name,
                           total > 0 ? std::format(" {} of {} {}", done, total, unit) : ""));
  };
  return job;
}

}  // namespace layerheat::cli
