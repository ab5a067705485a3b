// Makes a graph from the operators and kernels of a trace, such as torch.profiler's. The graph is
// one typical step, and every step is a sample.
#include <algorithm>
#include <numeric>

#include "core/base/advice.h"
#include "core/base/enum_names.h"
#include "core/base/hash.h"
#include "core/base/name_table.h"
#include "core/model/graph/builder.h"
#include "core/model/graph/names.h"
#include "core/sources/aten/operators.h"
#include "core/sources/traces/capture.h"
#include "core/sources/traces/measured_memory.h"
#include "core/sources/traces/ranks.h"
#include "core/sources/traces/recording.h"
#include "core/sources/traces/replayed_layers.h"
#include "core/sources/traces/torch_json.h"
#include "core/sources/traces/torch_operators.h"
#include "core/sources/traces/traces.h"
#include "core/timing/events/kernel_names.h"
#include "core/timing/roofline/arithmetic.h"

namespace layerheat::traces {
namespace {

/// In a step with more calls than this, equal calls are one node.
constexpr std::size_t most_single_calls = 100'000;

class EventImporter {
 public:
  EventImporter(Events events, const Options& options, const HowToRecord& how)
      : events_(std::move(events)),
        options_(options),
        how_(how),
        steps_(find_steps(events_)),
        found_(find_calls(events_, steps_)),
        roles_(roles_of_calls(events_, found_)),
        describer_(events_),
        node_of_(found_.calls.size()),
        on_gpu_(!events_.device.empty()),
        // A trace that was cut off before its kernels looks like one of the CPU.
        timed_(on_gpu_ || (!found_.used_gpu && (!events_.cut || events_.gpu_names.empty()))) {}

  Trace read() && {
    builder_.graph().unlinked = true;
    builder_.graph().truncated = events_.cut || events_.lost > 0;
    for (const Message& note : events_.notes) builder_.warn(note);
    choose_calls();
    choose_steps();
    Trace imported{.notes_on_times = builder_.graph().warnings,
                   .partial = partial_ || found_.hides_products,
                   .how_to_record = how_};
    if (add_replayed_layers(events_, roles_, calls_in_, found_))
      builder_.warn(say("The replayed graph has no modules, so its layers were inferred from the "
                        "order of its kernels.")
                        .with(options_.capture.empty() ? advice::add_capture() : Message()));
    add_modules();
    add_nodes();
    Graph& graph = builder_.graph();
    graph.memory = measured_memory(events_, {steps_, shown_, found_.calls, node_of_}, graph);
    explain_gaps();
    if (timed_) imported.recording = record();
    imported.graph = std::move(builder_.graph());
    return imported;
  }

 private:
  Kind kind_by_name(const TorchCall& call) {
    const auto [found, is_new] = kinds_.try_emplace(call.event->name.value);
    if (is_new && call.has_rule)
      found->second = aten::translate({.op = std::string(events_.texts[call.event->name])}).kind;
    return found->second;
  }

  bool multiplies(const TorchCall& call) {
    return kind_by_name(call) >= Kind::convolution && kind_by_name(call) <= Kind::recurrent;
  }

  /// Whether the call becomes a node. In a GPU run, views and operators that compute only on the
  /// host are left out, because they would crowd out the GPU's work. Operators that multiply are
  /// kept.
  bool is_node(const TorchCall& call) {
    if (call.step < 0 || (options_.forward_only && call.pass != Pass::forward)) return false;
    if (call.ran_elsewhere && !call.has_kernel) return false;
    if (on_gpu_) return call.has_kernel || call.lost_kernel || multiplies(call);
    return timed_ || writes_memory(kind_by_name(call));
  }

  void choose_calls() {
    calls_in_.resize(steps_.size());
    for (std::size_t index = 0; index < found_.calls.size(); ++index) {
      if (is_node(found_.calls[index]))
        calls_in_[static_cast<std::size_t>(found_.calls[index].step)].push_back(index);
    }
    for (std::vector<std::size_t>& calls : calls_in_)
      std::ranges::stable_sort(calls, {},
                               [&](std::size_t index) { return found_.calls[index].order_ns; });
  }

