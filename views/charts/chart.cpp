#include "views/charts/chart.h"

#include "core/base/advice.h"
#include "views/charts/batch_chart.h"
#include "views/charts/context_chart.h"
#include "views/charts/flame_chart.h"
#include "views/charts/overview_chart.h"
#include "views/charts/roofline_chart.h"
#include "views/charts/step_memory_chart.h"
#include "views/charts/time_chart.h"
#include "views/charts/timeline_chart.h"

namespace layerheat {

std::unique_ptr<Chart> Chart::make(Picture picture) {
  switch (picture) {
    case Picture::flame: return std::make_unique<FlameChart>();
    case Picture::memory: return std::make_unique<StepMemoryChart>();
    case Picture::roofline: return std::make_unique<RooflineChart>();
    case Picture::batch: return std::make_unique<BatchChart>();
    case Picture::time: return std::make_unique<TimeChart>();
    case Picture::timeline: return std::make_unique<TimelineChart>();
    case Picture::context: return std::make_unique<ContextChart>();
    default: return std::make_unique<OverviewChart>();
  }
}

QString Chart::title_of(Picture picture) {
  return std::array{tr("Graph"),    tr("Slide"),          tr("Overview"),   tr("Flame"),
                    tr("Memory"),   tr("Roofline"),       tr("Input Size"), tr("Time Split"),
                    tr("Timeline"), tr("Context Length"), tr("Waterfall")}
      .at(std::to_underlying(picture));
}

void Chart::set_heatmap(std::shared_ptr<const Heatmap> heatmap) {
  const auto before = std::exchange(heatmap_, std::move(heatmap));
  lack(Needs::nothing, {});
  refresh(!before || &before->outline() != &heatmap_->outline());
}

void Chart::paint(QPainter& painter, const Theme& theme, QSizeF size,
                  const std::optional<Selection>& selection) {
  size_ = size;
  selection_ = selection;
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setFont(sized(painter.font(), on_screen() ? 11 : 14));
  draw(painter, theme);
  painter.restore();
}

void Chart::lack(Needs needs, Message problem) {
  needs_ = needs;
  problem_ = std::move(problem);
}

bool Chart::lacks_profile() {
  if (view().timed_now()) return false;
  lack(Needs::profile, view().stale
                           ? say("The timings are out of date. Profile again to fill this chart.")
                           : say("This chart needs timings, and the model has not been profiled."));
  return true;
}

bool Chart::lacks_figures() {
  if (is_timed(heatmap().metric()) && lacks_profile()) return true;
  if (heatmap().value(root_item).number() > 0) return false;
  lack(Needs::other, say("This metric is zero or unknown for every layer.")
                         .with(advice::choose_metric_or_give_shapes()));
  return true;
}

}  // namespace layerheat
