// Turns an analysis into a picture, with the dot worker.
#pragma once

#include <memory>
#include <optional>

#include "app/engine/job.h"
#include "core/insight/layout/scene.h"
#include "core/insight/metrics/metric.h"

namespace layerheat {

struct DrawingOptions {
  bool fold = true;
  Direction direction = Direction::down;
  std::optional<int>
      depth;  ///< The levels of modules that start open; absent for those that hold the cost.
  std::optional<Metric> metric;  ///< That cost; absent for the latency, or with none the FLOPs.
};

/// Finished and never changed; jobs may share its parts.
struct Drawing {
  bool folded = true;
  std::shared_ptr<const Outline> outline;
  std::shared_ptr<PlacementCache> placements = std::make_shared<PlacementCache>();
  OpenSet open;
  std::shared_ptr<const Scene> scene;
};

/// Serves one picture, and starts the worker when it is first asked. What Graphviz cannot finish
/// within its deadline, or crashes on, gets the plain layered layout.
Placer dot_placer(const Job& job);

/// Where `before` has the same items, its modules stay open and the two share their `placements`.
Result<Drawing> draw(const Analysis& analysis, const DrawingOptions& options, const Job& job,
                     const Drawing* before = nullptr);

/// The same outline with other modules open. No worker starts if every group has been placed
/// before.
Result<Drawing> redraw(Drawing drawing, OpenSet open, Direction direction, const Job& job);

}  // namespace layerheat