  /// In a file that was cut off, the steps that end after the last record are not whole.
  void drop_cut_steps() {
    std::int64_t last_ns = 0;
    for (const TorchCall& call : found_.calls) {
      if (call.has_kernel || !on_gpu_) last_ns = std::max(last_ns, call.order_ns);
    }
    std::vector<bool> whole = used_;
    for (std::size_t step = 0; step < steps_.size(); ++step)
      whole[step] = used_[step] && steps_[step].end_ns <= last_ns;
    partial_ = !std::ranges::contains(whole, true) || steps_[0].type != Event::Type::step;
    if (!partial_) used_ = whole;
  }

  void drop_steps_with_lost_graphs() {
    std::vector<bool> whole = used_;
    for (const StepIndex step : found_.lost_graphs) {
      if (step >= 0) whole[static_cast<std::size_t>(step)] = false;
    }
    if (whole == used_) return;
    lacks_graphs_ = !std::ranges::contains(whole, true);
    builder_.graph().truncated |= lacks_graphs_;
    builder_.warn((lacks_graphs_
                       ? say("The trace lacks the kernels of a replayed CUDA graph. The totals are "
                             "lower bounds, and that work looks like idle time.")
                       : say("The steps in which a replayed graph has no kernels are left out."))
                      .with(say("Synchronize before the profiler stops, and record fewer steps.")));
    if (!lacks_graphs_) used_ = whole;
  }

  void choose_steps() {
    for (const std::vector<std::size_t>& calls : calls_in_)
      used_.push_back(std::ranges::any_of(
          calls, [&](std::size_t index) { return !on_gpu_ || found_.calls[index].has_kernel; }));
    if (!std::ranges::contains(used_, true))
      fail(Fault::bad_file,
           events_.cut ? say("The trace is cut off before its first operator or kernel.")
                       : say("The trace holds no operators or kernels in any step."),
           how_.anything);
    if (events_.cut) drop_cut_steps();
    if (options_.step) choose_step(steps_, *options_.step, used_);
    drop_steps_with_lost_graphs();
    std::vector<std::uint64_t> contents;
    for (const std::vector<std::size_t>& calls : calls_in_) {
      // A sum, since threads may take turns in any order.
      std::uint64_t& content = contents.emplace_back();
      for (const std::size_t index : calls) {
        const TorchCall& call = found_.calls[index];
        content +=
            Hash().add(call.event->name.value).add(shapes_of(call)).add(call.module.value).value();
      }
    }
    const TypicalStep typical = typical_step(steps_, used_, contents);
    shown_ = typical.index;
    if (typical.note) builder_.warn(*typical.note);
    builder_.graph().truncated |= std::ranges::contains(found_.lost_nodes, shown_);
    builder_.graph().truncated |= std::ranges::any_of(found_.calls, [&](const TorchCall& call) {
      return call.ran_elsewhere && call.step == shown_;
    });
  }

  /// Returns a hash of the call's arguments. Real numbers, such as a learning rate, do not change
  /// the cost and are left out.
  std::uint64_t shapes_of(const TorchCall& call) {
    const auto [found, is_new] = shapes_.try_emplace(call.event->details.value);
    if (!is_new) return found->second;
    Hash hash;
    for (const std::string& piece : split(events_.texts[call.event->details], '"')) {
      if (parse_integer(piece) || !parse_real(piece)) hash.add(std::string_view(piece));
    }
    return found->second = hash.value();
  }

