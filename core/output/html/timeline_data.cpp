// The findings and the timeline of a page.
#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/insight/findings/findings.h"
#include "core/insight/findings/timeline_words.h"
#include "core/model/graph/names.h"
#include "core/output/html/page_data.h"

namespace layerheat::html {
namespace {

/// Nanoseconds are enough, and keep the page small.
double rounded_us(double time_us) { return std::round(1000 * time_us) / 1000; }

Json row_data(const std::string& name, std::string_view form) {
  return {{"name", name}, {"form", form}, {"bars", Json::array()}};
}

}  // namespace

Json findings_data(View view, const Outline& outline) {
  Json data = Json::array();
  for (const Finding& finding : findings_of(view))
    data.push_back(
        {{"label", finding.label().text()},
         {"evidence", finding.evidence.printable_text()},
         {"cure", finding.cure.printable_text()},
         {"gap", finding.gap ? Json(*finding.gap) : Json()},
         {"item", finding.nodes.empty() ? Json() : Json(outline.item_of[finding.nodes[0]].value)}});
  return data;
}

Json timeline_data(View view, const Outline& outline, Pool& pool) {
  if (!view.timed() || view.timings->recording.timeline.bars.empty()) return {};
  const StepTimeline& timeline = view.timings->recording.timeline;
  const bool on_gpu = view.timings->environment().on_gpu();
  Json rows = Json::array();
  for (const bool python : {true, false}) {
    Json row = row_data(python ? "Python" : "Modules", "calls");
    for (const NamedSpan& span : spans_of(view, python))
      row["bars"].push_back(
          {rounded_us(span.start_us), rounded_us(span.length_us), pool.add(span.name)});
    if (!row["bars"].empty()) rows.push_back(std::move(row));
  }
  const std::size_t first_lane = rows.size();
  for (const StepTimeline::Lane& lane : timeline.lanes)
    rows.push_back(row_data((lane.on_gpu ? "GPU stream " : "Host thread ") + lane.name,
                            lane.on_gpu || !on_gpu ? "work" : "host"));
  std::vector<std::size_t> labels;
  labels.reserve(timeline.labels.size());
  for (const std::string& label : timeline.labels)
    labels.push_back(pool.add(shown_operator(label)));
  for (const StepTimeline::Bar& bar : timeline.bars) {
    Json entry{rounded_us(bar.start_us), rounded_us(bar.length_us),
               labels[static_cast<std::size_t>(bar.label)],
               bar.node ? outline.item_of[bar.node].value : -1};
    if (bar.launch_lane >= 0)
      entry.insert(entry.end(), {first_lane + static_cast<std::size_t>(bar.launch_lane),
                                 rounded_us(bar.launch_us)});
    rows[first_lane + static_cast<std::size_t>(bar.lane)]["bars"].push_back(std::move(entry));
  }
  Json idle = row_data(on_gpu ? "GPU idle" : "Pauses", "idle");
  for (const auto& [start_us, end_us] : idle_periods(view))
    idle["bars"].push_back({rounded_us(start_us), rounded_us(end_us - start_us)});
  if (!idle["bars"].empty()) rows.push_back(std::move(idle));
  Json gaps = Json::array();
  for (const StepTimeline::Gap& gap : timeline.longest_gaps | std::views::take(notable_gaps(view)))
    gaps.push_back({rounded_us(gap.start_us), rounded_us(gap.length_us),
                    gap_words(view, gap).printable_text()});
  return {{"headline", timeline_headline(view).text()},
          {"start", timeline.busy_before_us > timeline.length_us / 4 ? timeline.busy_before_us : 0},
          {"end", timeline.length_us},
          {"rows", std::move(rows)},
          {"gaps", std::move(gaps)}};
}

}  // namespace layerheat::html
