#include "app/gui/pair_job.h"

namespace layerheat {

Result<DrawnPair> draw_pair(CompareRequest request, compare::Comparison comparison,
                            const DrawingOptions& options, const Job& job,
                            const Both<Drawing>* before) {
  DrawnPair pair{std::move(request),
                 std::make_shared<const compare::Comparison>(std::move(comparison))};
  for (const std::size_t side : {0U, 1U}) {
    LH_TRY(drawing, draw(pair.comparison->sides[side]->graph, options, job,
                         before != nullptr ? &(*before)[side] : nullptr));
    pair.drawings[side] = std::move(drawing);
  }
  pair.pairing = std::make_shared<const Pairing>(
      pair.comparison, std::array{pair.drawings[0].outline, pair.drawings[1].outline});
  const Both<OpenSet> open = pair.pairing->together(pair.open());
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