  /// The trace has no attribute names. A module is named after its class, with its place among
  /// siblings of that class, so that repeated blocks have the same paths inside.
  void add_modules() {
    std::map<std::pair<ModuleId, std::string>, std::pair<int, int>> siblings;
    for (const Module& module : found_.modules) ++siblings[{module.parent, module.type}].first;
    const bool one_root = std::ranges::count_if(found_.modules, [](const Module& module) {
                            return !module.parent && module.role != Module::Role::communication;
                          }) == 1;
    for (const Module& module : found_.modules) {
      auto& [all, before] = siblings[{module.parent, module.type}];
      const bool is_layer = module.role == Module::Role::layer;
      std::string name =
          is_layer ? replace_all(module.type, ".", "_") : std::string(name_of(module.role));
      if (all > 1 || name.empty()) name += std::format("_{}", before++);
      if (one_root && !module.parent && is_layer) name.clear();
      paths_.add(module.parent && !paths_[module.parent].empty()
                     ? paths_[module.parent] + '.' + name
                     : name);
      if (module.path) paths_.back() = *module.path;
      if (std::ranges::count(paths_.back(), '.') >= most_module_depth)
        builder_.group(paths_.back());  // Refuses it.
    }
  }

  GroupId group_of(ModuleId module) {
    if (!module) return root_group;
    const GroupId group = builder_.group(paths_[module]);
    for (ModuleId at = module;
         at && builder_.graph().groups[builder_.group(paths_[at])].type.empty();
         at = found_.modules[at].parent)
      builder_.set_type(builder_.group(paths_[at]), found_.modules[at].type);
    return group;
  }

  NodeId add_node(const TorchCall& call, std::int64_t times) {
    const std::string_view name = events_.texts[call.event->name];
    Described found = call.event->type == Event::Type::kernel
                          ? Described{{.op = short_kernel_name(name)}}
                          : describer_.describe(call);
    if (name.starts_with("Mem") || is_collective(name)) found.operation.kind = Kind::movement;
    const Kind by_name =
        kind_of_role(roles_[static_cast<std::size_t>(&call - found_.calls.data())]);
    const bool told = found.operation.kind == Kind::unknown && by_name != Kind::unknown;
    if (told) found.operation = {.kind = by_name, .steps = {{Rule::uncounted}}};
    if (told && streams_its_operands(name)) found.dtype = found.call.in().dtype;
    if (found.operation.kind == Kind::view && call.has_kernel) found.operation.copies = true;
    std::vector<Attribute> attributes = found.call.attributes();
    std::erase_if(attributes,
                  [](const Attribute& each) { return each.name.empty() || each.text == "?"; });
    const NodeId node =
        builder_.add_node("", found.call.op, group_of(call.module), std::move(attributes));
    builder_.graph().nodes[node].pass = call.pass;
    std::vector<Operand> inputs;
    const std::string_view uses = aten::argument_uses(found.call.op);
    for (std::size_t place = 0; const aten::Argument& argument : found.call.arguments) {
      const char use = place < uses.size() ? uses[place] : 'r';
      ++place;
      if (use == 'w' || use == '-') continue;
      for (const TensorType& type : argument.tensors) {
        const std::string label =
            argument.name.empty() ? std::format("input {}", inputs.size()) : argument.name;
        inputs.push_back({builder_.add_recorded(label, type), type});
      }
    }
    // What makes a tensor from numbers alone, as arange and zeros do, reads nothing.
    const bool makes = found.operation.kind == Kind::movement && found.call.out().complete();
    if ((inputs.empty() && !makes) || (told && !streams_its_operands(name))) inputs.emplace_back();
    if (found.call.outputs.empty()) found.call.outputs.emplace_back();
    for (std::size_t slot = 0; const TensorType& type : found.call.outputs)
      builder_.output(node, slot++, type);
    builder_.record(node, std::move(found.operation), inputs, found.call.outputs, times);
    dtypes_.add(found.dtype);
    lacks_values_ = lacks_values_ || found.lacks_values;
    return node;
  }

