#include "core/insight/findings/run_parts.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/base/text.h"

namespace layerheat {
namespace {

Message idle_words(const Recording& recording, double step_us, double idle_us) {
  const auto with_kernels = std::ranges::count_if(
      recording.timed, [](const TimedNodes& each) { return !each.kernels.empty(); });
  if (with_kernels == 0) return {};
  const auto nodes = static_cast<double>(with_kernels);
  return say(
      "The host takes {} for each of {}, and the GPU only {}. CUDA graphs, torch.compile or a "
      "larger batch may close that gap.",
      time_text(step_us / nodes), counted_nodes(with_kernels),
      time_text((step_us - idle_us) / nodes));
}

TimeKind limit_of_node(const Timings& timings, NodeId id) {
  if (const auto& point = timings.nodes[id].roofline) return time_kind_of(point->bound);
  return timings.timed(id)->communicates() ? TimeKind::communication : TimeKind::unknown;
}

}  // namespace

TimeKind time_kind_of(Bound bound) {
  return std::array{TimeKind::compute, TimeKind::memory, TimeKind::launch}.at(
      std::to_underlying(bound));
}

std::vector<TimePart> time_parts(const Timings& timings) {
  std::vector<TimePart> parts{{TimeKind::nodes, timings.nodes_us - timings.fell_back_us}};
  if (std::ranges::any_of(timings.recording.timed, &TimedNodes::fell_back))
    parts.push_back({TimeKind::cpu_fallback, timings.fell_back_us});
  parts.append_range(timings.overheads);
  parts.push_back({TimeKind::unattributed, timings.unattributed_us});
  return parts;
}

std::vector<TimePart> parts_by_bound(const Timings& timings) {
  std::map<TimeKind, double> nodes_us;
  for (const NodeId id : timings.nodes.ids()) {
    if (const auto& latency = timings.nodes[id].latency; latency && !timings.timed(id)->fell_back)
      nodes_us[limit_of_node(timings, id)] += latency->median;
  }
  std::vector<TimePart> parts;
  parts.reserve(nodes_us.size());
  for (const auto& [kind, time] : nodes_us) parts.push_back({kind, time});
  parts.append_range(time_parts(timings) | std::views::drop(1));
  std::erase_if(parts, [](const TimePart& part) { return part.latency_us == 0; });
  return parts;
}

std::map<Pass, double> pass_times(View view) {
  std::map<Pass, double> times{{Pass::forward, 0}};
  for (const NodeId id : view->graph.nodes.ids())
    times[view->graph.nodes[id].pass] += view.timings->nodes[id].latency.value_or(Spread{}).median;
  if (times[Pass::backward] + times[Pass::optimizer] == 0) return {};
  if (view->origin.type != Origin::Type::trace) times.erase(Pass::optimizer);  // Only in traces.
  return times;
}

Gap::Gap(const Timings& profile) : recording(profile.recording) {
  for (const TimePart& part : time_parts(profile)) {
    parts_us += part.latency_us;
    if (part.kind == TimeKind::profiler) profiler_us = part.latency_us;
    if (part.kind == TimeKind::idle) idle_us = part.latency_us;
  }
  unexplained_us = parts_us - profiler_us - profile.latency.median;
}

Message Gap::words() const {
  if (const EngineTimes* engine = recording.engine())
    return engine->engine_us ? say("The layers add up to {}, and the engine's own GPU time is {}. "
                                   "Timing each layer slows it.",
                                   time_text(engine->layers_us), time_text(*engine->engine_us))
                             : say("The layers add up to {}. The engine's own GPU time is unknown, "
                                   "and mostly less.",
                                   time_text(engine->layers_us));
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
