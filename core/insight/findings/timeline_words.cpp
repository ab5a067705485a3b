#include "core/insight/findings/timeline_words.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/insight/findings/places.h"
#include "core/timing/events/events.h"

namespace layerheat {
namespace {

using TimelineBar = StepTimeline::Bar;

bool is_on_gpu(const StepTimeline& timeline, const TimelineBar& bar) {
  return timeline.lanes[static_cast<std::size_t>(bar.lane)].on_gpu;
}

/// A module lasts from its first operator to its last, as long as no other module's comes between.
std::vector<NamedSpan> modules_of_operators(const Graph& graph, const StepTimeline& timeline) {
  std::vector<NamedSpan> spans;
  std::vector<std::pair<GroupId, std::size_t>> open;
  std::vector<GroupId> path;
  for (const TimelineBar& bar : timeline.bars) {
    if (!bar.node || is_on_gpu(timeline, bar)) continue;
    path.clear();
    for (GroupId at = graph.nodes[bar.node].group; at != root_group; at = graph.groups[at].parent)
      path.push_back(at);
    std::ranges::reverse(path);
    open.erase(
        std::ranges::mismatch(open, path, {}, [](const auto& each) { return each.first; }).in1,
        open.end());
    for (const GroupId module : path | std::views::drop(open.size())) {
      open.emplace_back(module, spans.size());
      spans.push_back({bar.start_us, 0, graph.groups[module].path});
    }
    for (const std::size_t at : open | std::views::values)
      spans[at].length_us =
          std::max(spans[at].length_us, bar.start_us + bar.length_us - spans[at].start_us);
  }
  return spans;
}

}  // namespace

std::vector<NamedSpan> spans_of(View view, bool python) {
  const StepTimeline& timeline = view.timings->recording.timeline;
  std::vector<NamedSpan> spans;
  for (const StepTimeline::Span& span : timeline.spans) {
    if (span.is_python == python)
      spans.push_back(
          {span.start_us, span.length_us, timeline.labels[static_cast<std::size_t>(span.label)]});
  }
  const bool has_modules = view->origin.type == Origin::Type::trace && !spans.empty();
  if (python || has_modules) return spans;
  spans.append_range(modules_of_operators(view->graph, timeline));
  return spans;
}

std::size_t notable_gaps(View view) {
  const StepTimeline& timeline = view.timings->recording.timeline;
  const bool on_gpu = view.timings->environment().on_gpu();
  const double least_us = (timeline.length_us - timeline.busy_before_us) / (on_gpu ? 2000 : 100);
  return static_cast<std::size_t>(std::ranges::count_if(
      timeline.longest_gaps,
      [&](const StepTimeline::Gap& gap) { return gap.length_us >= least_us; }));
}

std::vector<std::pair<double, double>> idle_periods(View view) {
  const StepTimeline& timeline = view.timings->recording.timeline;
  if (view.timings->environment().on_gpu()) return timeline.idle_gaps();
  std::vector<std::pair<double, double>> periods;
  for (const StepTimeline::Gap& gap : timeline.longest_gaps | std::views::take(notable_gaps(view)))
    periods.emplace_back(gap.start_us, gap.start_us + gap.length_us);
  return periods;
}

Message timeline_headline(View view) {
  const Recording& recording = view.timings->recording;
  Message step = recording.imported() != nullptr
                     ? say("Step {}.", recording.imported()->step.value_or(1))
                     : say("One profiled run.");
  const auto gaps = recording.timeline.idle_gaps();
  double idle_us = 0;
  for (const auto& [from, to] : gaps) idle_us += to - from;
  if (gaps.empty()) return step;
  const double whole_us = recording.timeline.length_us - recording.timeline.busy_before_us;
  return joined({step, say("The GPU idles for {}, or {} of it.", time_text(idle_us),
                           std::format("{:.0f}%", 100 * idle_us / whole_us))});
}

Message gap_words(View view, const StepTimeline::Gap& gap) {
  return joined({cause_words(gap.main.cause), where_of(view, gap.main)}, ": ");
}

std::string launcher_of(View view, const TimelineBar& bar) {
  const StepTimeline& timeline = view.timings->recording.timeline;
  if (bar.node && !view->graph.nodes[bar.node].source.empty())
    return where_of(view->graph, bar.node);
  const StepTimeline::Span* innermost = nullptr;
  for (const StepTimeline::Span& span : timeline.spans) {
    if (bar.launch_lane >= 0 && span.start_us <= bar.launch_us &&
        bar.launch_us <= span.start_us + span.length_us &&
        (innermost == nullptr || span.length_us <= innermost->length_us))
      innermost = &span;
  }
  if (bar.node &&
      (innermost == nullptr ||
       work_type(timeline.labels[static_cast<std::size_t>(bar.label)]) != Event::Type::transfer))
    return view->graph.nodes[bar.node].group == root_group ? view->graph.nodes[bar.node].op
                                                           : where_of(view->graph, bar.node);
  return timeline
      .labels[static_cast<std::size_t>(innermost != nullptr ? innermost->label : bar.label)];
}

std::vector<std::pair<const TimelineBar*, double>> unhidden_bars(
    const StepTimeline& timeline, const std::function<bool(const TimelineBar&)>& counts) {
  std::vector<std::pair<const TimelineBar*, double>> found;
  std::vector<std::pair<double, double>> hiding;  // Sorted, and apart from each other.
  for (const TimelineBar& bar : timeline.bars) {
    if (!is_on_gpu(timeline, bar)) continue;
    const double end_us = bar.start_us + bar.length_us;
    if (counts(bar)) {
      found.emplace_back(&bar, 0);
    } else if (!hiding.empty() && bar.start_us <= hiding.back().second) {
      hiding.back().second = std::max(hiding.back().second, end_us);
    } else {
      hiding.emplace_back(bar.start_us, end_us);
    }
  }
  double until_us = timeline.busy_before_us;
  auto next = hiding.begin();
  for (auto& [bar, time_us] : found) {
    const double from_us = std::max(bar->start_us, until_us);
    until_us = std::max(from_us, bar->start_us + bar->length_us);
    time_us = until_us - from_us;
    while (next != hiding.end() && next->second <= from_us) ++next;
    for (auto each = next; each != hiding.end() && each->first < until_us; ++each)
      time_us -= std::min(each->second, until_us) - std::max(each->first, from_us);
  }
  std::erase_if(found, [](const auto& each) { return each.second <= 0; });
  return found;
}

}  // namespace layerheat
