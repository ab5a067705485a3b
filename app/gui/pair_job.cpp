#include "app/gui/pair_job.h"
#include "core/insight/layout/opening.h"

namespace layerheat {

Result<DrawnPair> draw_pair(CompareRequest request, compare::Comparison comparison,
                            const DrawingOptions& options, const Job& job,
                            const Both<Drawing>* before) {
  DrawnPair pair{std::move(request),
                 std::make_shared<const compare::Comparison>(std::move(comparison))};
  for (const std::size_t side : {0U, 1U}) {
    LH_TRY(drawing, draw(pair.comparison->view(side), options, job,
                         before != nullptr ? &(*before)[side] : nullptr));
    pair.drawings[side] = std::move(drawing);
  }
  pair.pairing = std::make_shared<const Pairing>(
      pair.comparison, std::array{pair.drawings[0].outline, pair.drawings[1].outline});
  Both<OpenSet> open = pair.open();
  for (const std::size_t side : {0U, 1U}) {
    if (options.depth ||
        (before != nullptr && (*before)[side].placements == pair.drawings[side].placements))
      continue;
    // Open the modules that differ most, unless the whole difference is negligible.
    const Metric metric = pair.comparison->latency ? Metric::latency : Metric::flops;
    const View view = pair.comparison->view(side);
    IdVector<ItemId, double> moved = pair.pairing->movement(side, metric);
    if (moved[root_item] >
        measure(view, metric, view->graph.all_nodes()).number().value_or(0) / 100)
      open[side] = {std::from_range,
                    modules_to_open(*pair.drawings[side].outline, std::move(moved))};
  }
  open = pair.pairing->together(open);
  return redraw_pair(std::move(pair), open, options.direction, job);
}

Result<DrawnPair> redraw_pair(DrawnPair pair, const Both<OpenSet>& open, Direction direction,
                              const Job& job) {
  for (const std::size_t side : {0U, 1U}) {
    if (open[side] == pair.drawings[side].open && direction == pair.drawings[side].scene->direction)
      continue;
    LH_TRY(drawing, redraw(pair.drawings[side], open[side], direction, job));
    pair.drawings[side] = std::move(drawing);
  }
  return pair;
}

}  // namespace layerheat
