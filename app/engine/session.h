// One model, its importer and the worker that runs it. Only the engine itself uses this.
#pragma once

#include "app/engine/importers/importer.h"

namespace layerheat {

/// Use a session from one thread. A step that fails leaves the analysis as it was.
class Session {
 public:
  /// Without a plan, anything that has to run does so on this machine's CPU.
  Session(ModelRequest request, const std::optional<ProfilePlan>& plan, Job job);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// Reads and counts the model, at the first size of the plan's sweep. Call it first.
  Result<> open();
  /// Counts again for other inputs.
  Result<> set_inputs(InputOptions inputs);
  /// Returns the counts for other inputs. Call `set_inputs` before running the model again.
  Result<Analysis> counted_with(const InputOptions& inputs);
  /// Adds statistics of the weights, and of the activations if the model can run.
  Result<> measure_values();

  Result<LocatedWeight> locate_weight(TensorId tensor, std::size_t part) {
    return importer_->locate_weight(context_, analysis_.graph, tensor, part);
  }
  /// Returns the worker that has read the file, unless the runtime's own worker or none did.
  Worker* reader() { return runnable_ != nullptr ? runnable_->weights_worker() : nullptr; }

  /// Returns an error if the source cannot be run.
  [[nodiscard]] Result<const Runtime*> runtime() const;
  /// Returns the worker that runs the model, with the model loaded.
  Result<Runner*> runner(bool expose_activations = false);
  /// Readies the model on its device, with no warm-up, to run it with these settings.
  Result<Environment> prepare(RunSettings settings, bool expose_activations = false);
  /// Runs the model that `prepare` has readied.
  Result<SampledTensors> fetch(protocol::FetchValues request);
  /// Opens the model at another size of the sweep, to be timed with `settings`. The new session
  /// uses this session's runner until `restore` is called.
  Result<std::unique_ptr<Session>> at_size(std::int64_t size, const RunSettings& settings);
  Result<> restore();
  /// Returns a runtime's error with the graph's names put into it.
  [[nodiscard]] Error explain(Error problem) const;

  [[nodiscard]] Analysis& analysis() { return analysis_; }
  [[nodiscard]] const RunSettings& settings() const { return context_.settings; }
  [[nodiscard]] const ModelRequest& request() const { return context_.request; }

 private:
  Result<> choose_importer();
  Result<> bind();
  Result<> read();
  Result<> apply_trace();
  Result<> set_first_size();
  Result<> learn_shapes();
  /// Starts a new runner if the last one has ended.
  Runner& started_runner();

  ImportContext context_;
  Site site_;
  Sweep sweep_;
  bool will_run_ = false;
  std::string_view format_;
  std::unique_ptr<Importer> importer_;
  RunnableImporter* runnable_ = nullptr;  ///< Points to `importer_` if its format can be run.
  Analysis analysis_;
  std::shared_ptr<Runner> runner_;
};

}  // namespace layerheat
