// One model and the workers that hold it. The window and the commands both work through this.
#pragma once

#include <memory>

#include "app/client/job.h"
#include "app/client/site.h"
#include "core/inputs/options.h"
#include "core/profile/settings.h"
#include "core/pt2/program.h"
#include "core/report/analysis.h"

namespace layerheat {

class Runner;
class Worker;

struct ModelRequest {
  std::filesystem::path path;
  InputOptions inputs;
  bool learn_shapes = false;  ///< Runs the model once if shapes depend on data.
  Site site;  ///< Where it is run; TorchScript is read there too, which takes a run.
  /// How it will be timed, which decides the device of that run.
  RunSettings settings{.device = {DeviceChoice::Type::cpu}};
  bool only_to_time = false;  ///< Nobody will read its counts.
};

/// Used from one thread. Each step adds to the analysis, and leaves it as it was if it fails.
class Session {
 public:
  Session(ModelRequest request, Job job);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  /// Reads and counts the model, or reads a saved analysis; it comes first.
  /// `preview` gets the graph of a TorchScript file before the run that finds its shapes.
  Result<> open(const std::function<void(Analysis)>& preview = {});
  /// Counts again for another batch size.
  Result<> set_batch(std::int64_t batch);
  /// Counts again for other inputs.
  Result<> set_inputs(InputOptions inputs);
  /// Statistics of the weights, and of the activations if the model can run.
  Result<> measure_values();

  /// The worker that runs the model, with the model loaded.
  Result<Runner*> runner(bool expose_activations = false);
  /// The same model at another batch size, opened to be timed with `settings`. It takes this one's
  /// place in the runner, until `reload`.
  Result<std::unique_ptr<Session>> at_batch(std::int64_t batch, const RunSettings& settings);
  Result<> reload();
  /// A runtime's error, with the graph's names in it.
  [[nodiscard]] Error explain(Error problem) const;

  [[nodiscard]] Analysis& analysis() { return analysis_; }
  [[nodiscard]] const ModelRequest& request() const { return request_; }

 private:
  Result<> open_saved();
  Result<Graph> import(const std::function<void(Analysis)>& preview);
  Result<Graph> learn_shapes();
  Result<> load_skeleton(bool expose_activations);
  /// Starts another if the last one has ended.
  Runner& started_runner();

  ModelRequest request_;
  Job job_;
  Analysis analysis_;
  pt2::Program program_;
  std::unique_ptr<Worker> reader_;  ///< Of ONNX.
  std::shared_ptr<Runner> runner_;
};

}  // namespace layerheat
