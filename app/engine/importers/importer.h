// What a source of graphs must do. docs/architecture.md says how to add one.
#pragma once

#include <memory>

#include "app/engine/request.h"
#include "app/engine/runtimes/runtime.h"
#include "app/engine/workers/runner.h"
#include "core/sources/files/candidate.h"

namespace layerheat {

struct ImportContext {
  ModelRequest request;
  Job job;
  /// Returns the runtime's worker, for a format that only its runtime can read.
  std::function<Runner&()> runner;
  RunSettings settings{.device = {DeviceChoice::Type::cpu}};
  bool only_to_time = false;  ///< True if nobody will read the counts.
};

/// Imports one file. A format that is only counted and drawn derives directly from this class.
class Importer {
 public:
  virtual ~Importer() = default;

  /// Fills the graph, which the engine then counts. It is called again when the inputs change.
  virtual Result<Analysis> read(const ImportContext& context) = 0;
  /// Finds a stored tensor of the graph that `read` has made. `part` is an index into
  /// `LocatedWeight::parts`.
  virtual Result<LocatedWeight> locate_weight(const ImportContext& /*context*/,
                                              const Graph& /*graph*/, TensorId /*tensor*/,
                                              std::size_t /*part*/) {
    return std::unexpected(no_stored_values());
  }
};

/// The importer of a format that a runtime can time.
class RunnableImporter : public Importer {
 public:
  [[nodiscard]] virtual const Runtime& runtime() const = 0;
  /// Loads the model in the runtime's worker. `expose_activations` lets their values be fetched.
  virtual Result<> load(const ImportContext& context, const Graph& graph,
                        bool expose_activations) = 0;
  /// Reads the graph again with the shapes that one run showed. Called if `Graph::needs_a_run`.
  virtual Result<Graph> reread(const ImportContext& context,
                               std::vector<protocol::ObservedCall> calls) = 0;
  /// Returns the worker that can read the weights, or null if the runtime's worker can.
  virtual Worker* weights_worker() { return nullptr; }
  /// Called before `load` if the worker has run another batch size in the meantime.
  virtual Result<> restore(const ImportContext& /*context*/, const Graph& /*graph*/) { return {}; }
};

struct Format {
  std::string_view name;      ///< The name in reports and saved analyses.
  std::string_view patterns;  ///< The usual names of its files, for a file dialog.
  bool (*recognises)(const Candidate& candidate);
  std::unique_ptr<Importer> (*make_importer)();
};

template <class Own>
std::unique_ptr<Importer> make_importer() {
  return std::make_unique<Own>();
}

}  // namespace layerheat
