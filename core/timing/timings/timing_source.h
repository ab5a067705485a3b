// How times were obtained: measured by LayerHeat, imported from a profiler's file, or predicted.
#pragma once

#include <optional>
#include <variant>

#include "core/model/costs/memory.h"
#include "core/timing/roofline/settings.h"
#include "core/timing/timings/forecast.h"

namespace layerheat {

/// A place in the user's code at which torch.compile broke its graph, or compiled a function again.
struct CompilerEvent {
  bool recompiled = false;
  std::string source;  ///< FILE:LINE.
  std::string reason;  ///< In PyTorch's words.
  NodeId node;         ///< The node nearest to that line, if there is one.

  [[nodiscard]] Message title() const {
    return recompiled ? say("Recompiled") : say("Graph break");
  }
};

/// LayerHeat ran the model, both with a profiler and without one.
struct Measured {
  RunSettings settings;
  /// True if a live module was timed by torch.profiler. Otherwise a worker timed a file.
  bool in_python = false;
  /// True if the runtime has levels of optimization, so that `settings.optimize` applied.
  bool optimized = false;
  /// The CPU time that the runs with no profiler got, over the time that they could have used.
  std::optional<double> cpu_share;
  /// True if an earlier profile had left CUPTI attached, which slows each launch.
  bool profiler_attached = false;
  std::vector<CompilerEvent> compiler_events;
  bool compiled = false;  ///< True if code from torch.compile ran.
};

/// What TensorRT reports beside the time of each layer.
struct EngineTimes {
  double layers_us = 0;             ///< The sum of the layers.
  std::optional<double> engine_us;  ///< The GPU's time for the whole engine.
};

/// Another profiler recorded the times. There are no runs without a profiler, and no settings.
struct Imported {
  std::string file;
  std::optional<std::int64_t> step;  ///< The step that the timeline shows.
  std::optional<EngineTimes> engine;
  bool lacks_kernels = false;  ///< Over a hundredth of the launches have no kernel in the trace.
  /// The kernels were laid on a model by their order, and no shapes confirm that it is their model.
  bool placed_by_order = false;
};

/// What is predicted of a server, beside the pass that is shown.
struct Serving {
  int gpus = 1;
  double first_token_us = 0;     ///< For one prompt, on an idle server.
  double time_per_token_us = 0;  ///< Between one user's tokens, while the whole batch is served.
};

/// The times come from a model of the GPU. They count as one run.
struct Predicted {
  Precision precision = Precision::as_saved;
  Interval interval;
  std::vector<NodeId> unknown;  ///< The nodes whose cost is unknown, sorted. They have no time.
  bool partial = false;  ///< True if some work has no time, so that the total is a lower bound.
  MemoryUse memory;      ///< At `precision`.
  /// For a decoder, the latency of the phase that is not shown, at the same length.
  std::optional<double> other_phase_us;
  double host_us = 0;              ///< The host's time to launch all kernels.
  std::string gpu_description;     ///< The JSON of a GPU that the user described.
  bool lacks_memory = false;       ///< True if the model does not fit, so that there are no rates.
  std::optional<Serving> serving;  ///< Absent for PyTorch's eager mode.
};

using TimingSource = std::variant<Measured, Imported, Predicted>;

}  // namespace layerheat
