// The timeline of one step, for the window to draw.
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
    NodeId node;  ///< Null if the work belongs to no node.
  };

  std::vector<Lane> lanes;
  std::vector<std::string> labels;
  std::vector<Bar> bars;  ///< In the order of their starts.
  double length_us = 0;
  double busy_before_us = 0;  ///< Until then, the GPU still worked for an earlier step.

  [[nodiscard]] bool fits(const Graph& graph) const;
  /// Returns the start and end of each period in which no stream has work. A timeline with no
  /// stream has no gaps.
  [[nodiscard]] std::vector<std::pair<double, double>> idle_gaps() const;
};

}  // namespace layerheat
