// What can time a graph. The runs themselves are requests to its worker: see
// core/runtimes/protocol/messages.h.
#pragma once

#include "core/runtimes/protocol/messages.h"
#include "core/timing/analysis/analysis.h"

namespace layerheat {

class Runtime {
 public:
  virtual ~Runtime() = default;

  /// The name of the runtime's worker, whose program is layerheat-NAME.
  [[nodiscard]] virtual std::string worker_name() const = 0;
  /// What it runs, as `layerheat doctor` lists it.
  [[nodiscard]] virtual std::string_view formats() const = 0;
  /// Whether the runtime has the levels of `RunSettings::optimize`.
  [[nodiscard]] virtual bool optimizes() const { return false; }

  /// Refuses a model that cannot fit in this machine's memory.
  [[nodiscard]] virtual Result<> check_memory(const Graph& graph, Precision precision) const = 0;
  [[nodiscard]] virtual Result<> check_settings(const Graph& /*graph*/,
                                                const RunSettings& /*settings*/) const {
    return {};
  }
  /// Which of the graph's nodes each unit of its profiler stands for.
  [[nodiscard]] virtual std::vector<TimedGroup> map_to_nodes(
      const Graph& graph, const protocol::Measurements& measured) const = 0;
  /// An error of its worker, in the file's terms.
  [[nodiscard]] virtual Error explain(Error problem, const Analysis& /*analysis*/) const {
    return problem;
  }
};

}  // namespace layerheat
