// The commands. Each gives the program's exit status.
#pragma once

#include "app/cli/arguments.h"

namespace layerheat::cli {

/// The whole of a program's `main`. `with_qt` runs the window or `render`.
int run_program(int argc, char** argv, const std::function<int(const Arguments&)>& with_qt);

/// `stats`, and `profile`, which is `stats` with timings.
int report(const Arguments& arguments);

int compare_two(const Arguments& arguments);
/// `predict --list`.
int list_gpus(const Arguments& arguments);
/// What the fit of the predictions reads.
int list_ideal_times(const Arguments& arguments);
int check(const Arguments& arguments);
int tensorboard(const Arguments& arguments);
int doctor(const Arguments& arguments);

/// What ssh starts on another machine. It returns only if it cannot become the worker.
int start_worker();
/// What a launcher starts: it starts the workers of that folder, and passes their messages on.
[[noreturn]] void relay(const std::filesystem::path& workers);

// For the Python package alone.

/// Writes a file's bytes as any output is written: all or nothing, and never over a model.
int put(const Arguments& arguments);
/// Prints those of PyTorch's operators that have no cost rule.
int list_without_rule(const Arguments& arguments);

}  // namespace layerheat::cli
