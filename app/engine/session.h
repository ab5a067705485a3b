// One model, its importer and the worker that runs it. Only the engine itself uses this.
#pragma once

#include "app/engine/importers/importer.h"

namespace layerheat {

/// Used from one thread. Each step adds to the analysis, and leaves it as it was if it fails.
class Session {
 public:
  /// Without a plan, whatever has to run does so on this machine's CPU.
  Session(ModelRequest request, const std::optional<ProfilePlan>& plan, Job job);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// Reads and counts the model, at the first size of the plan's sweep. It comes first.
  Result<> open();
  /// Counts again for other inputs.
  Result<> set_inputs(InputOptions inputs);
  /// The same as a new analysis. A model that is to run must then have its own inputs set again.
  Result<Analysis> counted_with(const InputOptions& inputs);
  /// Statistics of the weights, and of the activations if the model can run.
  Result<> measure_values();

  /// An error for a source that cannot be run.
  [[nodiscard]] Result<const Runtime*> runtime() const;
  /// The worker that runs the model, with the model loaded.
  Result<Runner*> runner(bool expose_activations = false);
  /// The same model at another size of the sweep, opened to be timed with `settings`. It takes this
  /// one's place in the runner, until `restore`.
  Result<std::unique_ptr<Session>> at_size(std::int64_t size, const RunSettings& settings);
  Result<> restore();
  /// A runtime's error, with the graph's names in it.
  [[nodiscard]] Error explain(Error problem) const;

  [[nodiscard]] Analysis& analysis() { return analysis_; }
  [[nodiscard]] const RunSettings& settings() const { return context_.settings; }
  [[nodiscard]] const ModelRequest& request() const { return context_.request; }

 private:
  Result<> choose_importer();
  Result<> bind();
  Result<> read();
  Result<> lay_trace();
  Result<> set_first_size();
  Result<> learn_shapes();
  /// Starts another if the last one has ended.
  Runner& started_runner();

  ImportContext context_;
  Site site_;
  Sweep sweep_;
  bool will_run_ = false;
  std::string_view format_;
  std::unique_ptr<Importer> importer_;
  RunnableImporter* runnable_ = nullptr;  ///< The same, if its format can be run.
  Analysis analysis_;
  std::shared_ptr<Runner> runner_;
};

}  // namespace layerheat
