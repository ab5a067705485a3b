// What another profiler's file tells beside the times per node.
#pragma once

#include "core/model/graph/graph.h"

namespace layerheat {

/// One step, as it went by on the host's threads and the GPU's streams.
struct StepTimeline {
  struct Lane {
    bool on_gpu = false;
    std::string name;
  };

  struct Bar {
    double start_us = 0;
    double length_us = 0;
    std::int32_t lane = 0;
    std::int32_t label = 0;
    NodeId node;  ///< None for work that is no node's.
  };

  std::vector<Lane> lanes;
  std::vector<std::string> labels;
  std::vector<Bar> bars;  ///< In the order of their starts.
  double length_us = 0;
  double busy_before_us = 0;  ///< Until then, the GPU still worked for an earlier step.

  [[nodiscard]] bool fits(const Graph& graph) const;
  /// From when to when no stream has work. None if there is no stream.
  [[nodiscard]] std::vector<std::pair<double, double>> idle_gaps() const;
};

struct TraceOrigin {
  std::string file;
  std::optional<std::int64_t> step;  ///< The one that the timeline is of.
  /// Of TensorRT: the sum of its layers, and the GPU's time for the whole engine.
  std::optional<double> layers_us;
  std::optional<double> engine_us;
  /// Of times that were laid on a model: the part of the nodes' work that has a node there.
  std::optional<double> placed_share;
  StepTimeline timeline;
};

}  // namespace layerheat
