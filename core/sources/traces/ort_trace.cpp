// ONNX Runtime's own profile: a node for each operator that it executed, and a step for each run.
#include <algorithm>

#include "core/base/advice.h"
#include "core/base/hash.h"
#include "core/base/name_table.h"
#include "core/base/text.h"
#include "core/model/graph/builder.h"
#include "core/sources/ort_profile/profile_file.h"
#include "core/sources/ort_profile/runtime_names.h"
#include "core/sources/traces/recording.h"
#include "core/sources/traces/traces.h"
#include "core/timing/roofline/arithmetic.h"

namespace layerheat::traces {
namespace {

/// Whether a provider's nodes return before their work is done.
bool only_launches(const std::string& provider) {
  return one_of(replace_all(lower(provider), "executionprovider", ""),
                "cuda rocm tensorrt nvtensorrtrtx migraphx dml webgpu js cann");
}

class OrtTrace {
 public:
  explicit OrtTrace(Events events)
      : events_(std::move(events)), steps_(find_steps(events_)), used_(steps_.size()) {}

  Trace read(const Options& options) && {
    builder_.graph().unlinked = true;
    builder_.graph().framework = Framework::onnx;
    trace_.partial = events_.cut && steps_[0].type != Event::Type::step;
    builder_.graph().truncated = trace_.partial || events_.lost > 0;
    trace_.notes_on_times = events_.notes;
    const TypicalStep shown = choose_runs(options);
    if (shown.note) trace_.notes_on_times.push_back(*shown.note);
    for (const Message& note : trace_.notes_on_times) builder_.warn(note);
    add_nodes(shown.index);
    if (!launching_.empty() && events_.device.empty())
      fail(Fault::bad_file,
           say("The profile has only the times that {} took to launch its nodes, and none of the "
               "GPU's.",
               launching_),
           say("Profile the model with LayerHeat, or with an ONNX Runtime that was built with "
               "--enable_cuda_profiling."));

    builder_.warn(
        say("ONNX Runtime's profile has no edges and no attributes, so the counts are unknown.")
            .with(advice::lay_on_model()));
    trace_.graph = std::move(builder_.graph());
    const Graph& graph = trace_.graph;
    trace_.recording =
        recording_of(events_, {steps_, used_, shown.index, assign_calls(), true}, groups_);
    trace_.recording.warnings.clear();  // The profile's streams are not numbered by GPU.
    for (TimedNodes& timed : trace_.recording.timed) {
      const Node& node = graph.nodes[timed.members[0]];
      timed.ran_as = node.op;
      timed.arithmetic = names_integer_kernel(node.op)
                             ? Arithmetic::int8
                             : arithmetic_seen(graph.tensors[node.outputs[0]].type.dtype,
                                               Kind::product, timed.kernels);
    }
    return std::move(trace_);
  }

 private:
  /// Returns the run that a node's call lies in, or -1 for any other event.
  [[nodiscard]] StepIndex run_of(const Event& event) const {
    return event.type == Event::Type::operator_call ? step_at(steps_, event.start_ns, event.track)
                                                    : -1;
  }

  TypicalStep choose_runs(const Options& options) {
    std::vector<std::uint64_t> contents(steps_.size());
    for (const Event& event : events_.host) {
      if (const StepIndex run = run_of(event); run >= 0) {
        used_[static_cast<std::size_t>(run)] = true;
        contents[static_cast<std::size_t>(run)] +=
            Hash().add(event.name.value).add(event.details.value).value();
      }
    }
    if (!std::ranges::contains(used_, true))
      fail(Fault::bad_file, say("The profile holds no run of a model."),
           say("Run the session before end_profiling."));
    if (options.step) choose_step(steps_, *options.step, used_);
    return typical_step(steps_, used_, contents);
  }

  /// Adds the nodes of the `shown` run with its shapes, and then the nodes that only other runs
  /// have.
  void add_nodes(StepIndex shown) {
    for (const bool others : {false, true}) {
      for (const Event& event : events_.host) {
        const StepIndex run = run_of(event);
        if (run >= 0 && (others ? used_[static_cast<std::size_t>(run)] : run == shown) &&
            !units_.contains(event.name))
          add_unit(event);
      }
    }
  }

  /// Each distinct name in the profile is a unit: a node of the graph, or an overhead.
  void add_unit(const Event& event) {
    auto [op, provider, input_types, outputs] = ort_profile::details_of(events_, event);
    const auto unit = static_cast<std::int32_t>(groups_.size());
    units_[event.name] = {.unit = unit, .has_host_time = !only_launches(provider)};
    if (only_launches(provider)) launching_ = printable(provider);
    groups_.push_back({.units = {unit}, .overhead = OnnxRuntimeNaming().conversion({.op = op})});
    if (groups_.back().overhead) return;
    trace_.names.add({std::string(events_.texts[event.name])});
    const NodeId node = builder_.add_node(trace_.names.back()[0], op, root_group);
    groups_.back().members = {node};
    // Where the profile lists no tensors, one of unknown type keeps the counts unknown.
    if (input_types.empty()) input_types.emplace_back();
    if (outputs.empty()) outputs.emplace_back();
    std::vector<Operand> inputs;
    inputs.reserve(input_types.size());
    for (const TensorType& type : input_types)
      inputs.push_back({builder_.add_recorded(std::format("input {}", inputs.size()), type), type});
    for (std::size_t slot = 0; const TensorType& type : outputs)
      builder_.output(node, slot++, type);
    builder_.record(node, {}, inputs, outputs);
  }

  /// The profile has no launches. A kernel names its node, and belongs to that node's latest call.
  std::vector<AssignedCall> assign_calls() {
    std::vector<AssignedCall> calls;
    std::map<TextId, std::vector<const Event*>> calls_named;
    for (const Event& event : events_.host) {
      if (run_of(event) < 0) continue;
      calls.emplace_back(units_[event.name]).event = &event;
      if (!events_.device.empty()) calls_named[event.name].push_back(&event);
    }
    for (const Event& work : events_.device) {
      const std::vector<const Event*>& named = calls_named[work.details];
      if (!work.details || named.empty()) continue;
      const auto after = std::ranges::upper_bound(named, work.start_ns, {}, &Event::start_ns);
      const Event& call = **(after == named.begin() ? after : std::prev(after));
      events_.device_callers[events_.index_of(work)] =
          static_cast<std::int32_t>(events_.index_of(call));
    }
    return calls;
  }

  Events events_;
  const std::vector<Event> steps_;
  std::vector<bool> used_;
  std::map<TextId, AssignedCall> units_;  ///< How the calls of each name are assigned.
  std::vector<TimedGroup> groups_;
  std::string launching_;  ///< A provider that only launches.
  GraphBuilder builder_;
  Trace trace_;
};

}  // namespace

Trace read_onnx_runtime(const std::filesystem::path& path, const Options& options) {
  TextStream stream(path, options.progress);
  Events events = ort_profile::read_events(stream);
  note_damage(events);
  events.sort();
  events.link();
  return OrtTrace(std::move(events)).read(options);
}

}  // namespace layerheat::traces
