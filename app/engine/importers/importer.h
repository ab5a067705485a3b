// What a source of graphs must do. docs/architecture.md says how to add one.
#pragma once

#include <memory>

#include "app/engine/request.h"
#include "app/engine/runtimes/runtime.h"
#include "app/engine/workers/runner.h"
#include "core/sources/files/candidate.h"

namespace layerheat {

/// What an importer works from.
struct ImportContext {
  ModelRequest request;
  Job job;
  /// For a format that only its runtime can read: that worker, and how the model will be timed.
  std::function<Runner&()> runner;
  RunSettings settings{.device = {DeviceChoice::Type::cpu}};
  bool only_to_time = false;  ///< Nobody will read the counts.
};

/// Serves one file. A format that is only counted and drawn derives from this.
class Importer {
 public:
  virtual ~Importer() = default;

  /// Fills the graph. The engine counts it. It is called again when the inputs change.
  virtual Result<Analysis> read(const ImportContext& context) = 0;
};

/// The importer of a format that a runtime can time.
class RunnableImporter : public Importer {
 public:
  [[nodiscard]] virtual const Runtime& runtime() const = 0;
  /// Hands the model to the runtime's worker. With `expose_activations`, their values will be
  /// fetched.
  virtual Result<> load(const ImportContext& context, const Graph& graph,
                        bool expose_activations) = 0;
  /// Where `Graph::needs_a_run` is set: the graph again, with the shapes that one run showed.
  virtual Result<Graph> reread(const ImportContext& context,
                               std::vector<protocol::ObservedCall> calls) = 0;
  /// The worker that can read the weights, if that is not the runtime's.
  virtual Worker* weights_worker() { return nullptr; }
  /// Called before `load` if another batch size has had the worker meanwhile.
  virtual Result<> restore(const ImportContext& /*context*/, const Graph& /*graph*/) { return {}; }
};

struct Format {
  std::string_view name;      ///< As reports and saved analyses give it.
  std::string_view patterns;  ///< The usual names of its files, for a file dialog.
  bool (*recognises)(const Candidate& candidate);
  std::unique_ptr<Importer> (*make_importer)();
};

template <class Own>
std::unique_ptr<Importer> make_importer() {
  return std::make_unique<Own>();
}

}  // namespace layerheat
