#include "app/engine/drawing.h"

#include <algorithm>

#include "app/engine/workers/worker.h"
#include "core/insight/layout/layered.h"
#include "core/insight/metrics/item_costs.h"

namespace layerheat {

Placer dot_placer(const Job& job) {
  using namespace std::chrono_literals;
  static constexpr std::chrono::milliseconds for_one_group = 1500ms;
  job.progress(Stage::drawing, 0, 0);
  return [&job, for_all = Clock::now() + 4s, worker = std::make_shared<std::optional<Worker>>()](
             const Sketch& sketch) -> Result<Attempt> {
    std::optional<Worker>& dot = *worker;
    const Clock::time_point own_deadline = Clock::now() + for_one_group;
    if (Clock::now() >= for_all) return Attempt{place_in_layers(sketch), Attempt::End::cut_short};
    if (!dot) dot.emplace("dot", job);
    dot->set_deadline(std::min(own_deadline, for_all));
    Result<Placement> placement = dot->ask(protocol::Place{sketch});
    if (placement) return Attempt{std::move(*placement)};
    if (placement.error().fault == Fault::cancelled) return std::unexpected(placement.error());
    dot.reset();
    Attempt::End end = Attempt::End::settled;  // A crash would only happen again.
    if (Clock::now() >= for_all) end = Attempt::End::cut_short;
    if (Clock::now() >= own_deadline) end = Attempt::End::timed_out;
    return Attempt{place_in_layers(sketch), end};
  };
}

Result<Drawing> draw(View view, const DrawingOptions& options, const Job& job,
                     const Drawing* before, std::optional<Outline> made) {
  const auto outline =
      std::make_shared<const Outline>(outline_of(view, options.fold, std::move(made)));
  // The parts must not depend on whether constants are drawn.
  Drawing drawing{.folded = options.fold,
                  .outline = outline,
                  .blocks = options.fold ? std::make_shared<const Blocks>(view, *outline)
                                         : std::make_shared<const Blocks>(view)};
  const auto same = [](const Item& a, const Item& b) {
    return a.type == b.type && a.parent == b.parent && a.node == b.node && a.title == b.title;
  };
  const bool continues = before != nullptr && before->outline->item_of == outline->item_of &&
                         std::ranges::equal(before->outline->items, outline->items, same);
  if (continues) {
    drawing.placements = before->placements;
    drawing.continued = before->open;
    drawing.first_open = before->first_open;
    if (!options.new_costs || options.depth)
      return redraw(std::move(drawing), before->open, options.direction, job);
  }
  const auto by_cost = [&] {
    const Breakdown breakdown(view, drawing.blocks, options.metric.value_or(leading_metric(view)));
    return OpenSet(std::from_range, first_view(breakdown, *outline));
  };
  OpenSet open = drawing.first_open = options.depth ? outline->open_to(*options.depth) : by_cost();
  // What the user has opened stays open.
  if (continues && before->open != before->first_open) open.insert_range(before->open);
  return redraw(std::move(drawing), std::move(open), options.direction, job);
}

Result<Drawing> redraw(Drawing drawing, OpenSet open, Direction direction, const Job& job) {
  LH_TRY(scene,
         make_scene(*drawing.outline, open, *drawing.placements, dot_placer(job), direction));
  drawing.open = std::move(open);
  drawing.scene = std::make_shared<const Scene>(std::move(scene));
  return drawing;
}

}  // namespace layerheat
