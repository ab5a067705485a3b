// ONNX Runtime's own profile: a node for each that the runtime executed, and a step for each run.
#include <algorithm>

#include "core/base/advice.h"
#include "core/base/hash.h"
#include "core/base/name_table.h"
#include "core/model/graph/builder.h"
#include "core/sources/traces/json_values.h"
#include "core/sources/traces/steps.h"
#include "core/sources/traces/traces.h"
#include "core/timing/roofline/arithmetic.h"

namespace layerheat::traces {
namespace {

/// Whether a provider's nodes return before their work is done.
bool only_launches(const std::string& provider) {
  return one_of(replace_all(lower(provider), "executionprovider", ""),
                "cuda rocm tensorrt nvtensorrtrtx migraphx dml webgpu js cann");
}

/// As in [{"float": [1, 3]}]. With none, one that is unknown.
std::vector<TensorType> types_of(const Json& list) {
  std::vector<TensorType> types;
  for (const Json& each : list) {
    if (each.is_object() && !each.empty())
      types.push_back(
          {parse_dtype(each.begin().key()).value_or(DType::unknown), shape_of(each.front())});
  }
  if (types.empty()) types.emplace_back();
  return types;
}

struct Executed {
  NodeId node;
  std::string_view overhead;
  bool launches = false;
};

class OrtProfile {
 public:
  explicit OrtProfile(Events events)
      : events_(std::move(events)), steps_(find_steps(events_)), used_(steps_.size()) {}

  Imported read(const Options& options) && {
    builder_.graph().unlinked = true;
    imported_.partial = events_.cut && steps_[0].type != Event::Type::step;
    builder_.graph().truncated = imported_.partial || events_.damaged;
    imported_.notes_on_times = events_.notes;
    const TypicalStep shown = choose_runs(options);
    if (shown.note) imported_.notes_on_times.push_back(*shown.note);
    for (const Message& note : imported_.notes_on_times) builder_.warn(note);
    add_nodes(shown.index);
    add_calls();
    if (!launching_.empty() && events_.device.empty())
      fail(Fault::bad_file,
           say("The profile has only the times that {} took to launch its nodes, and none of the "
               "GPU's.",
               launching_),
           say("Profile the model with LayerHeat, or with an ONNX Runtime that was built with "
               "--enable_cuda_profiling."));
    add_kernels();

    builder_.warn(
        say("ONNX Runtime's profile has no edges and no attributes, so the counts are unknown.")
            .with(advice::lay_on_model()));
    imported_.graph = std::move(builder_.graph());
    const Graph& graph = imported_.graph;
    imported_.recording = tally(events_, steps_, used_, shown.index, entries_, graph.nodes.size());
    imported_.recording.environment.runtime = "ONNX Runtime";
    imported_.recording.warnings.clear();  // Its streams are not numbered by GPU.
    for (TimedNodes& timed : imported_.recording.timed) {
      const Node& node = graph.nodes[timed.members[0]];
      timed.ran_as = node.op;
      timed.arithmetic = names_integer_kernel(node.op)
                             ? Arithmetic::int8
                             : arithmetic_seen(graph.tensors[node.outputs[0]].type.dtype,
                                               Kind::product, timed.kernels);
    }
    return std::move(imported_);
  }

 private:
  /// The run that a node's event lies in; -1 for any other event.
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

  /// With the shapes of the run that is `shown`, and then those that only other runs have.
  void add_nodes(StepIndex shown) {
    for (const bool others : {false, true}) {
      for (const Event& event : events_.host) {
        const StepIndex run = run_of(event);
        if (run >= 0 && (others ? used_[static_cast<std::size_t>(run)] : run == shown) &&
            !executed_.contains(event.name))
          executed_.emplace(event.name, describe(event));
      }
    }
  }

  Executed describe(const Event& event) {
    const Json details = parse_json(events_.texts[event.details]);
    const std::string op = text_of(member(details, "op_name"));
    const std::string provider = text_of(member(details, "provider"));
    Executed executed{.launches = only_launches(provider)};
    if (executed.launches) launching_ = printable(provider);
    if (op.starts_with("Memcpy")) executed.overhead = "copy";
    if (op.starts_with("Reorder")) executed.overhead = "layout";
    if (!executed.overhead.empty()) return executed;
    const std::string_view name = events_.texts[event.name];
    imported_.names.add({std::string(name.substr(0, name.rfind("_kernel_time")))});
    executed.node = builder_.add_node(imported_.names.back()[0], op, root_group);
    std::vector<Operand> inputs;
    for (const TensorType& type : types_of(member(details, "input_type_shape")))
      inputs.push_back({builder_.add_recorded(std::format("input {}", inputs.size()), type), type});
    const std::vector<TensorType> outputs = types_of(member(details, "output_type_shape"));
    for (std::size_t slot = 0; const TensorType& type : outputs)
      builder_.output(executed.node, slot++, type);
    builder_.record(executed.node, {}, inputs, outputs);
    return executed;
  }

  /// A loop's time holds that of its body.
  void add_calls() {
    std::vector<std::vector<std::size_t>> open(events_.tracks.size());
    for (const Event& event : events_.host) {
      const StepIndex step = run_of(event);
      if (step < 0) continue;
      const Executed& executed = executed_[event.name];
      const std::int64_t length = event.end_ns - event.start_ns;
      std::vector<std::size_t>& around = open[static_cast<std::size_t>(event.track)];
      while (!around.empty() && (entries_[around.back()].event->end_ns <= event.start_ns ||
                                 entries_[around.back()].event->end_ns < event.end_ns))
        around.pop_back();
      if (!around.empty())
        entries_[around.back()].time_ns =
            std::max<std::int64_t>(entries_[around.back()].time_ns - length, 0);
      around.push_back(entries_.size());
      calls_[event.name].push_back(entries_.size());
      entries_.push_back(
          {&event, step, executed.node, executed.launches ? 0 : length, executed.overhead});
    }
  }

  /// A kernel names its node, and runs after that was called.
  void add_kernels() {
    for (const Event& work : events_.device) {
      Entry entry{.step = step_at(steps_, work.start_ns, -1)};
      if (const auto calls = calls_.find(work.details); calls != calls_.end()) {
        const auto after = std::ranges::upper_bound(
            calls->second, work.start_ns, {},
            [&](std::size_t index) { return entries_[index].event->start_ns; });
        entry = entries_[*(after == calls->second.begin() ? after : std::prev(after))];
      }
      entries_.push_back({&work, entry.step, entry.node, work.end_ns - work.start_ns,
                          work.type == Event::Type::transfer ? "copy" : entry.overhead});
    }
  }

  const Events events_;
  const std::vector<Event> steps_;
  std::vector<bool> used_;
  std::map<TextId, Executed> executed_;
  std::map<TextId, std::vector<std::size_t>> calls_;
  std::vector<Entry> entries_;
  std::string launching_;  ///< A provider that only launches.
  GraphBuilder builder_;
  Imported imported_;
};

}  // namespace

Imported read_onnx_runtime(TextStream& stream, const Options& options) {
  return OrtProfile(read_events(stream)).read(options);
}

}  // namespace layerheat::traces
