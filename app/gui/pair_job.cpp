#include "app/gui/pair_job.h"
#include "app/engine/engine.h"
#include "core/insight/differences/totals.h"
#include "core/insight/layout/opening.h"
#include "core/output/saved_comparison/saved_comparison.h"

namespace layerheat {
namespace {

Keeping keep_or_restore_pair(const CompareRequest& request, compare::Comparison& comparison) {
  const auto is_plain = [](const ModelRequest& model) {
    return !model.prediction && model.trace.timings.empty();
  };
  const auto can_run = [](const auto& side) { return side->origin.can_run(); };
  if (!request.has_models() || !std::ranges::all_of(request.models, is_plain) ||
      !std::ranges::all_of(comparison.sides, can_run))
    return {};
  const std::string a = profile_key(request.models[0], *comparison.sides[0],
                                    external_data_of(request.models[0].path));
  const std::string b = profile_key(request.models[1], *comparison.sides[1],
                                    external_data_of(request.models[1].path));
  if (comparison.latency) {
    // Comparing the outputs carries earlier timings over, perhaps from the other order.
    const QDateTime earlier =
        request.timed[0] ? QDateTime() : std::max(measured_at(a + b), measured_at(b + a));
    Keeping keeping = Keeping::of(a + b, to_saved(comparison), earlier);
    if (a != b && !keeping.key.empty()) discard_profile(b + a);
    return keeping;
  }
  if (comparison.outputs) return {};
  if (const auto when = restore_profile(a + b, comparison)) return {a + b, when};
  compare::Comparison turned = swapped(comparison);
  const auto when = restore_profile(b + a, turned);
  if (!when) return {};
  comparison = swapped(turned);
  return {b + a, when};
}

/// Compares the one model that opens with itself. Returns `problem` unless exactly one does.
Result<DrawnPair> open_one_side(const CompareRequest& request, const Error& problem,
                                const DrawingOptions& options, const Job& job) {
  const auto alone = [&](std::size_t side) {
    return engine::compare({{request.models[side], request.models[side]}}, job);
  };
  Both<Result<compare::Comparison>> sides{alone(0), alone(1)};
  if (sides[0].has_value() == sides[1].has_value()) return std::unexpected(problem);
  const std::size_t missing = sides[0] ? 1 : 0;
  LH_TRY(pair, draw_pair({request.models}, std::move(*sides[1 - missing]), options, job));
  pair.missing = {missing, problem.message};
  return std::move(pair);
}

}  // namespace

Result<DrawnPair> open_pair(const CompareRequest& request, const DrawingOptions& options,
                            const Job& job, const Both<Drawing>* before, bool may_lack_one) {
  const auto stamps = [&] {
    return Both<FileStamp>{FileStamp::of(request.models[0].path),
                           FileStamp::of(request.models[1].path)};
  };
  const Both<FileStamp> at_start = stamps();
  Result<compare::Comparison> comparison = engine::compare(request, job);
  if (!comparison)
    return may_lack_one && request.has_models() && !job.stop.stop_requested()
               ? open_one_side(request, comparison.error(), options, job)
               : std::unexpected(comparison.error());
  // A file may have been replaced while it was measured.
  Keeping keeping = stamps() == at_start ? keep_or_restore_pair(request, *comparison) : Keeping();
  DrawingOptions wanted = options;
  wanted.new_costs = request.timed[0];
  if (wanted.new_costs && comparison->latency) wanted.metric = Metric::latency;
  LH_TRY(pair, draw_pair(request, std::move(*comparison), wanted, job, before));
  pair.request.earlier.reset();
  pair.stamps = at_start;
  pair.keeping = std::move(keeping);
  return std::move(pair);
}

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
    if (options.depth || (before != nullptr && !options.new_costs &&
                          (*before)[side].placements == pair.drawings[side].placements))
      continue;
    // Open the modules that differ most, unless the whole difference is negligible.
    const Metric metric = options.metric.value_or(leading_metric(*pair.comparison));
    if (is_timed(metric) && !pair.comparison->latency) continue;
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
