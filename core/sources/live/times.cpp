// The times of a live module: its plain runs, its trace, and what must be said of them.
#include <format>

#include "core/base/enum_names.h"
#include "core/base/host.h"
#include "core/base/text.h"
#include "core/sources/live/compiled.h"
#include "core/sources/live/parts.h"
#include "core/sources/traces/torch_json.h"
#include "core/sources/traces/traces.h"
#include "core/timing/events/call_stacks.h"
#include "core/timing/gpus/catalogue.h"

namespace layerheat::live {
namespace {

void add_memory(const Json& peaks, Recording& recording) {
  std::vector<std::string> parts;
  recording.peak_memory_bytes = 0;
  for (const auto& [device, bytes] : peaks.items()) {
    *recording.peak_memory_bytes += bytes.get<std::int64_t>();
    parts.push_back(std::format("{} {}", printable(device), bytes_text(bytes.get<double>())));
  }
  if (parts.size() > 1)
    recording.warnings.push_back(
        say("Peak memory is the sum of each GPU's peak: {}.", listed(parts, parts.size())));
}

void describe_run(const Json& profile, Recording& recording) {
  recording.plain_runs = profile.at("plain_runs").get<Samples>();
  add_memory(profile.at("peak_memory"), recording);
  const RunSettings settings{
      .warmup = profile.at("warmup"),
      .precision = magic_enum::enum_cast<Precision>(profile.at("precision").get<std::string>())
                       .value_or(Precision::as_saved),
      .cudnn_benchmark = profile.at("cudnn_benchmark"),
      .deterministic = profile.at("deterministic")};
  recording.source = Measured{.settings = settings,
                              .in_python = true,
                              .cpu_share = profile.at("cpu_share").get<double>(),
                              .profiler_attached = profile.at("profiler_attached"),
                              .compiled = profile.at("compiled")};
  recording.idling.replays_graph |= profile.at("uses_cuda_graphs").get<bool>();
  recording.environment = {
      .device = printable(profile.at("device").get<std::string>()),
      .device_name = distinct_gpu_name(printable(profile.value("device_name", cpu_name())),
                                       profile.value("multiprocessors", 0)),
      .runtime = printable(profile.at("runtime").get<std::string>()),
      .threads = profile.at("threads"),
      .why_cpu = verbatim(printable(profile.value("why_cpu", ""))),
      .tf32 = magic_enum::enum_cast<Tf32>(profile.at("tf32").get<std::string>())};
}

Message unattributed_note(const Json& recording, double share) {
  const std::string rest = std::format("{:.0f}%", 100 * share);
  if (recording.at("replays_graph"))
    return say(
        "The kernels of a replayed CUDA graph belong to no node: {} of the time is "
        "unattributed.",
        rest);
  if (recording.at("profile").at("compiled"))
    return say("Some compiled code does not say which operators it stands for: {} of the time is "
               "unattributed.",
               rest)
        .with(say("That takes the backend Inductor, and PyTorch 2.10 or newer."));
  return say("{} of the time is in calls that the counted run did not make, and is unattributed.",
             rest);
}

/// The timed runs have no Python stacks, which would slow them. So a pause gets the name of the
/// function that paused before the same node in a run of its own. A pause that this run does not
/// confirm, and that lies in no label or operator, was another program's turn.
void name_pauses(const Json& recording, const CountedGraph& counted, Recording& times) {
  constexpr double most_inflation = 8;
  struct Pause {
    double latency_us = 0;
    double longest_us = 0;
    std::string function;
    bool in_module = false;
  };
  const NodeId end(counted.graph.nodes.size());
  std::map<NodeId, Pause> pauses;
  for (const Json& entry : recording.at("profile").at("pauses")) {
    const std::size_t before = entry.at("before");
    Pause& pause = pauses[before < counted.calls.size() ? counted.calls[before].node : end];
    const double time_us = entry.at("us");
    pause.latency_us += time_us;
    if (time_us < pause.longest_us) continue;
    std::vector<std::string> names;
    for (const Json& name : entry.at("functions"))
      names.push_back(function_text(python_function(name.get_ref<const std::string&>())));
    pause = {pause.latency_us, time_us, layerheat::join(names, " ← "), entry.at("in_module")};
  }
  const auto name = [&](IdleTime& time) {
    if (time.gap != IdleTime::Gap::pause || time.cause == IdleCause::host_operator ||
        time.cause == IdleCause::allocator || time.cause == IdleCause::compile)
      return;
    // The nodes between the pause and the next kernel, such as views, have no work on a GPU.
    auto found = pauses.upper_bound(time.place.node ? time.place.node : end);
    while (found != pauses.begin() &&
           most_inflation * std::prev(found)->second.latency_us < time.latency_us)
      --found;
    if (found == pauses.begin()) {
      if (time.cause == IdleCause::launch) time.gap = IdleTime::Gap::brief;
      return;
    }
    const Pause& pause = std::prev(found)->second;
    if (time.place.name.starts_with("aten::") || pause.function.empty()) return;
    time.place.name = pause.function + (time.place.name.empty() ? "" : " ← " + time.place.name);
    if (time.cause == IdleCause::launch && !pause.in_module) time.cause = IdleCause::python;
  };
  std::ranges::for_each(times.idling.times, name);
  std::ranges::for_each(times.timeline.longest_gaps, name, &StepTimeline::Gap::main);
}

void note_untimed_products(const Graph& graph, const Counts& counts, Recording& recording) {
  IdVector<NodeId, char> timed(graph.nodes.size());
  for (const TimedNodes& group : recording.timed) {
    for (const NodeId id : group.members) timed[id] = 1;
  }
  std::vector<std::string> names;
  for (const NodeId id : timed.ids()) {
    if (timed[id] == 0 && counts.nodes[id].macs.value > 0) names.push_back(graph.nodes[id].name);
  }
  if (!names.empty())
    recording.warnings.push_back(say(
        "These nodes were counted, but could not be found in the timed runs, and have no time: {}.",
        listed(names, 3)));
}

}  // namespace

Recording times_of(const Json& recording, const std::filesystem::path& folder,
                   CountedGraph& counted) {
  Graph& graph = counted.graph;
  const Counts counts = count(graph);
  constexpr double nearly_all = 0.95;
  const Json& profile = recording.at("profile");
  std::vector<std::filesystem::path> files;
  for (const Json& name : profile.at("traces")) files.push_back(folder / name.get<std::string>());
  Events events = traces::read_torch_events(files);
  events.link();
  if (events.cut || events.lost > 0)
    fail(Fault::cannot_run,
         say("torch.profiler wrote only a part of its trace, so there are no times."),
         say("Check that the folder for temporary files has room."));
  if (profile.at("device") != "cpu" && events.device.empty())
    fail(Fault::cannot_run, say("torch.profiler saw no kernel on the GPU, so there are no times."),
         say("Check that CUPTI works here and that no other profiler runs, or pass "
             "device=\"cpu\"."));
  auto [times, steps, whole_steps, direct_kernels] = join_steps(events, recording, counted, counts);
  if (whole_steps == 0)
    fail(Fault::cannot_run,
         say("torch.profiler lost kernels in every run, so the layers' times would be too low."),
         say("The profiler stops when its buffers are full. Profile fewer layers or a shorter "
             "sequence."));
  if (!direct_kernels.empty()) {
    graph.truncated = true;
    graph.warnings.push_back(
        say("The module launches kernels outside PyTorch's operators: {}. Their work is not "
            "counted, so the totals are lower bounds.",
            listed(direct_kernels, 3)));
  }
  if (auto measured = profiled_memory(recording, folder, counted, counts))
    graph.memory = std::move(measured);
  describe_run(profile, times);
  std::get<Measured>(times.source).compiler_events = compiler_events(recording, graph);
  name_pauses(recording, counted, times);
  traces::add_limits(times);
  if (whole_steps < steps)
    times.warnings.push_back(
        say("torch.profiler lost kernels in {} of {} runs. The layers' times come from the others.",
            steps - whole_steps, steps));
  const double share = *(times.placed_share = traces::placed_share(times));
  if (share < nearly_all) times.warnings.push_back(unattributed_note(recording, 1 - share));
  note_untimed_products(graph, counts, times);
  if (!times.fits(graph)) fail(Fault::bad_file, say("its timings do not fit its graph"));
  return std::move(times);
}

}  // namespace layerheat::live
