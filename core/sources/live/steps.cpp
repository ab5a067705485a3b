// Gives each operator and kernel in torch.profiler's trace to the node that was counted for it.
#include <algorithm>
#include <set>

#include "core/base/hash.h"
#include "core/sources/aten/operators.h"
#include "core/sources/live/compiled.h"
#include "core/sources/live/join.h"
#include "core/sources/live/parts.h"
#include "core/sources/traces/measured_memory.h"
#include "core/sources/traces/recording.h"
#include "core/sources/traces/torch_operators.h"
#include "core/timing/events/kernel_names.h"
#include "core/timing/roofline/arithmetic.h"

namespace layerheat::live {
namespace {

using traces::TorchCall;

std::uint64_t hash_of_name(const std::string& op) {
  return Hash().add(std::string_view(aten::plain_name(op))).value();
}

/// Numbers are left out, since only the profiler shows them as tensors.
std::uint64_t hash_of_shapes(std::vector<Shape> shapes) {
  std::erase(shapes, Shape());
  Hash hash;
  for (const Shape& shape : shapes | std::views::take(2)) hash.add(shape.size()).add_all(shape);
  return hash.value();
}

/// The recorder's calls in their order. Some are no nodes, but the profiler sees them too.
struct CountedCalls {
  std::vector<CallFacts> facts;
  std::vector<NodeId> nodes;
  IdVector<NodeId, char> on_cpu;
  /// Each operator that was counted, and whether that was in the backward pass.
  std::set<std::pair<std::uint64_t, bool>> names;

  /// Leaves out the calls that are `covered`.
  CountedCalls(const Json& recording, const CountedGraph& counted, const std::vector<bool>& covered,
               bool only_products)
      : on_cpu(counted.graph.nodes.size()) {
    const auto add = [&](const Json& call, const CountedCall& own) {
      const auto [node, macs, copies] = own;
      if (only_products && macs == 0) return;
      std::vector<Shape> shapes;
      for (const Json& argument : call.at("arguments")) {
        if (!argument.at(1).is_object() || argument.at(1).contains("packed")) continue;
        for (const Json& tensor : argument.at(1).at("tensors")) {
          const Json& type = recording.at("types").at(tensor.at(1).get<std::size_t>());
          const Json& sizes = type.contains("recorded") ? type.at("recorded") : type.at("shape");
          if (!sizes.is_null()) shapes.push_back(sizes.get<Shape>());
        }
      }
      facts.push_back({hash_of_name(call.at("op")), hash_of_shapes(std::move(shapes)), macs,
                       call.contains("backward_of"), copies});
      nodes.push_back(node);
      names.emplace(facts.back().name, facts.back().backward);
    };
    const Json& passed = recording.at("passed");
    auto next = passed.begin();
    for (std::size_t index = 0; index < counted.calls.size(); ++index) {
      for (; next != passed.end() && next->at("before") <= index; ++next) add(*next, {});
      const Json& call = recording.at("calls").at(index);
      if (covered.empty() || !covered[index]) add(call, counted.calls[index]);
      on_cpu[counted.calls[index].node] = static_cast<char>(call.contains("on_cpu"));
    }
    for (; next != passed.end(); ++next) add(*next, {});
  }
};

class StepJoiner {
 public:
  StepJoiner(const Events& events, const Json& recording, const CountedGraph& counted,
             const Counts& counts)
      : events_(events),
        graph_(counted.graph),
        counts_(counts),
        kernels_(place_compiled(recording, counted, counts)),
        compiled_(recording.at("profile").at("compiled") && kernels_.lead_of.empty()),
        on_gpu_(!events.device.empty()),
        counted_(recording, counted, kernels_.covered, compiled_),
        steps_(find_steps(events)),
        found_(traces::find_calls(events, steps_, counted_level())),
        describer_(events),
        node_of_(found_.calls.size()),
        is_pythons_(found_.calls.size()),
        dtypes_(graph_.nodes.size(), DType::unknown),
        was_joined_(graph_.nodes.size()) {}

  std::optional<StepMemory> memory() && {
    join_calls();
    return traces::measured_memory(events_, {steps_, 0, found_.calls, node_of_}, graph_);
  }

