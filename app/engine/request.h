// What the commands and the window ask of the engine.
#pragma once

#include "app/engine/workers/site.h"
#include "core/insight/differences/tuning.h"
#include "core/model/inputs/options.h"
#include "core/model/inputs/resize.h"
#include "core/timing/gpus/gpus.h"

namespace layerheat {

/// What to take from another profiler's files.
struct TraceRequest {
  std::filesystem::path timings;  ///< A trace whose times are laid on the model's graph.
  std::filesystem::path layers;   ///< trtexec's layer file.
  std::optional<std::int64_t> step;
  std::optional<std::int64_t> rank;  ///< One of the processes or GPUs that the trace holds.
  std::filesystem::path capture;     ///< A trace of the capture of the replayed CUDA graphs.
};

/// Times for the request's GPU, from its published limits.
struct PredictionPlan {
  Precision precision = Precision::as_saved;
  Sweep sweep;
  std::vector<predict::GpuSpec> more_gpus;  ///< Each further GPU adds its timings.
  bool unless_timed = false;                ///< If true, a source that has timings keeps them.
};

struct ModelRequest {
  std::filesystem::path path;
  InputOptions inputs;
  bool learn_shapes = false;  ///< Runs the model once if shapes depend on data.
  TraceRequest trace;
  bool as_original = false;             ///< A saved analysis is shown under the name of its model.
  std::optional<predict::GpuSpec> gpu;  ///< The GPU that the model should fit.
  std::optional<PredictionPlan> prediction;
  /// The decoder from an earlier analysis of this path, so that its headers are not read again.
  std::shared_ptr<const decoders::Decoder> decoder;
};

/// Drops the options that do not apply to this file, where several files share one set. A saved
/// analysis and a trace have their own inputs already, and only a trace has steps.
ModelRequest with_options_that_apply(ModelRequest request);

/// How and where to run a model.
struct ProfilePlan {
  RunSettings settings;
  Site site;
  Sweep sweep;
  bool recalibrate = false;  ///< Measures the device's limits even if they are remembered.

  /// Returns the site, with the workers that the device needs.
  [[nodiscard]] Site site_for_device() const;
};

struct AnalysisRequest {
  ModelRequest model;
  std::optional<ProfilePlan> profile;  ///< A saved analysis keeps the timings that it has.
  bool tensor_stats = false;
  std::optional<Convention> convention;
  std::optional<int> frames_per_sample;
};

/// The settings that the second of two models runs with, in place of the plan's.
struct OwnSettings {
  std::optional<DeviceChoice> device;
  std::optional<Precision> precision;
  std::optional<Optimize> optimize;
  std::optional<int> threads;
  bool channels_last = false;
  bool cudnn_benchmark = false;

  [[nodiscard]] bool any() const {
    return device || precision || optimize || threads || channels_last || cudnn_benchmark;
  }
};

struct CompareRequest {
  /// The engine passes each request through `with_options_that_apply`.
  compare::Both<ModelRequest> models;
  ProfilePlan plan;
  compare::Both<bool> timed{};                ///< If both models are timed, they take turns.
  std::optional<compare::Tolerance> outputs;  ///< If set, both models run on the same input.
  OwnSettings of_b;
  /// An earlier comparison of the same files. Its timings are kept if this request times nothing.
  std::shared_ptr<const compare::Comparison> earlier;
  /// A saved comparison to open. If it is set, the paths in `models` are empty.
  std::filesystem::path saved;
  compare::Both<std::string> names;
  bool took_turns = false;  ///< True if the Python package has timed two live modules in turns.
  /// A comparison to show as it is, like a saved one.
  std::shared_ptr<const compare::Comparison> finished;

  [[nodiscard]] bool has_models() const { return saved.empty() && !finished; }
  [[nodiscard]] ProfilePlan plan_of(std::size_t side) const;
};

struct TuneRequest {
  ModelRequest model;
  ProfilePlan plan;  ///< The settings of the baseline.
  compare::Tolerance tolerance;
  double budget_seconds = 600;
  /// If set, this is called after each variant, with all that is known so far.
  std::function<void(const compare::Tuning&)> report;
};

}  // namespace layerheat
