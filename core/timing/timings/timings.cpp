#include "core/timing/timings/timings.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "core/base/advice.h"
#include "core/base/text.h"
#include "core/timing/events/kernel_roles.h"
#include "core/timing/roofline/arithmetic.h"

namespace layerheat {
namespace {

/// Removes units that are timed as one from `times`, and returns their sum. The sum is absent if
/// none of them has a time.
std::optional<UnitSamples> take_units(Times& times, const std::vector<std::int32_t>& units) {
  std::optional<UnitSamples> total;
  for (const std::int32_t unit : units) {
    auto found = times.units.extract(unit);
    if (!found || found.mapped().time.empty()) continue;
    if (!total) total.emplace();
    add_samples(total->time, found.mapped().time);
    total->calls = std::max(total->calls, found.mapped().calls);
    total->on_host = total->on_host || found.mapped().on_host;
    total->kernels.merge(found.mapped().kernels);
  }
  return total;
}

void sum_modules(const Graph& graph, Timings& profile) {
  profile.groups.resize(graph.groups.size());
  for (const NodeId id : graph.nodes.ids()) {
    const auto& latency = profile.nodes[id].latency;
    if (!latency) continue;
    profile.nodes_us += latency->median;
    if (profile.timed(id)->fell_back) profile.fell_back_us += latency->median;
    for (GroupId group = graph.nodes[id].group; group; group = graph.groups[group].parent) {
      profile.groups[group] = profile.groups[group].value_or(0) + latency->median;
    }
  }
}

/// Returns the least time that a call can take. On a GPU a node's time is its kernels' time, so the
/// limit is the shortest kernel and not the host's launch. A shorter kernel in the recording lowers
/// that limit.
double shortest_call_us(const Recording& seen) {
  if (!seen.environment.on_gpu()) return seen.limits->launch_us;
  constexpr double usual_kernel_us = 2;
  double shortest =
      seen.limits->kernel_us.value_or(seen.from_trace() ? usual_kernel_us : seen.limits->launch_us);
  for (const TimedNodes& group : seen.timed) {
    const double time = spread_of(group.time).median;
    if (!group.fell_back && time > 0 && group.calls > 0)
      shortest = std::min(shortest, time / group.calls);
  }
  return shortest;
}

/// A profiler slows the host's launches, and the GPU waits for them. Only what the runs with no
/// profiler leave beside the work is the model's own idle time. The same holds for Python's time
/// between the operators of a live module.
void split_idle(Timings& profile) {
  const bool in_python = profile.recording.from_trace() && !profile.environment().on_gpu();
  const auto idle = std::ranges::find(
      profile.overheads, in_python ? TimeKind::between_nodes : TimeKind::idle, &TimePart::kind);
  if (idle == profile.overheads.end() || profile.recording.imported() != nullptr) return;
  double work_us = profile.nodes_us + profile.unattributed_us - idle->latency_us;
  for (const TimePart& each : profile.overheads) work_us += each.latency_us;
  const double seen_us = idle->latency_us;
  idle->latency_us = std::min(seen_us, std::max(profile.latency.median - work_us, 0.0));
  profile.overheads.push_back({TimeKind::profiler, seen_us - idle->latency_us});
}

/// Returns the type that a group's floats ran in, or unknown if they kept the graph's own types.
DType cast_of(const Recording& seen, const TimedNodes& group) {
  return seen.placed_share && group.arithmetic ? dtype_of(*group.arithmetic)
                                               : dtype_of(seen.precision());
}

/// Whether a fused group should be shown under the runtime's operator. A convolution or a product
/// keeps its own name when it has taken in its neighbours.
bool renames(const std::string& ran_as, const Node& lead) {
  const bool product = ran_as.contains("MatMul") || ran_as.contains("Gemm");
  const bool still_itself = (lead.kind() == Kind::product && product) ||
                            (lead.kind() == Kind::convolution && ran_as.contains("Conv"));
  return !ran_as.empty() && ran_as != lead.op && !still_itself;
}

/// Scales the possible savings down if they exceed the latency. That can happen because the nodes
/// were timed under a profiler, and the latency without one.
void fit_winnable(Timings& profile) {
  double winnable_us = 0;
  for (const NodeTiming& timing : profile.nodes)
    winnable_us += timing.roofline.value_or(RooflinePoint{}).winnable_us;
  if (winnable_us <= profile.latency.median) return;
  for (NodeTiming& timing : profile.nodes) {
    if (timing.roofline) timing.roofline->winnable_us *= profile.latency.median / profile.nodes_us;
  }
}

/// In a prediction, each group has a single sample.
void add_predicted(const Graph& graph, const Counts& counts, Timings& profile) {
  const Recording& seen = profile.recording;
  profile.latency = {seen.plain_runs[0], seen.predicted()->interval.low_us,
                     seen.predicted()->interval.high_us};
  for (const NodeId id : seen.predicted()->unknown) profile.nodes[id].unknown = true;
  for (std::int32_t place = 0; const TimedNodes& group : seen.timed) {
    const NodeId id = std::ranges::max(group.members, {}, [&](NodeId member) {
      return std::tuple(!graph.nodes[member].op.ends_with("uantizeLinear"),
                        counts.nodes[member].macs.value, counts.nodes[member].flops.value);
    });
    const double time = group.time[0];
    double flops = 0;
    for (const NodeId member : group.members)
      flops += static_cast<double>(counts.nodes[member].flops.value);
    for (const NodeId member : group.members)
      profile.nodes[member] = {.fused_into = id, .timed = place};
    NodeTiming& timing = profile.nodes[id] = {.latency = Spread{time, time, time},
                                              .timed = place++,
                                              .work = {group.flops.value_or(flops), group.bytes},
                                              .arithmetic = group.arithmetic};
    if (!seen.limits || !group.arithmetic || group.terms.empty() ||
        !seen.limits->peaks.contains(*group.arithmetic))
      continue;
    double start_us = std::ranges::min(group.terms, {}, &Term::kernel_us).kernel_us;
    // Some of a server's kernels are slow to start. That bounds one only if it is most of its time.
    if (const Term& first = group.terms[0]; seen.predicted()->serving)
      start_us = 2 * first.kernel_us * first.kernels > first.time_us() ? first.kernel_us : 0;
    timing.roofline = roofline_point(
        timing.work, group.calls, time,
        {seen.limits->peaks.at(*group.arithmetic), seen.limits->bytes_per_second, start_us});
  }
  for (const auto& [kind, samples] : seen.overheads)
    profile.overheads.push_back({kind, samples[0]});
}

}  // namespace

const std::string& operator_of(const Graph& graph, const Timings* profile, NodeId node) {
  if (!profile) return graph.nodes[node].op;
  const NodeTiming& own = profile->nodes[node];
  const std::string& fused_as =
      own.fused_into ? profile->nodes[own.fused_into].fused_as : own.fused_as;
  return fused_as.empty() ? graph.nodes[node].op : fused_as;
}

Spread spread_of(Samples samples) {
  if (samples.empty()) return {};
  std::ranges::sort(samples);
  const auto at = [&](double share) {
    const double place = share * static_cast<double>(samples.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(samples[below], samples[std::min(below + 1, samples.size() - 1)],
                     place - std::floor(place));
  };
  return {at(0.5), at(0.05), at(0.95)};
}

Spread SweepPoint::spread() const {
  return interval && !runs.empty() ? Spread{runs[0], interval->low_us, interval->high_us}
                                   : spread_of(runs);
}

void Recording::add_times(const std::vector<TimedGroup>& groups, Times times) {
  profiled_runs = std::move(times.run);
  overheads = std::move(times.overheads);
  unattributed = std::move(times.unattributed);
  std::unordered_map<std::int32_t, NodeId> node_of_unit;
  for (const TimedGroup& group : groups) {
    for (const std::int32_t unit : group.units)
      node_of_unit[unit] = group.members.empty() ? NodeId() : group.members[0];
    auto samples = take_units(times, group.units);
    if (!samples) continue;
    if (samples->on_host) samples->kernels.insert(group.operators.begin(), group.operators.end());
    if (group.members.empty()) {
      add_samples(group.overhead ? overheads[*group.overhead] : unattributed, samples->time);
    } else {
      timed.push_back({group.members,
                       std::move(samples->time),
                       samples->calls > 0 ? samples->calls : 1,
                       {samples->kernels.begin(), samples->kernels.end()},
                       environment.on_gpu() && samples->on_host,
                       main_operator(group.operators)});
    }
  }
  for (const auto& [unit, samples] : times.units) add_samples(unattributed, samples.time);
  timeline = std::move(times.timeline);
  idling = std::move(times.idling);
  for (auto unit = times.bar_units.begin(); StepTimeline::Bar& bar : timeline.bars)
    bar.node = NodeId(*unit++);
  map_nodes([&](NodeId unit) { return node_of_unit[unit.value]; });
}

void Recording::map_nodes(const std::function<NodeId(NodeId)>& new_node) {
  const auto map = [&](NodeId& node) { node = node ? new_node(node) : NodeId(); };
  for (StepTimeline::Bar& bar : timeline.bars) map(bar.node);
  for (StepTimeline::Gap& gap : timeline.longest_gaps) map(gap.main.place.node);
  for (IdleTime& time : idling.times) {
    map(time.place.node);
    map(time.synchronized_at.node);
  }
}

bool Recording::fits(const Graph& graph) const {
  const auto lies_outside = [&](const CompilerEvent& event) {
    return event.node && !graph.nodes.holds(event.node);
  };
  if (std::ranges::any_of(compiler_events(), lies_outside)) return false;
  const auto time_fits = [&](const IdleTime& time) {
    return time.latency_us >= 0 && (!time.place.node || graph.nodes.holds(time.place.node)) &&
           (!time.synchronized_at.node || graph.nodes.holds(time.synchronized_at.node));
  };
  if (!std::ranges::all_of(idling.times, time_fits) ||
      !std::ranges::all_of(timeline.longest_gaps, time_fits, &StepTimeline::Gap::main))
    return false;
  const auto per_run = [&](const Samples& samples) {
    return samples.size() == profiled_runs.size();
  };
  std::set<NodeId> seen;
  const auto is_new = [&](NodeId id) { return graph.nodes.holds(id) && seen.insert(id).second; };
  const auto group_fits = [&](const TimedNodes& each) {
    return per_run(each.time) && !each.members.empty() && std::ranges::is_sorted(each.members) &&
           std::ranges::all_of(each.members, is_new);
  };
  return !plain_runs.empty() && !profiled_runs.empty() && per_run(unattributed) &&
         std::ranges::all_of(overheads | std::views::values, per_run) &&
         std::ranges::all_of(timed, group_fits) &&
         (predicted() == nullptr || std::ranges::all_of(predicted()->unknown, is_new)) &&
         (!limits || limits->valid(!has_published_limits())) && timeline.fits(graph);
}

std::optional<double> NodeTiming::per_second(std::optional<double> Work::* amount) const {
  if (!latency || latency->median <= 0 || !(work.*amount)) return std::nullopt;
  return *(work.*amount) * 1e6 / latency->median;
}

Timings summarize(const Graph& graph, const Counts& counts, Recording recording) {
  Timings profile{.recording = std::move(recording)};
  const Recording& seen = profile.recording;
  profile.nodes.resize(graph.nodes.size());
  if (seen.predicted()) {
    add_predicted(graph, counts, profile);
    sum_modules(graph, profile);
    return profile;
  }
  const auto consumers = graph.consumers();
  profile.latency = spread_of(seen.plain_runs);
  const ArithmeticFinder finder(graph, seen.precision(), seen.environment.tf32);
  const double call_us = seen.limits ? shortest_call_us(seen) : 0;
  for (std::int32_t place = 0; const TimedNodes& group : seen.timed) {
    const NodeId costliest = std::ranges::max(group.members, {}, [&](NodeId id) {
      // In an integer kernel, the conversions that the file spells out are never computed.
      return std::tuple(
          !graph.nodes[id].op.ends_with("uantizeLinear") && counts.nodes[id].activations.value > 0,
          counts.nodes[id].flops.value, counts.nodes[id].activations.value);
    });
    for (const NodeId member : group.members)
      profile.nodes[member] = {.fused_into = costliest, .timed = place};
    NodeTiming& timing = profile.nodes[costliest] = {
        .latency = spread_of(group.time),
        .timed = place++,
        .work = work_of(graph, counts, consumers, group.members, cast_of(seen, group))};
    if (group.members.size() > 1 && renames(group.ran_as, graph.nodes[costliest]))
      timing.fused_as = group.ran_as;
    if (group.fell_back) continue;
    timing.arithmetic = seen.from_trace() ? group.arithmetic : finder.of(costliest, group.kernels);
    if (seen.limits && timing.arithmetic && seen.limits->peaks.contains(*timing.arithmetic)) {
      timing.roofline = roofline_point(
          timing.work, group.calls, timing.latency->median,
          {seen.limits->peaks.at(*timing.arithmetic), seen.limits->bytes_per_second, call_us});
    }
    if (!seen.from_trace() && !seen.environment.tf32 && timing.arithmetic == Arithmetic::float32)
      timing.arithmetic.reset();
  }
  // A fused group's bars name the member that has the group's time.
  profile.recording.map_nodes(
      [&](NodeId id) { return profile.nodes[id].fused_into ? profile.nodes[id].fused_into : id; });
  profile.unattributed_us = spread_of(seen.unattributed).median;
  for (const auto& [kind, samples] : seen.overheads)
    profile.overheads.push_back({kind, spread_of(samples).median});
  sum_modules(graph, profile);
  split_idle(profile);
  fit_winnable(profile);
  return profile;
}

bool TimedNodes::communicates() const {
  return std::ranges::any_of(kernels, is_collective_kernel) ||
         (!terms.empty() && (terms[0].kind == KernelKind::all_reduce ||
                             terms[0].kind == KernelKind::pcie_all_reduce));
}

const TimedNodes* Timings::timed(NodeId node) const {
  return nodes[node].timed < 0 ? nullptr
                               : &recording.timed[static_cast<std::size_t>(nodes[node].timed)];
}

std::string Recording::source_name() const {
  return std::array{"measured", "imported", "predicted"}.at(source.index());
}

Message Recording::source_words() const {
  return std::array{say("measured"), say("imported"), say("predicted")}.at(source.index());
}

const EngineTimes* Recording::engine() const {
  return imported() != nullptr && imported()->engine ? &*imported()->engine : nullptr;
}

SweepPoint Recording::as_point(std::int64_t batch, std::int64_t size) const {
  const bool lacks_memory = predicted() != nullptr && predicted()->lacks_memory;
  return {batch,
          plain_runs,
          peak_memory_bytes,
          lacks_memory ? say("It does not fit.") : Message(),
          size,
          predicted() ? std::optional(predicted()->interval) : std::nullopt,
          predicted() && predicted()->serving ? predicted()->serving->gpus : 1};
}

RunSettings Recording::settings() const {
  if (const Measured* run = measured()) return run->settings;
  return {.precision = predicted() != nullptr ? predicted()->precision : Precision::as_saved};
}

bool Recording::from_trace() const {
  return imported() != nullptr || (measured() != nullptr && measured()->in_python);
}

Message Timings::device_and_source() const {
  return joined({environment().device_words(),
                 recording.measured() != nullptr ? Message() : recording.source_words()},
                ", ");
}

bool Timings::noisy() const {
  constexpr double noisy_range = 0.3;
  return recording.predicted() == nullptr &&
         latency.p95 - latency.p5 > noisy_range * latency.median;
}

double Timings::idle_us() const {
  const auto idle = std::ranges::find(overheads, TimeKind::idle, &TimePart::kind);
  return idle == overheads.end() ? 0 : idle->latency_us;
}

/// A profiler lengthens the host's launches, and not its pauses. So where a run without the
/// profiler idles less, the difference comes off the launches first.
std::vector<IdleTime> Timings::idle_times() const {
  const auto whole = std::ranges::find(
      overheads, environment().on_gpu() ? TimeKind::idle : TimeKind::between_nodes,
      &TimePart::kind);
  if (whole == overheads.end() || whole->latency_us <= 0) return {};
  if (recording.predicted() != nullptr)
    return {{IdleCause::launch, IdleTime::Gap::brief, {}, {}, whole->latency_us}};
  std::vector<IdleTime> times = recording.idling.times;
  double pauses_us = 0;
  double others_us = 0;
  for (const IdleTime& time : times) (time.is_long() ? pauses_us : others_us) += time.latency_us;
  const double kept_pauses_us = std::min(pauses_us, whole->latency_us);
  const double kept_others_us = std::min(others_us, whole->latency_us - kept_pauses_us);
  for (IdleTime& time : times) {
    if (time.latency_us > 0)
      time.latency_us *= time.is_long() ? kept_pauses_us / pauses_us : kept_others_us / others_us;
  }
  std::erase_if(times, [](const IdleTime& time) { return time.latency_us <= 0; });
  // A worker explains one batch of its runs, and a file of an earlier release has no causes.
  if (const double rest_us = whole->latency_us - kept_pauses_us - kept_others_us;
      rest_us > whole->latency_us * 1e-6)
    times.push_back({.latency_us = rest_us});
  return times;
}

bool Timings::busy() const {
  constexpr double least_share = 0.7;
  // A GPU that the host keeps fed does not notice.
  const bool rests_on_host =
      !environment().on_gpu() || idle_us() + fell_back_us > latency.median / 10;
  const Measured* run = recording.measured();
  return run != nullptr && run->cpu_share.value_or(1) < least_share && rests_on_host;
}

bool Timings::used_tf32() const {
  return std::ranges::any_of(
      nodes, [](const NodeTiming& each) { return each.arithmetic == Arithmetic::tf32; });
}

std::vector<Message> Timings::caveats() const {
  constexpr double most_slowing = 1.25;
  std::vector<Message> notes = recording.warnings;
  if (const auto share = recording.placed_share; share && recording.imported())
    notes.insert(notes.begin(), say("{} of the time in {} was matched to this model's nodes.",
                                    std::format("{:.1f}%", std::floor((1000 * *share) + 1e-6) / 10),
                                    recording.imported()->file));
  if (recording.predicted())
    notes.insert(
        notes.begin(),
        recording.predicted()->serving
            ? say("The times are predicted for a server such as vLLM, with fused kernels in "
                  "a CUDA graph. Nothing was measured.")
            : say("The times are predicted for PyTorch's eager mode. Nothing was measured."));
  if (recording.imported() != nullptr && recording.timeline.busy_before_us > latency.median)
    notes.push_back(
        say("For its first {}, the step waited for earlier work on the GPU. That time "
            "is left out.",
            time_text(recording.timeline.busy_before_us)));
  if (busy())
    notes.push_back(say("The machine was busy, so these times may be too long.")
                        .with(advice::quieten_machine()));
  if (recording.profiler_attached() && idle_us() > latency.median / 100)
    notes.push_back(say("An earlier profile may have left CUPTI attached, which slows each launch. "
                        "That may add up to {} to the latency; the layers' times are not affected.",
                        time_text(idle_us()))
                        .with(say("Profile in a new process for the true latency.")));
  if (noisy() && !busy()) {
    notes.push_back(say("The runs are noisy: nine in ten took between {} and {}.",
                        time_text(latency.p5), time_text(latency.p95))
                        .with(recording.imported() ? Message() : advice::quieten_machine()));
  }
  if (!environment().on_gpu() && !recording.imported() &&
      nodes_us > most_slowing * latency.median) {
    notes.push_back(
        say("The nodes add up to {}, but a run without the profiler takes {}. The profiler's "
            "overhead inflates the times of small nodes.",
            time_text(nodes_us), time_text(latency.median)));
  }
  if (const auto fallen = std::ranges::count_if(recording.timed, &TimedNodes::fell_back);
      fallen > 0)
    notes.push_back(say("The runtime ran {} on the CPU, taking {} in total.", counted_nodes(fallen),
                        time_text(fell_back_us)));
  for (const SweepPoint& point : recording.sweep) {
    if (point.runs.empty())
      notes.push_back(
          joined({recording.swept.empty()
                      ? say("There is no result for batch size {}.", point.size)
                      : say("There is no result for {} = {}.", recording.swept, point.size),
                  point.problem}));
  }
  return notes;
}

std::int64_t resident_bytes(const Graph& graph, DType cast) {
  double bytes = 0;
  for (const Tensor& tensor : graph.tensors) {
    if (tensor.role != Role::activation) bytes += bytes_at(tensor.type, cast);
  }
  return static_cast<std::int64_t>(bytes);
}

int planned_runs(const RunSettings& settings, double run_us) {
  constexpr double usual_seconds = 20;
  constexpr double usual_runs = 100;
  constexpr double most_runs = 100000;
  constexpr double fewest_runs = 5;
  if (settings.runs) return *settings.runs;
  const double fitting =
      settings.seconds.value_or(usual_seconds) * 1e6 / (2 * std::max(run_us, 1.0));
  return static_cast<int>(
      std::clamp(fitting, fewest_runs, settings.seconds ? most_runs : usual_runs));
}

}  // namespace layerheat
