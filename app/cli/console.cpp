#include "app/cli/console.h"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <iostream>
#include <set>

#include "app/engine/files.h"
#include "core/base/advice.h"
#include "core/base/text.h"
#include "core/output/json/json.h"
#include "core/output/text/screen.h"

namespace layerheat::cli {
namespace {

/// True once Python is known to be the front end.
bool& replies_in_json() {
  static bool in_json = false;
  return in_json;
}

void send_reply(const Json& reply) {
  std::cout << reply.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n' << std::flush;
}

/// Sends a note or an error to Python, with the name that `about` put before it as its subject.
void send_message(std::string_view kind, const Message& message, std::string_view recipe = {}) {
  const bool has_subject = message.form == Message::Form::list && message.id == ": " &&
                           message.arguments.size() == 2 && message.advice.empty();
  send_reply(
      {{"kind", kind},
       {"subject", has_subject ? message.arguments[0].printable_text(Place::python) : ""},
       {"text", (has_subject ? message.arguments[1] : message).printable_text(Place::python)},
       {"recipe", recipe}});
}

/// Writes to standard error, in place of the progress line if there is one.
void print_line(std::string_view text) {
  std::cerr << (isatty(STDERR_FILENO) == 1 ? "\r\033[K" : "") << text << std::flush;
}

std::vector<Message> notes_on(View view, const Arguments& arguments) {
  std::vector<Message> notes = view.caveats();
  if (view.timed() && view->origin.saved_from && arguments.command == Command::profile) {
    notes.push_back(for_command_line(
        "These are the saved timings: nothing ran, and no running option applies."));
  } else if (view.timed() && view.timings->recording.imported()) {
    if (arguments.command == Command::profile)
      notes.push_back(for_command_line(
          "These are the trace's timings: nothing ran, and no running option applies."));
  } else if (view.timed() && view.timings->recording.measured() && view->origin.has_model() &&
             arguments.plan.settings.device.type == DeviceChoice::Type::automatic) {
    const Environment& environment = view.timings->environment();
    notes.insert(notes.begin(), for_command_line("{} chose {}.", option_with("--device", "auto"),
                                                 environment.device_text())
                                    .with(environment.why_cpu));
  }
  if (view->graph.needs_a_run)
    notes.push_back(for_command_line(
        "{} runs the model once, to see the shapes and branches that depend on data.",
        option_on("--learn-shapes")));
  return notes;
}

void print_new_notes(View view, const Arguments& arguments, std::set<std::string>& said) {
  const bool on_screen = !replies_in_json() && !arguments.by && arguments.output.empty() &&
                         arguments.format.value_or(OutputFormat::table) == OutputFormat::table;
  for (const Message& note : notes_on(view, arguments)) {
    if (!said.insert(note.text()).second) continue;
    if (on_screen) {
      print_line(std::format(
          "note: {}\n", folded_notes({about(view->file_name(), note)}, Place::command_line)[0]));
    } else {
      print_note(note, view->file_name());
    }
  }
}

}  // namespace

void reply_in_json() { replies_in_json() = true; }

int print_error(const Error& problem, const std::filesystem::path& file) {
  const Message message = about(file.string(), problem.message);
  if (replies_in_json()) {
    send_message("error", message, problem.recipe);
  } else {
    print_line(std::format("layerheat: {}\n", message.printable_text()));
  }
  return problem.fault == Fault::usage || problem.fault == Fault::bad_file ? 2 : 3;
}

void print_note(const Message& note, std::string_view subject) {
  if (replies_in_json()) {
    send_message("note", about(subject, note));
  } else {
    print_line(std::format("note: {}\n", printable(about(subject, note).text())));
  }
}

void print_notes(const std::vector<Message>& notes) {
  print_line("");
  for (const Message& note : notes) print_note(note);
}

Result<OutputFormat> choose_format(const Arguments& arguments) {
  if (arguments.format) return *arguments.format;
  Result<OutputFormat> format = format_of(arguments.output);
  if (!format)
    format.error().message.advice.push_back(
        arguments.output.extension() == ".layerheat"
            ? for_command_line("--save writes a saved analysis or comparison.")
            : for_command_line("Or give --format."));
  return format;
}

int write_output(const Arguments& arguments, std::string_view text) {
  if (!arguments.output.empty() && arguments.output != "-") {
    const auto written = write_file(arguments.output, text, arguments.files_read());
    return written ? 0 : print_error(written.error());
  }
  if (replies_in_json()) return 0;  // Python names a file for each result that it wants.
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
  // A reader that has gone, as head does, has all that it wants.
  if (std::cout << text << std::flush || errno == EPIPE) return 0;
  return print_error({Fault::cannot_run, for_command_line("The output could not be written.")
                                             .with(for_command_line("Check the free space."))});
}

void print_caveats(std::span<const View> views, const Arguments& arguments) {
  print_line("");
  std::set<std::string> said;
  for (const View view : views) print_new_notes(view, arguments, said);
}

std::string print_notes_for_screen(View view, const Arguments& arguments) {
  const Place place = replies_in_json() ? Place::python : Place::command_line;
  const std::vector<std::string> notes = folded_notes(notes_on(view, arguments), place);
  print_line("");
  for (const std::string& note : notes) {
    if (replies_in_json()) {
      send_reply({{"kind", "note"}, {"subject", ""}, {"text", note}});
    } else {
      print_line(std::format("note: {}\n", note));
    }
  }
  return first_screen_text(view, notes, place);
}

void print_caveats(const Analysis& analysis, const Arguments& arguments) {
  print_caveats(std::array{View(analysis)}, arguments);
}

void print_caveats(const compare::Comparison& comparison, const Arguments& arguments) {
  print_line("");
  std::set<std::string> said;
  for (const auto& side : comparison.sides) {
    if (side->path != comparison.sides[0]->path) said.clear();
    print_new_notes(View(*side), arguments, said);
  }
  for (const Message& note : comparison.caveats()) print_note(note);
}

Job console_job() {
  Job job;
  job.progress = [](Stage stage, int done, int total) {
    if (stage == Stage::queued)
      print_note(for_command_line(
          "The launcher has not started the job yet. It may be waiting in a queue."));
    constexpr std::array<std::pair<std::string_view, std::string_view>, 12> names{
        {{"Reading", "MiB"},
         {"Sending", "MiB"},
         {"Running once", ""},
         {"Reading values", ""},
         {"Warming up", ""},
         {"Measuring", "runs"},
         {"Sweeping", "sizes"},
         {"Measuring the device's peak speed, once", ""},
         {"Drawing", ""},
         {"Waiting for the launcher", ""},
         {"Writing", ""},
         {"Tuning", "variants"}}};
    const auto [name, unit] = names.at(static_cast<std::size_t>(stage));
    const std::string text =
        std::format("{}…{}", name, total > 0 ? std::format(" {} of {} {}", done, total, unit) : "");
    if (replies_in_json()) {
      send_reply({{"kind", "progress"}, {"text", text}});
    } else if (isatty(STDERR_FILENO) == 1) {
      print_line(text);
    }
  };
  return job;
}

}  // namespace layerheat::cli
