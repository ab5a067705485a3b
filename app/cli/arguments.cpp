#include "app/cli/arguments.h"

#include <set>

#include "app/engine/files.h"
#include "core/base/advice.h"

namespace layerheat::cli {
namespace {

TrainingOptions training_of_b(const TrainingOptions& a, TrainingOptions b) {
  if (!b.method) b.method = a.method;
  if (!b.optimizer) b.optimizer = a.optimizer;
  if (!b.lora_rank && b.method == TrainingOptions::Method::lora) b.lora_rank = a.lora_rank;
  b.checkpointing |= a.checkpointing;
  return b;
}

/// B keeps the part of A's requests that it does not set.
PhaseOptions phase_of_b(const PhaseOptions& a, PhaseOptions b) {
  b.batch = a.batch;
  if (b.context) return b;
  if (!b.prompt) b.prompt = a.prompt;
  if (!b.generate) b.generate = a.generate;
  return b;
}

}  // namespace

ModelRequest Arguments::model_request(const std::filesystem::path& model) const {
  ModelRequest request{model, inputs, learn_shapes, recorded, as_original, gpu};
  if (predicted.empty()) return request;
  request.gpu = predicted[0];
  request.prediction = {
      plan.settings.precision, plan.sweep, {predicted.begin() + 1, predicted.end()}};
  return request;
}

AnalysisRequest Arguments::analysis_request(const std::filesystem::path& model, bool timed) const {
  ModelRequest request = model_request(model);
  if (request.prediction)
    return {std::move(request), std::nullopt, tensor_stats, convention, frames_per_sample};
  if (!timed && plan.sweep.dimension.empty() && !plan.sweep.sizes.empty())
    request.inputs.phase.batch = plan.sweep.sizes[0];
  return {std::move(request), timed ? std::optional(plan) : std::nullopt, tensor_stats, convention,
          frames_per_sample};
}

CompareRequest Arguments::compare_request() const {
  ModelRequest b = model_request(saved_comparison ? "" : models.at(1));
  b.trace = recorded_b;
  if (!b.trace.step) b.trace.step = recorded.step;
  if (!b.trace.rank) b.trace.rank = recorded.rank;
  if (!inputs_b.tensors.empty()) b.inputs.tensors = inputs_b.tensors;
  if (!inputs_b.dims.empty()) b.inputs.dims = inputs_b.dims;
  if (!inputs_b.values.empty()) b.inputs.values = inputs_b.values;
  if (inputs_b.phase.any_length()) b.inputs.phase = phase_of_b(inputs.phase, inputs_b.phase);
  if (inputs_b.gpus) b.inputs.gpus = inputs_b.gpus;
  b.inputs.eager |= inputs_b.eager;
  b.inputs.training = training_of_b(inputs.training, inputs_b.training);
  if (inputs_b.weights) b.inputs.weights = inputs_b.weights;
  if (inputs_b.cache) b.inputs.cache = inputs_b.cache;
  if (profile) b.prediction.reset();
  if (b.prediction) b.prediction->unless_timed = true;
  if (predicted_b) {
    b.gpu = predicted_b;
    b.prediction.emplace();
  }
  if (b.prediction)
    b.prediction->precision = settings_b.precision.value_or(plan.settings.precision);
  const bool timed =
      profile || picture == Picture::waterfall || is_timed(view.metric.value_or(Metric::flops));
  return {{model_request(saved_comparison ? "" : models.at(0)), b},
          plan,
          {timed && predicted.empty(), timed && !b.prediction},
          outputs || view.error ? std::optional(tolerance) : std::nullopt,
          settings_b,
          nullptr,
          saved_comparison ? models.at(0) : "",
          names,
          took_turns};
}

std::vector<std::filesystem::path> Arguments::files_read() const {
  auto files = models;
  files.insert(files.end(), {baseline, recorded.timings, recorded.layers, recorded_b.timings,
                             recorded_b.layers, recorded.capture, recorded_b.capture});
  files.insert(files.end(), inputs.ops_libraries.begin(), inputs.ops_libraries.end());
  files.insert(files.end(), data_files.begin(), data_files.end());
  for (const predict::GpuSpec& each : predicted) files.emplace_back(each.file);
  for (const auto& each : {gpu, predicted_b}) files.emplace_back(each ? each->file : "");
  return files;
}

Result<> Arguments::check_outputs() const {
  std::set<std::filesystem::path> named;
  for (const auto* path : {&output, &save, &trace}) {
    if (path->empty() || (path == &output && output == "-")) continue;
    if (path == &save && command == Command::tune) continue;  // It names a folder.
    std::error_code code;
    if (!named.insert(weakly_canonical(absolute(*path), code)).second && !code)
      return error(Fault::usage,
                   for_command_line("Two of the outputs (-o, {} and {}) name the same file.",
                                    option_name("--save"), option_name("--trace")),
                   for_command_line("Give each output its own file."));
    LH_CHECK(
        check_output(*path, path == &save ? Output::saved_analysis : Output::other, files_read()));
  }
  return {};
}

}  // namespace layerheat::cli
