// What the commands write: results, and on standard error their progress, warnings and errors.
#pragma once

#include "app/cli/arguments.h"

namespace layerheat::cli {

/// Prints the error, after the file that it is about, and gives the exit status for it.
int print_error(const Error& problem, const std::filesystem::path& file = {});
void print_caveats(const Analysis& analysis, const Arguments& arguments);
/// Of one model on several GPUs. What they share is said once.
void print_caveats(std::span<const Analysis> analyses, const Arguments& arguments);

void print_caveats(const compare::Comparison& comparison, const Arguments& arguments);

/// What --format says, or else the extension of -o.
Result<OutputFormat> choose_format(const Arguments& arguments);
/// Writes a result to -o or to standard output, and gives the exit status.
int write_output(const Arguments& arguments, std::string_view text);
/// A job that shows its progress if a person is watching.
Job console_job();

}  // namespace layerheat::cli
