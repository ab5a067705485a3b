#include "core/insight/findings/diagnosis.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/text.h"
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

Message words_of(Bottleneck bound) {
  switch (bound) {
    case Bottleneck::compute: return say("Compute");
    case Bottleneck::memory: return say("Memory traffic");
    case Bottleneck::launch: return say("Per-operator overhead");
    case Bottleneck::communication: return say("Communication");
    case Bottleneck::host: return say("CPU (the GPU waits)");
    case Bottleneck::conversions: return say("Copies and casts");
    case Bottleneck::cpu_fallback: return say("Nodes on the CPU");
    default: return say("Unknown");
  }
}

std::string percent_text(double share) { return std::format("{:.0f}%", 100 * share); }

Message overhead_words(TimeKind kind, const std::string& share) {
  if (kind == TimeKind::idle) return say("{} of it is GPU idle time", share);
  return kind == TimeKind::between_nodes ? say("{} of it is between operators", share)
                                         : say("{} of it is copies and casts", share);
}

/// Sets the bottleneck, and returns the share of the time whose bound is unknown.
double find_bound(const Timings& timings, Diagnosis& found) {
  std::map<Bottleneck, double> times{{Bottleneck::unknown, 0}};
  double whole_us = 0;
  for (const TimePart& part : parts_by_bound(timings)) {
    if (!bound_of(part.kind)) continue;
    times[*bound_of(part.kind)] += part.latency_us;
    whole_us += part.latency_us;
  }
  const bool on_gpu = timings.environment().on_gpu();
  for (const IdleTime& time : on_gpu ? std::vector<IdleTime>() : timings.idle_times()) {
    if (!time.is_long() || !timings.recording.from_trace()) continue;
    times[Bottleneck::launch] -= time.latency_us;
    times[Bottleneck::host] += time.latency_us;
  }
  found.bound =
      std::ranges::max_element(times, {}, [](const auto& entry) { return entry.second; })->first;
  found.bound_words = found.bound == Bottleneck::host && !on_gpu ? say("Code between operators")
                                                                 : words_of(found.bound);
  if (whole_us <= 0) return 1;
  found.share = times[found.bound] / whole_us;
  // The profiled parts need not add up to a run, and a share is of the figure that it names.
  const std::string share = percent_text(found.share);
  found.share_words = std::abs(whole_us - timings.latency.median) <= whole_us / 100
                          ? say("{} of the run", share)
                          : say("{} of the {} profiled", share, time_text(whole_us));
  if (found.bound == Bottleneck::unknown)
    found.share_words = say("{} is in operators whose FLOPs are unknown", found.share_words);
  return times[Bottleneck::unknown] / whole_us;
}

void find_saving(const Breakdown& breakdown, double unknown_share, Diagnosis& found) {
  const View view = breakdown.view();
  const Timings& timings = *view.timings;
  found.saving_words = timings.recording.limits ? say("the operators' costs are unknown")
                                                : say("the device's peak speed is unknown");
  double all_us = 0;
  // No run can be shorter than the sum of its nodes' limits, whatever the profiler has added.
  std::optional<double> least_us;
  for (const NodeTiming& timing : timings.nodes) {
    if (!timing.roofline) continue;
    all_us += timing.roofline->winnable_us;
    least_us = least_us.value_or(0) + std::min(timing.roofline->limit_us, timing.latency->median);
  }
  if (!least_us) return;
  TimePart overhead{TimeKind::nodes, 0};
  for (const TimePart& each : timings.overheads) {
    if (!bound_of(each.kind)) continue;
    all_us += each.latency_us;
    if (each.latency_us > overhead.latency_us) overhead = each;
  }
  const double run_us = timings.latency.median;
  const double saving_us = std::min(all_us, std::max(run_us - *least_us, 0.0));
  if (saving_us < run_us / 100 || all_us <= 0) {
    if (unknown_share > 0.1) return;  // The saving may lie in the work that is unknown.
    found.saving_us = saving_us;
    found.saving_words = say("it runs at the device's peak speed");
    return;
  }
  found.saving_us = saving_us;
  double most_us = overhead.latency_us;
  found.saving_words = overhead_words(overhead.kind, percent_text(most_us / all_us));
  for (const Part& part : breakdown.parts()) {
    const double own_us =
        measure(view, Metric::winnable, breakdown.nodes_in(part)).number().value_or(0);
    if (own_us <= most_us) continue;
    most_us = own_us;
    found.saving_words =
        say("{} of it is in {}", percent_text(own_us / all_us), breakdown.name_of(part));
  }
}

}  // namespace

Diagnosis diagnose(const Breakdown& breakdown) {
  const Timings& timings = *breakdown.view().timings;
  const Message run = say("A run takes {} ({}).", readable(latency_cell(timings), Unit::time),
                          timings.recording.source_words());
  Diagnosis found;
  if (timings.busy()) {
    const double cpu_share = timings.recording.measured()->cpu_share.value_or(1);
    found = {
        Bottleneck::busy, 1 - cpu_share, words_of(Bottleneck::busy), say("the machine was busy"),
        std::nullopt,     std::nullopt,  say("the machine was busy")};
    found.sentence = joined(
        {say("The machine was busy: the runs got only {} of the CPU time that they could use.",
             percent_text(cpu_share)),
         run, say("What bounds it is unknown.")});
    return found;
  }
  if (timings.recording.is_lower_bound() && breakdown.view()->counts.total.macs.blank()) {
    found.bound_words = words_of(found.bound);
    found.share_words = found.saving_words = say("the main layers could not be counted");
  } else {
    find_saving(breakdown, find_bound(timings, found), found);
  }
  Message saving = found.saving_us ? verbatim(time_text(*found.saving_us)) : say("unknown");
  for (const TimePart& each : timings.overheads) {
    if (found.saving_us || !timings.recording.imported() || each.kind != TimeKind::idle ||
        each.latency_us < timings.latency.median / 10)
      continue;
    found.least_saving_us = each.latency_us;
    found.saving_words = say("that is the GPU's idle time alone");
    saving = say("at least {}", time_text(each.latency_us));
  }
  found.sentence = joined({run, say("Bound by: {} ({}).", found.bound_words, found.share_words),
                           say("Possible saving: {} ({}).", saving, found.saving_words)});
  return found;
}

}  // namespace layerheat
