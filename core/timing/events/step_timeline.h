// The timeline of one step, for the window and the report to draw.
#pragma once

#include "core/timing/events/idle_time.h"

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
    NodeId node;                    ///< Null if the work belongs to no node.
    std::int32_t launch_lane = -1;  ///< For work on a GPU: the thread that launched it, or -1.
    double launch_us = 0;
  };

  /// A call of a module or of a Python function, or a label of the user's, on the main thread.
  struct Span {
    double start_us = 0;
    double length_us = 0;
    std::int32_t label = 0;
    bool is_python = false;
  };

  struct Gap {
    double start_us = 0;
    double length_us = 0;
    IdleTime main;  ///< What took most of its time.
  };

  std::vector<Lane> lanes;
  std::vector<std::string> labels;
  std::vector<Bar> bars;  ///< In the order of their starts.
  double length_us = 0;
  double busy_before_us = 0;      ///< Until then, the GPU still worked for an earlier step.
  std::vector<Span> spans;        ///< Each comes after the spans of its type that hold it.
  std::vector<Gap> longest_gaps;  ///< The longest comes first.

  [[nodiscard]] bool fits(const Graph& graph) const;
  /// Returns the start and end of each period in which no stream has work. A timeline with no
  /// stream has no gaps.
  [[nodiscard]] std::vector<std::pair<double, double>> idle_gaps() const;
};

}  // namespace layerheat
