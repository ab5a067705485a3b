// What the commands write: results, and on standard error their progress, warnings and errors.
#pragma once

#include "app/cli/arguments.h"

namespace layerheat::cli {

/// Makes Python the front end. From then on, progress, notes and errors go to standard output as
/// one JSON object on each line, and name keyword arguments in place of flags:
///
///   {"kind": "progress", "text": "Measuring… 3 of 100 runs"}
///   {"kind": "note" or "error", "subject": the file that it is about or "", "text": "…"}
void reply_in_json();

/// Prints the error, after the file that it is about, and returns the exit status for it.
int print_error(const Error& problem, const std::filesystem::path& file = {});
/// Prints a note, after the name of the file that it is about.
void print_note(const Message& note, std::string_view subject = {});
/// Wipes the progress line, and prints the notes.
void print_notes(const std::vector<Message>& notes);
void print_caveats(const Analysis& analysis, const Arguments& arguments);
/// Prints the notes on one model for several GPUs. A note that they share is printed once.
void print_caveats(std::span<const View> views, const Arguments& arguments);

/// Prints the notes that fit on the first screen, and returns the rest of that screen.
std::string print_notes_for_screen(View view, const Arguments& arguments);

void print_caveats(const compare::Comparison& comparison, const Arguments& arguments);

/// Returns the format that --format names, or else the one for the extension of -o.
Result<OutputFormat> choose_format(const Arguments& arguments);
/// Writes a result to -o or to standard output, and returns the exit status.
int write_output(const Arguments& arguments, std::string_view text);
/// Returns a job that shows its progress in a terminal, or sends it to Python.
Job console_job();

}  // namespace layerheat::cli
