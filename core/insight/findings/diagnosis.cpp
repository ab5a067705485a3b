#include "core/insight/findings/diagnosis.h"

#include <algorithm>
#include <map>

#include "core/base/text.h"
#include "core/insight/breakdown/breakdown.h"
#include "core/insight/findings/run_parts.h"

namespace layerheat {
namespace {

/// Returns what a part of a run waits for, or nothing for a part that is not the model's own.
std::optional<Bottleneck> bound_of(TimeKind kind) {
  switch (kind) {
    case TimeKind::profiler:
    case TimeKind::overlap: return std::nullopt;
    case TimeKind::idle: return Bottleneck::host;
    case TimeKind::between_nodes:
    case TimeKind::launch: return Bottleneck::launch;
    case TimeKind::layout:
    case TimeKind::cast:
    case TimeKind::copy: return Bottleneck::conversions;
    case TimeKind::compute: return Bottleneck::compute;
    case TimeKind::memory: return Bottleneck::memory;
    case TimeKind::communication: return Bottleneck::communication;
    case TimeKind::cpu_fallback: return Bottleneck::cpu_fallback;
    default: return Bottleneck::unknown;
  }
}

Message bound_words(Bottleneck bound) {
  switch (bound) {
    case Bottleneck::compute: return say("is bound by compute");
    case Bottleneck::memory: return say("is bound by memory traffic");
    case Bottleneck::launch: return say("is bound by the cost of starting many small operators");
    case Bottleneck::communication: return say("is bound by communication between GPUs");
    case Bottleneck::host: return say("leaves the GPU waiting for the host");
    case Bottleneck::conversions: return say("is bound by copies and conversions");
    case Bottleneck::cpu_fallback: return say("is bound by nodes that were left on the CPU");
    default: return say("has no known limit");
  }
}

Message overhead_words(TimeKind kind) {
  if (kind == TimeKind::idle) return say("the GPU's idle time");
  return kind == TimeKind::between_nodes ? say("the time between nodes")
                                         : say("copies and conversions");
}

}  // namespace

Diagnosis diagnose(View view, const Blocks& blocks) {
  const Timings& profile = *view.timings;
  const double run_us = profile.latency.median;
  if (profile.busy()) {
    const double cpu_share = profile.recording.measured()->cpu_share.value_or(1);
    return {Bottleneck::busy, 1 - cpu_share, std::nullopt,
            say("The machine was busy: the runs got only {} of the CPU time that they could use. A "
                "run took {} ({}), and what bounds it is unknown.",
                std::format("{:.0f}%", 100 * cpu_share),
                readable(latency_cell(profile), Unit::time), profile.recording.source_words())};
  }
  std::map<Bottleneck, double> times{{Bottleneck::unknown, 0}};
  double whole_us = 0;
  for (const TimePart& part : parts_by_bound(profile)) {
    if (!bound_of(part.kind)) continue;
    times[*bound_of(part.kind)] += part.latency_us;
    whole_us += part.latency_us;
  }
  const auto& [bound, bound_us] =
      *std::ranges::max_element(times, {}, [](const auto& entry) { return entry.second; });
  Diagnosis found{bound, whole_us > 0 ? bound_us / whole_us : 0};
  const Message first =
      say("A run takes {} ({}) and {} for {} of that time",
          readable(latency_cell(profile), Unit::time), profile.recording.source_words(),
          bound_words(bound), std::format("{:.0f}%", 100 * found.share));
  if (std::ranges::none_of(profile.nodes,
                           [](const NodeTiming& each) { return each.roofline.has_value(); })) {
    found.sentence = say("{}; what could be won is unknown.", first);
    return found;
  }

  const Breakdown gains(view, blocks, Metric::winnable);
  const std::vector<Part> parts = gains.main_parts();
  double winnable_us = gains.total().number();
  double most_us = parts.empty() ? 0 : parts[0].cost.number();
  Message where = parts.empty() ? Message() : verbatim(gains.name_of(parts[0]));
  for (const TimePart& each : profile.overheads) {
    if (!bound_of(each.kind)) continue;
    winnable_us += each.latency_us;
    if (each.latency_us > most_us) where = overhead_words(each.kind);
    most_us = std::max(most_us, each.latency_us);
  }
  // No run can be shorter than the sum of its nodes' limits, whatever the profiler has added.
  double least_us = 0;
  for (const NodeTiming& timing : profile.nodes) {
    if (timing.roofline) least_us += std::min(timing.roofline->limit_us, timing.latency->median);
  }
  found.winnable_us = std::min(winnable_us, std::max(run_us - least_us, 0.0));
  found.sentence =
      *found.winnable_us < run_us / 100
          ? say("{}; it is at the device's limits, so only less work makes it faster.", first)
          : say("{}; at the device's limits up to {} ({}) could be won, the most in {}.", first,
                time_text(*found.winnable_us),
                std::format("{:.0f}%", 100 * *found.winnable_us / run_us), where);
  return found;
}

}  // namespace layerheat
