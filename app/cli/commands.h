// The commands. Each returns the program's exit status.
#pragma once

#include "app/cli/arguments.h"

namespace layerheat::cli {

/// The whole of a program's `main`. `with_qt` runs the window or `render`.
int run_program(int argc, char** argv, const std::function<int(const Arguments&)>& with_qt);

/// `stats`, and `profile`, which is `stats` with timings.
int report(const Arguments& arguments);

int compare_two(const Arguments& arguments);
int inspect(const Arguments& arguments);
int tune(const Arguments& arguments);
/// `predict --list`.
int list_gpus(const Arguments& arguments);
/// Prints the table of ideal times from which the predictions' parameters are fitted. With no
/// GPU, the file is no model, but lists a server's kernels.
int list_ideal_times(const Arguments& arguments);
int check(const Arguments& arguments);
int tensorboard(const Arguments& arguments);
int doctor(const Arguments& arguments);

/// Replaces this process with a worker, and returns only if that fails. ssh starts this command on
/// another machine.
int start_worker();
/// Starts the workers of that folder, and passes their messages on. A launcher starts this command.
[[noreturn]] void relay(const std::filesystem::path& workers);

// For the Python package alone.

/// Writes a file's bytes as any output is written: all or nothing, and never over a model.
int put(const Arguments& arguments);
/// Lists the given PyTorch operators that have no cost rule.
int list_without_rule(const Arguments& arguments);

}  // namespace layerheat::cli