  JoinedSteps join() && {
    join_calls();
    const std::vector<bool> used = whole_steps();
    JoinedSteps result{.steps = steps_.size(),
                       .whole_steps = static_cast<std::size_t>(std::ranges::count(used, true)),
                       .direct_kernels = direct_kernels()};
    if (result.whole_steps == 0) return result;
    const StepIndex shown = typical_step(steps_, used, contents_).index;
    std::vector<TimedGroup> groups = map_directly(graph_);
    for (const auto& [lead, members] : kernels_.groups) {
      groups[lead.index()].members = members;
      for (const NodeId id : members) {
        const Node& node = graph_.nodes[id];
        was_joined_[id] = 1;
        if (!node.outputs.empty()) dtypes_[id] = graph_.tensors[node.outputs[0]].type.dtype;
      }
    }
    result.recording =
        traces::recording_of(events_, {steps_, used, shown, assigned_calls(), true}, groups);
    for (std::string& label : result.recording.timeline.labels) {
      if (const auto lead = kernels_.lead_of.find(label); lead != kernels_.lead_of.end())
        label = graph_.nodes[lead->second].name;
    }
    for (TimedNodes& timed : result.recording.timed) {
      const NodeId node = std::ranges::max(
          timed.members, {}, [&](NodeId id) { return counts_.nodes[id].flops.value; });
      timed.arithmetic = arithmetic_seen(dtypes_[node], graph_.nodes[node].kind(), timed.kernels);
      add_conversions(timed);
    }
    return result;
  }

 private:
  void join_calls() {
    std::vector<std::vector<std::size_t>> calls_in(steps_.size());
    for (std::size_t index = 0; index < found_.calls.size(); ++index) {
      const TorchCall& call = found_.calls[index];
      if (call.step >= 0 && call.event->type == Event::Type::operator_call)
        calls_in[static_cast<std::size_t>(call.step)].push_back(index);
    }
    for (const std::vector<std::size_t>& calls : calls_in) join_step(calls);
  }

  /// The recorder sees `linear` in a forward pass, and its parts in a backward pass. The trace has
  /// both levels, and the one that was counted is taken.
  [[nodiscard]] traces::IsWhole counted_level() const {
    if (compiled_) return {};
    return [this, hashes = std::unordered_map<std::int32_t, std::uint64_t>()](TextId name,
                                                                              Pass pass) mutable {
      if (events_.texts[name].starts_with(kernel_mark)) return true;
      const auto [hash, is_new] = hashes.try_emplace(name.value);
      if (is_new) hash->second = hash_of_name(std::string(events_.texts[name]));
      return counted_.names.contains({hash->second, pass == Pass::backward});
    };
  }

  [[nodiscard]] const TorchCall& call_at(std::int32_t index) const {
    return found_.calls[static_cast<std::size_t>(index)];
  }

  /// Settles a call that is a compiled kernel, or the code around such kernels. Returns false for
  /// any other call.
  bool join_compiled(std::size_t index) {
    if (kernels_.lead_of.empty()) return false;
    const Event& event = *found_.calls[index].event;
    const std::string_view name = events_.texts[event.name];
    if (const auto lead = kernels_.lead_of.find(std::string(name));
        lead != kernels_.lead_of.end()) {
      node_of_[index] = lead->second;
      return true;
    }
    const Event* region = &event;
    while (region != nullptr && !events_.texts[region->name].starts_with("## Call CompiledFxGraph"))
      region = events_.caller(*region);
    // Guards, allocations and views are the time between the nodes.
    is_pythons_[index] =
        traces::is_compiled_region(name) ||
        (region != nullptr && (name.contains("empty") || name.starts_with("inductor::")));
    return is_pythons_[index] || name.starts_with(kernel_mark);
  }

  void join_step(const std::vector<std::size_t>& calls) {
    std::vector<CallFacts> traced;
    std::vector<std::pair<std::size_t, DType>> candidates;
    for (const std::size_t index : calls) {
      const std::int32_t parent = found_.calls[index].parent;
      if (parent >= 0 && events_.texts[call_at(parent).event->name].starts_with("aten::"))
        is_pythons_[static_cast<std::size_t>(parent)] = true;  // It is timed as its parts.
    }
    for (const std::size_t index : calls) {
      if (is_pythons_[index] || join_compiled(index)) continue;
      const TorchCall& call = found_.calls[index];
      const traces::Described found = describer_.describe(call);
      const Kind kind = found.operation.kind;
      const bool copies = kind == Kind::movement || found.operation.copies;
      is_pythons_[index] = (kind == Kind::view || kind == Kind::shape) && !copies;
      const std::int64_t macs = std::max<std::int64_t>(rules::macs(found.operation).value(), 0);
      if (compiled_ && (kind < Kind::convolution || kind > Kind::recurrent)) continue;
      std::vector<Shape> shapes;
      for (const aten::Argument& argument : found.call.arguments) {
        for (const TensorType& type : argument.tensors)
          shapes.push_back(type.shape.value_or(Shape()));
      }
      traced.push_back({hash_of_name(found.call.op), hash_of_shapes(std::move(shapes)), macs,
                        call.pass == Pass::backward, copies});
      candidates.emplace_back(index, found.dtype);
    }
    Hash content;
    for (const auto [own, other] : live::join(counted_.facts, traced, compiled_)) {
      const auto [index, dtype] = candidates[other];
      const NodeId node = node_of_[index] = counted_.nodes[own];
      is_pythons_[index] = !node;
      if (!node) continue;
      dtypes_[node] = dtype;
      was_joined_[node] = 1;
      content.add(node.value);
    }
    contents_.push_back(content.value());
  }