  /// Adds the nodes of the shown step, and maps the calls of all steps to them. The Nth call with a
  /// given name, module and pass is the same node in every step.
  void add_nodes() {
    const std::vector<std::size_t>& own = calls_in_[static_cast<std::size_t>(shown_)];
    const bool folded = own.size() > most_single_calls;
    struct Alike {
      std::vector<NodeId> nodes;
      std::int64_t calls = 0;
      std::size_t seen = 0;
      StepIndex seen_in = -1;
    };
    std::unordered_map<std::uint64_t, Alike> alike;
    const auto alike_of = [&](const TorchCall& call) -> Alike& {
      return alike[Hash()
                       .add(call.event->name.value)
                       .add(call.module.value)
                       .add(std::to_underlying(call.pass))
                       .add(folded ? shapes_of(call) : 0)
                       .value()];
    };
    for (const std::size_t index : own) ++alike_of(found_.calls[index]).calls;
    for (const std::size_t index : own) {
      Alike& same = alike_of(found_.calls[index]);
      if (!folded || same.nodes.empty())
        same.nodes.push_back(add_node(found_.calls[index], folded ? same.calls : 1));
    }
    for (const std::size_t index : calls_in_ | std::views::join) {
      const TorchCall& call = found_.calls[index];
      Alike& same = alike_of(call);
      if (std::exchange(same.seen_in, call.step) != call.step || folded) same.seen = 0;
      if (same.seen < same.nodes.size()) node_of_[index] = same.nodes[same.seen++];
    }
    if (folded)
      builder_.warn(
          say("A step has {} calls, so those with the same module, operator and shapes are one "
              "node.",
              grouped(std::ssize(own)))
              .with(how_.steps));
  }

  void explain_gaps() {
    const auto is_operator = [](const Event& event) {
      return event.type == Event::Type::operator_call;
    };
    if (!timed_)
      builder_.warn(
          say("The model ran on a GPU, but the trace holds no kernels, so it has no times.")
              .with(events_.cut ? Message() : how_.kernels));
    if (std::ranges::none_of(events_.host, is_operator)) {
      builder_.warn(
          say("The trace has only kernels and no operators, so costs and modules are unknown.")
              .with(how_.operators));
    } else {
      if (std::ranges::none_of(
              events_.host, [&](const Event& each) { return is_operator(each) && each.details; }))
        builder_.warn(say("The trace has no shapes, so the counts are unknown.").with(how_.shapes));
      if (found_.compiled && timed_)
        builder_.warn(
            say("Compiled CPU kernels are not traced one by one. Their time goes to the compiled "
                "region, and their cost is unknown.")
                .with(say("Set torch._inductor.config.cpp.enable_kernel_profile to time each.")));
      if (lacks_values_)
        builder_.warn(
            say("The trace lacks strides and other plain arguments, so some counts are unknown.")
                .with(say("Record it with PyTorch 2.1 or newer.")));
      if (!std::ranges::contains(found_.modules, Module::Role::layer, &Module::role))
        builder_.warn(say("The trace has no modules.").with(how_.modules));
    }
    builder_.warn(builder_.graph().memory ? say("A trace has no weights, so params are unknown.")
                                          : say("A trace has no weights and no edges, so params "
                                                "and activation memory are unknown."));
  }

