// What the command line or Python's request said, as plain values that do not depend on the parser.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/engine/engine.h"
#include "core/insight/budgets/budget.h"
#include "core/insight/metrics/view_options.h"
#include "core/output/text/formats.h"

namespace layerheat::cli {

enum class Command : std::uint8_t {
  window,
  stats,
  profile,
  predict,
  compare,
  tune,
  check,
  render,
  inspect,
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
  bool saved_comparison = false;  ///< True if the one file in `models` is a saved comparison.
  std::vector<std::filesystem::path> data_files;
  InputOptions inputs;
  InputOptions inputs_b;  ///< The second model's inputs, where they differ from `inputs`.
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
  bool took_turns = false;

  bool profile = false;
  bool outputs = false;
  compare::Tolerance tolerance;
  compare::Both<std::string> names;
  std::optional<double> budget_seconds;
  std::filesystem::path baseline;
  std::vector<compare::Budget> budgets;

  std::string weight;
  std::string node;
  bool stored_values = false;

  ViewOptions view;
  Picture picture = Picture::graph;
  bool dark = false;

  [[nodiscard]] ModelRequest model_request(const std::filesystem::path& model) const;
  [[nodiscard]] AnalysisRequest analysis_request(const std::filesystem::path& model,
                                                 bool timed) const;
  [[nodiscard]] bool is_pair() const { return models.size() == 2 || saved_comparison; }
  /// Returns the request to compare the two models, or to open the saved comparison.
  [[nodiscard]] CompareRequest compare_request() const;
  /// Returns every file that is read, and so must not be written.
  [[nodiscard]] std::vector<std::filesystem::path> files_read() const;
  /// Refuses, before any work is done, an output that would replace what it must not.
  [[nodiscard]] Result<> check_outputs() const;
};

/// Returns an exit status where there is nothing left to do: after --help, or after wrong usage.
std::expected<Arguments, int> parse_command_line(int argc, const char* const* argv);

}  // namespace layerheat::cli
