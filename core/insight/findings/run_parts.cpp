#include "core/insight/findings/run_parts.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/base/text.h"

namespace layerheat {
namespace {

TimeKind limit_of_node(const Timings& timings, NodeId id) {
  if (const auto& point = timings.nodes[id].roofline) return time_kind_of(point->bound);
  const TimedNodes& timed = *timings.timed(id);
  if (std::ranges::contains(timed.terms, KernelKind::scheduling, &Term::kind))
    return TimeKind::idle;
  return timed.communicates() ? TimeKind::communication : TimeKind::unknown;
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
  if (view->origin.type != Origin::Type::trace &&
      !std::ranges::contains(view->graph.nodes, Pass::optimizer, &Node::pass))
    times.erase(Pass::optimizer);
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
                                   "and is usually less.",
                                   time_text(engine->layers_us));
  if (recording.predicted())
    return say("The GPU works for {}, and waits for the CPU for {}.", time_text(parts_us - idle_us),
               time_text(idle_us));
  if (recording.imported())
    return say("These add up to {}, and include the profiler's overhead.", time_text(parts_us));
  const double run_us = parts_us - profiler_us - unexplained_us;
  const Message profiled = profiler_us > 0
                               ? say("These add up to {}, or {} without the profiler's overhead.",
                                     time_text(parts_us), time_text(parts_us - profiler_us))
                               : say("These add up to {}.", time_text(parts_us));
  const std::string rest = time_text(std::abs(unexplained_us));
  const Message why =
      unexplained_us > 0
          ? say("The extra {} is noise, or the profiler's effect on the layers.", rest)
          : say("Its other {} is unaccounted for.", rest);
  return joined({profiled, say("A run without the profiler takes {}.", time_text(run_us)),
                 std::abs(unexplained_us) > run_us / 100 ? why : Message()});
}

}  // namespace layerheat