  Recording record() {
    const Graph& graph = builder_.graph();
    Assignment assignment{steps_, used_, shown_};
    assignment.calls.reserve(node_of_.size());
    for (const auto [call, node] : std::views::zip(found_.calls, node_of_))
      assignment.calls.push_back({call.event, node.value, !on_gpu_, multiplies(call)});
    Recording recording = recording_of(events_, assignment, map_directly(graph));
    for (TimedNodes& timed : recording.timed)
      timed.arithmetic = arithmetic_seen(dtypes_[timed.members[0]],
                                         graph.nodes[timed.members[0]].kind(), timed.kernels);
    const auto is_used = [&](StepIndex step) {
      return step >= 0 && used_[static_cast<std::size_t>(step)];
    };
    std::map<std::int64_t, std::int64_t> peaks;
    for (const Allocated& each : events_.allocated) {
      if (on_gpu_ && each.gpu >= 0 && is_used(step_at(steps_, each.time_ns, -1)))
        peaks[each.gpu] = std::max(peaks[each.gpu], each.total);
    }
    Sum peak;
    for (const std::int64_t bytes : peaks | std::views::values) peak += bytes;
    if (!peaks.empty()) recording.peak_memory_bytes = peak.value;
    if (lacks_graphs_) {
      for (auto [unattributed, idle] :
           std::views::zip(recording.unattributed, recording.overheads[TimeKind::idle]))
        unattributed += std::exchange(idle, 0);
    }
    const auto lost = std::ranges::count_if(found_.lost, is_used);
    std::get<Imported>(recording.source).lacks_kernels = 100 * lost > std::ssize(found_.work);
    if (lost > 0)
      recording.warnings.push_back(
          say("Some launches have no kernel in the trace, so their time is missing or shown as "
              "idle: {}.",
              grouped(lost))
              .with(events_.texts.find("cudaStreamBeginCapture") ||
                            events_.texts.find("hipStreamBeginCapture")
                        ? advice::use_as_capture()
                        : say("Synchronize before the profiler stops, and record fewer steps.")));
    if (found_.earlier_us > 0)
      recording.warnings.push_back(
          say("Work that was launched before the recording began is left out: {}.",
              time_text(found_.earlier_us)));
    if (options_.forward_only &&
        std::ranges::contains(found_.calls, Pass::backward, &TorchCall::pass))
      recording.warnings.push_back(say("The model has only a forward pass, so the backward pass "
                                       "and the optimizer are unattributed.")
                                       .with(say("Open the trace alone to see them.")));
    if (found_.outside_us > 0)
      recording.warnings.push_back(say("Work that was launched outside any step is left out: {}.",
                                       time_text(found_.outside_us)));
    if (!on_gpu_ && !events_.gpu_names.empty())
      recording.warnings.push_back(
          say("The machine has a GPU, but the trace holds no kernels, so these are the host's "
              "times.")
              .with(how_.kernels));
    return recording;
  }

  const Events events_;
  const Options& options_;
  const HowToRecord& how_;
  const std::vector<Event> steps_;
  TorchCalls found_;
  const std::vector<KernelRole> roles_;  ///< Per call.
  Describer describer_;
  std::vector<NodeId> node_of_;  ///< Per call.
  bool on_gpu_;
  bool timed_;
  bool lacks_values_ = false;
  bool lacks_graphs_ = false;  ///< No step has the kernels of all graphs that it replays.
  bool partial_ = false;       ///< The file is cut off, and has no whole step.
  std::unordered_map<std::int32_t, std::uint64_t> shapes_;
  std::unordered_map<std::int32_t, Kind> kinds_;
  std::vector<std::vector<std::size_t>> calls_in_;  ///< Per step, the calls that are nodes.
  std::vector<bool> used_;
  StepIndex shown_ = 0;
  IdVector<ModuleId, std::string> paths_;
  IdVector<NodeId, DType> dtypes_;
  GraphBuilder builder_;
};

Events read_capture(const Options& options) {
  Result<Events> events = guarded(Fault::bad_file, [&] {
    TextStream stream(options.capture, options.progress);
    if (const TraceFormat* format = format_of(options.capture);
        format == nullptr || format->read != read_torch)
      fail(Fault::bad_file, say("This is not a trace from {}.", "torch.profiler"),
           say("Run torch.profiler, with record_shapes=True, while the graph is captured."));
    return read_torch_events(stream);
  });
  if (!events)
    fail(events.error().fault, about(options.capture.filename().string(), events.error().message));
  return std::move(*events);
}

}  // namespace

Trace import_events(Events events, const Options& options, const HowToRecord& how) {
  if (events.processes.empty()) events.processes.emplace_back();
  note_damage(events);
  keep_one_rank(events, options.rank);
  const bool certain = options.capture.empty() || expand_replays(events, read_capture(options));
  events.link();
  Trace trace = EventImporter(std::move(events), options, how).read();
  trace.graph.truncated |= !certain;
  return trace;
}

}  // namespace layerheat::traces
