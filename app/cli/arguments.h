// What the command line said, as plain values. Only command_line.cpp knows the parser.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/engine/engine.h"
#include "core/insight/metrics/view_options.h"
#include "core/output/text/budget.h"
#include "core/output/text/formats.h"

namespace layerheat::cli {

enum class Command : std::uint8_t {
  window,
  stats,
  profile,
  predict,
  compare,
  check,
  render,
  tensorboard,
  doctor,
  worker,
  put,
  without_rule,
  ideal
};

struct Arguments {
  Command command = Command::window;
  std::vector<std::filesystem::path> models;
  std::vector<std::filesystem::path> data_files;
  InputOptions inputs;
  InputOptions inputs_b;  ///< What the second model has in place of those.
  bool learn_shapes = false;
  TraceRequest recorded;
  TraceRequest recorded_b;
  ProfilePlan plan;
  std::optional<predict::GpuSpec> gpu;
  std::vector<predict::GpuSpec> predicted;  ///< The GPUs to predict for.
  std::optional<predict::GpuSpec> predicted_b;
  bool list_gpus = false;
  OwnSettings settings_b;
  std::optional<int> frames_per_sample;

  std::optional<By> by;
  RowChoice rows;
  std::optional<Convention> convention;
  bool tensor_stats = false;
  std::optional<OutputFormat> format;
  std::filesystem::path output;
  std::filesystem::path save;
  std::filesystem::path trace;
  std::filesystem::path logdir;
  std::filesystem::path relay_workers;  ///< The folder whose workers `worker --relay` starts.

  // For the Python package.
  std::vector<std::string> operators;
  bool as_original = false;
  std::filesystem::path keep;  ///< A folder for all that it may later show of a comparison.

  bool profile = false;
  bool outputs = false;
  compare::Tolerance tolerance;
  std::filesystem::path baseline;
  std::vector<compare::Budget> budgets;

  ViewOptions view;
  Picture picture = Picture::graph;
  bool dark = false;

  [[nodiscard]] ModelRequest model_request(const std::filesystem::path& model) const;
  [[nodiscard]] AnalysisRequest analysis_request(const std::filesystem::path& model,
                                                 bool timed) const;
  /// Of the first two models.
  [[nodiscard]] CompareRequest compare_request() const;
  /// Every file that is read, and so must not be written.
  [[nodiscard]] std::vector<std::filesystem::path> files_read() const;
  /// Refuses, before any work is done, an output that would replace what it must not.
  [[nodiscard]] Result<> check_outputs() const;
};

/// Gives an exit status where there is nothing left to do: after --help, or after wrong usage.
std::expected<Arguments, int> parse_command_line(int argc, const char* const* argv);

}  // namespace layerheat::cli
