// What the commands and the window ask of the engine.
#pragma once

#include "app/engine/workers/site.h"
#include "core/compare/comparison.h"
#include "core/inputs/options.h"

namespace layerheat {

struct ModelRequest {
  std::filesystem::path path;
  InputOptions inputs;
  bool learn_shapes = false;  ///< Runs the model once if shapes depend on data.
};

/// Where input options are meant for several files, a saved analysis has its own already.
ModelRequest without_inputs_if_saved(ModelRequest request);

/// How and where to run a model.
struct ProfilePlan {
  RunSettings settings;
  Site site;
  /// The first is profiled node by node, and all are timed as a whole.
  std::vector<std::int64_t> batches;
  bool recalibrate = false;  ///< Measures the device's limits even if they are remembered.

  /// The site, with the workers that the device needs.
  [[nodiscard]] Site site_for_device() const;
};

struct AnalysisRequest {
  ModelRequest model;
  std::optional<ProfilePlan> profile;  ///< A saved analysis keeps the timings that it has.
  bool tensor_stats = false;
  std::optional<Convention> convention;
  std::optional<int> frames_per_sample;
};

struct CompareRequest {
  /// Each goes through `without_inputs_if_saved`.
  compare::Both<ModelRequest> models;
  ProfilePlan plan;
  compare::Both<bool> timed{};                ///< Two that are both timed take turns.
  std::optional<compare::Tolerance> outputs;  ///< Runs both on the same input.
};

}  // namespace layerheat
