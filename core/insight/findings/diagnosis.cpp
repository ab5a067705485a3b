#include "core/insight/findings/diagnosis.h"

#include <algorithm>
#include <map>

#include "core/base/text.h"
#include "core/insight/breakdown/breakdown.h"
#include "core/insight/findings/timing_tables.h"

namespace layerheat {
namespace {

/// What a part of a run waits for; empty for one that is not the model's.
std::string bound_of(const std::string& kind) {
  if (kind == "profiler" || kind == "overlap") return "";
  if (kind == "idle") return "host";
  if (kind == "between_nodes") return "launch";
  if (kind == "layout" || kind == "cast" || kind == "copy") return "conversions";
  return kind == "unattributed" ? "unknown" : kind;
}

Message bound_words(const std::string& bound) {
  if (bound == "compute") return say("is bound by compute");
  if (bound == "memory") return say("is bound by memory traffic");
  if (bound == "launch") return say("is bound by the cost of starting many small operators");
  if (bound == "communication") return say("is bound by communication between GPUs");
  if (bound == "host") return say("leaves the GPU waiting for the host");
  if (bound == "conversions") return say("is bound by copies and conversions");
  if (bound == "cpu_fallback") return say("is bound by nodes that were left on the CPU");
  return say("has no known limit");
}

Message overhead_words(const std::string& kind) {
  if (kind == "idle") return say("the GPU's idle time");
  return kind == "between_nodes" ? say("the time between nodes") : say("copies and conversions");
}

Message idle_words(const Recording& recording, double step_us, double idle_us) {
  const auto working = std::ranges::count_if(
      recording.timed, [](const TimedNodes& each) { return !each.kernels.empty(); });
  if (working == 0) return {};
  const auto nodes = static_cast<double>(working);
  return say(
      "The host takes {} for each of {}, and the GPU only {}. CUDA graphs, torch.compile or a "
      "larger batch may close that gap.",
      time_text(step_us / nodes), counted_nodes(working), time_text((step_us - idle_us) / nodes));
}

}  // namespace

std::vector<Overhead> parts_by_bound(const Timings& profile) {
  std::vector<Overhead> parts{{"compute"}, {"memory"}, {"launch"}, {"communication"}, {"unknown"}};
  for (const NodeId id : profile.nodes.ids()) {
    const NodeTiming& timing = profile.nodes[id];
    if (!timing.latency || profile.timed(id)->fell_back) continue;
    const std::size_t other = !timing.roofline && profile.timed(id)->communicates() ? 3 : 4;
    parts[timing.roofline ? std::to_underlying(timing.roofline->bound) : other].latency_us +=
        timing.latency->median;
  }
  parts.append_range(time_parts(profile) | std::views::drop(1));
  std::erase_if(parts, [](const Overhead& part) { return part.latency_us == 0; });
  return parts;
}

Diagnosis diagnose(const Analysis& analysis, const Blocks& blocks) {
  const Timings& profile = *analysis.profile();
  const double run_us = profile.latency.median;
  if (profile.busy()) {
    const double cpu_share = profile.recording.conditions.cpu_share.value_or(1);
    return {
        "busy", 1 - cpu_share, std::nullopt,
        say("The machine was busy: the runs got only {} of the CPU time that they could use. A "
            "run took {} ({}), and what bounds it is unknown.",
            std::format("{:.0f}%", 100 * cpu_share), readable(latency_cell(profile), Unit::time),
            source_words(profile.recording.source))};
  }
  std::map<std::string, double> times{{"unknown", 0}};
  double whole_us = 0;
  for (const Overhead& part : parts_by_bound(profile)) {
    if (bound_of(part.kind).empty()) continue;
    times[bound_of(part.kind)] += part.latency_us;
    whole_us += part.latency_us;
  }
  const auto& [bound, bound_us] =
      *std::ranges::max_element(times, {}, [](const auto& entry) { return entry.second; });
  Diagnosis found{bound, whole_us > 0 ? bound_us / whole_us : 0};
  const Message first =
      say("A run takes {} ({}) and {} for {} of that time",
          readable(latency_cell(profile), Unit::time), source_words(profile.recording.source),
          bound_words(bound), std::format("{:.0f}%", 100 * found.share));
  if (std::ranges::none_of(profile.nodes,
                           [](const NodeTiming& each) { return each.roofline.has_value(); })) {
    found.sentence = say("{}; what could be won is unknown.", first);
    return found;
  }

  const Breakdown gains(analysis, blocks, Metric::winnable);
  const std::vector<Part> parts = gains.main_parts();
  double winnable_us = gains.total().number();
  double most_us = parts.empty() ? 0 : parts[0].cost.number();
  Message where = parts.empty() ? Message() : verbatim(gains.name_of(parts[0]));
  for (const Overhead& each : profile.overheads) {
    if (bound_of(each.kind).empty()) continue;
    winnable_us += each.latency_us;
    if (each.latency_us > most_us) where = overhead_words(each.kind);
    most_us = std::max(most_us, each.latency_us);
  }
  // No run gets shorter than its nodes' limits, whatever the profiler has added to them.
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

Gap::Gap(const Timings& profile) : recording(profile.recording) {
  for (const Overhead& part : time_parts(profile)) {
    parts_us += part.latency_us;
    if (part.kind == "profiler") profiler_us = part.latency_us;
    if (part.kind == "idle") idle_us = part.latency_us;
  }
  unexplained_us = parts_us - profiler_us - profile.latency.median;
}

Message Gap::words() const {
  if (const auto& origin = recording.origin; origin.layers_us)
    return origin.engine_us ? say("The layers add up to {}, and the engine's own GPU time is {}. "
                                  "Timing each layer slows it.",
                                  time_text(*origin.layers_us), time_text(*origin.engine_us))
                            : say("The layers add up to {}. The engine's own GPU time is unknown, "
                                  "and mostly less.",
                                  time_text(*origin.layers_us));
  if (recording.predicted())
    return say("The GPU works for {}, and waits for the host for {}.",
               time_text(parts_us - idle_us), time_text(idle_us));
  if (recording.imported())
    return joined(
        {say("The parts add up to {}. The profiler's own cost is in them.", time_text(parts_us)),
         idle_us > parts_us / 2 ? idle_words(recording, parts_us, idle_us) : Message()});
  const Message sums = say("The parts add up to {}, and a run with no profiler takes {}.",
                           time_text(parts_us), time_text(parts_us - profiler_us - unexplained_us));
  const std::string rest = time_text(std::abs(unexplained_us));
  return joined(
      {sums,
       profiler_us > 0 ? say("The profiler's own cost is {}.", time_text(profiler_us)) : Message(),
       unexplained_us > 0
           ? say("The remaining {} is its effect on the nodes, or the machine's noise.", rest)
           : say("The missing {} comes from adding medians, or from the machine's noise.", rest)});
}

}  // namespace layerheat
