// The groups of options from which the commands are made.
#pragma once

#include <CLI/CLI.hpp>

#include "app/cli/arguments.h"

namespace layerheat::cli {

void add_input_options(CLI::App& command, Arguments& arguments, bool for_two = false);
void add_site_options(CLI::App& command, Site& site);
void add_seconds(CLI::App& command, const std::string& name, const char* help,
                 std::optional<double>& seconds);
void add_running_options(CLI::App& command, Arguments& arguments);
void add_second_running_options(CLI::App& command, OwnSettings& own);
void add_predicted_gpu(CLI::App& command, Arguments& arguments, bool for_two = false);
void add_prediction_options(CLI::App& command, Arguments& arguments);
void add_row_options(CLI::App& command, RowChoice& rows);
void add_output_options(CLI::App& command, Arguments& arguments, bool with_html = true);
void add_tolerances(CLI::App& command, compare::Tolerance& tolerance);
void add_view_options(CLI::App& command, ViewOptions& view);
void add_sweep_options(CLI::App& command, Sweep& sweep);

}  // namespace layerheat::cli