  /// The steps from which the profiler has lost nothing. When its buffers are full it stops
  /// without a word, and then the launches are missing as well as their kernels.
  [[nodiscard]] std::vector<bool> whole_steps() const {
    std::vector<bool> whole(steps_.size(), true);
    if (!on_gpu_) return whole;
    const auto spoil = [&](StepIndex step) {
      if (step >= 0) whole[static_cast<std::size_t>(step)] = false;
    };
    std::ranges::for_each(found_.lost, spoil);
    std::vector<std::size_t> kernels(steps_.size());
    for (const auto& [event, step, call] : found_.work) {
      if (step < 0) spoil(step_at(steps_, event->start_ns, -1));
      if (step >= 0 && call >= 0 && node_of_[static_cast<std::size_t>(call)])
        ++kernels[static_cast<std::size_t>(step)];
    }
    for (const auto [call, node] : std::views::zip(found_.calls, node_of_)) {
      if (node && !call.has_kernel && counts_.nodes[node].macs.value > 0 &&
          counted_.on_cpu[node] == 0)
        spoil(call.step);
    }
    std::unordered_map<std::uint64_t, std::size_t> most_kernels;
    for (const auto [content, own] : std::views::zip(contents_, kernels))
      most_kernels[content] = std::max(most_kernels[content], own);
    for (std::size_t step = 0; step < steps_.size(); ++step) {
      whole[step] =
          whole[step] && kernels[step] == most_kernels[contents_[step]] &&
          std::ranges::any_of(events_.collected, [&](const Period& each) {
            return each.first <= steps_[step].start_ns && steps_[step].end_ns < each.second;
          });
    }
    return whole;
  }

  /// The kernels that the module's own thread launched outside any operator and any CUDA graph.
  [[nodiscard]] std::vector<std::string> direct_kernels() const {
    std::set<std::string> names;
    for (const TorchCall& call : found_.calls) {
      if (call.step < 0 || call.event->type != Event::Type::kernel || compiled_ ||
          !kernels_.lead_of.empty())
        continue;
      const Event* launch = events_.caller(*call.event);
      if (launch != nullptr && launch->track == steps_[static_cast<std::size_t>(call.step)].track &&
          !events_.replays_graph(*launch))
        names.insert(short_kernel_name(events_.texts[call.event->name]));
    }
    return {names.begin(), names.end()};
  }

  /// On the CPU, the time of a call that does no work of its own is the time between nodes.
  [[nodiscard]] std::vector<AssignedCall> assigned_calls() const {
    const auto computes_on_cpu = [&](NodeId node) {
      return node && counted_.on_cpu[node] != 0 && counts_.nodes[node].flops.value > 0;
    };
    std::vector<AssignedCall> calls;
    for (const auto [call, node, is_pythons] : std::views::zip(found_.calls, node_of_, is_pythons_))
      calls.push_back({.event = call.event,
                       .unit = node.value,
                       .has_host_time = on_gpu_ ? computes_on_cpu(node) : node || !is_pythons,
                       .owns_transfers = node && counts_.nodes[node].macs.value > 0});
    return calls;
  }

  /// To the profiler, autocast's conversions lie inside the operator that they are for.
  void add_conversions(TimedNodes& timed) {
    for (const TensorId input : graph_.nodes[timed.members[0]].inputs) {
      const NodeId from = graph_.tensors[input].producer;
      if (from && graph_.nodes[from].op == "aten::to" &&
          graph_.nodes[from].kind() == Kind::movement && std::exchange(was_joined_[from], 1) == 0)
        timed.members.push_back(from);
    }
    std::ranges::sort(timed.members);
  }

  const Events& events_;
  const Graph& graph_;
  const Counts& counts_;
  const CompiledKernels kernels_;
  bool compiled_;  ///< The module is compiled, and its kernels have no provenance.
  bool on_gpu_;
  const CountedCalls counted_;
  const std::vector<Event> steps_;
  const traces::TorchCalls found_;
  traces::Describer describer_;
  std::vector<NodeId> node_of_;   ///< For each traced call.
  std::vector<bool> is_pythons_;  ///< For each traced call: it does no work of its own.
  IdVector<NodeId, DType> dtypes_;
  IdVector<NodeId, char> was_joined_;
  std::vector<std::uint64_t> contents_;  ///< For each step: a hash of the nodes that ran.
};

}  // namespace

JoinedSteps join_steps(const Events& events, const Json& recording, const CountedGraph& counted,
                       const Counts& counts) {
  return StepJoiner(events, recording, counted, counts).join();
}

std::optional<StepMemory> join_memory(const Events& events, const Json& recording,
                                      const CountedGraph& counted, const Counts& counts) {
  return StepJoiner(events, recording, counted, counts).memory();
}

}  // namespace layerheat::live
