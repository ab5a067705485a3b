// ONNX Runtime's own profile: a node for each that the runtime executed, and a step for each run.
#include <algorithm>

#include "core/base/advice.h"
#include "core/base/name_table.h"
#include "core/graph/builder.h"
#include "core/profile/arithmetic.h"
#include "core/traces/json_values.h"
#include "core/traces/steps.h"
#include "core/traces/traces.h"

namespace layerheat::traces {
namespace {

/// Whether a provider's nodes return before their work is done.
bool only_launches(const std::string& provider) {
  return one_of(replace_all(lower(provider), "executionprovider", ""),
                "cuda rocm tensorrt nvtensorrtrtx migraphx dml webgpu js cann");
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
    for (const Message& note : events_.notes) builder_.warn(note);
    imported_.notes_on_times = events_.notes;
    add_calls();
    if (!std::ranges::contains(used_, true))
      fail(Fault::bad_file, say("The profile holds no run of a model."),
           say("Run the session before end_profiling."));
    if (!launching_.empty() && events_.device.empty())
      fail(Fault::bad_file,
           say("The profile has only the times that {} took to launch its nodes, and none of the "
               "GPU's.",
               launching_),
           say("Profile the model with LayerHeat, or with an ONNX Runtime that was built with "
               "--enable_cuda_profiling."));
    add_kernels();
    if (options.step) choose_step(steps_, *options.step, used_);
    std::vector<StepIndex> candidates;
    for (std::size_t step = 0; step < steps_.size(); ++step) {
      if (used_[step]) candidates.push_back(static_cast<StepIndex>(step));
    }
    builder_.warn(
        say("ONNX Runtime's profile has no edges and no attributes, so the counts are unknown.")
            .with(advice::lay_on_model()));
    imported_.graph = std::move(builder_.graph());
    const Graph& graph = imported_.graph;
    imported_.recording = tally(events_, steps_, used_, median_step(steps_, candidates), entries_,
                                graph.nodes.size());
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
    std::vector<TensorType> outputs;
    for (const Json& output : member(details, "output_type_shape")) {
      if (output.is_object() && !output.empty())
        outputs.push_back(
            {parse_dtype(output.begin().key()).value_or(DType::unknown), shape_of(output.front())});
    }
    if (outputs.empty()) outputs.emplace_back();
    for (std::size_t slot = 0; const TensorType& type : outputs)
      builder_.output(executed.node, slot++, type);
    builder_.record(executed.node, {}, std::array{Operand()}, outputs);
    return executed;
  }

  /// A loop's time holds that of its body.
  void add_calls() {
    std::vector<std::vector<std::size_t>> open(events_.tracks.size());
    for (const Event& event : events_.host) {
      const StepIndex step = step_at(steps_, event.start_ns, event.track);
      if (event.type != Event::Type::operator_call || step < 0) continue;
      used_[static_cast<std::size_t>(step)] = true;
      auto found = executed_.find(event.name);
      if (found == executed_.end()) found = executed_.emplace(event.name, describe(event)).first;
      const Executed& executed = found->second;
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
