// Turns an analysis into a picture, with the dot worker.
#pragma once

#include <memory>
#include <optional>

#include "app/engine/job.h"
#include "core/insight/breakdown/breakdown.h"
#include "core/insight/layout/scene.h"

namespace layerheat {

struct DrawingOptions {
  bool fold = true;
  Direction direction = Direction::down;
  std::optional<int>
      depth;  ///< How many module levels start open. By default, the costly modules do.
  std::optional<Metric> metric;  ///< Defines "costly". By default, the view's leading metric.
  /// True if the costs are new, as after a profile. The costliest part is then brought into view.
  bool new_costs = false;
};

/// A finished picture. It is never changed, so jobs may share its parts.
struct Drawing {
  bool folded = true;
  std::shared_ptr<const Outline> outline;
  std::shared_ptr<PlacementCache> placements = std::make_shared<PlacementCache>();
  OpenSet open;
  std::shared_ptr<const Scene> scene;
  std::shared_ptr<const Blocks> blocks;
  OpenSet continued;   ///< What was open in the drawing that this one continues.
  OpenSet first_open;  ///< What was open before the user opened or closed anything.
};

/// Returns a placer for one picture, which starts the dot worker on first use. If Graphviz crashes
/// or misses its deadline, the plain layered layout is used.
Placer dot_placer(const Job& job);

/// If `before` has the same items, the result keeps its open modules and shares its `placements`.
/// `made` may have the result of `make_outline` already.
Result<Drawing> draw(View view, const DrawingOptions& options, const Job& job,
                     const Drawing* before = nullptr, std::optional<Outline> made = {});

/// Draws the outline with other modules open. No worker starts if all groups were placed before.
Result<Drawing> redraw(Drawing drawing, OpenSet open, Direction direction, const Job& job);

}  // namespace layerheat
