#include "core/model/costs/counts.h"

#include <algorithm>

#include <format>
#include <map>
#include <set>

#include "core/base/advice.h"
#include "core/base/meanwhile.h"
#include "core/base/text.h"
#include "core/model/costs/liveness.h"
#include "core/model/costs/rules.h"
#include "core/model/costs/step_changes.h"

namespace layerheat {
namespace {

void charge(Costs& costs, const Tensor& weight) {
  costs.params += weight.type.span(0);
  costs.param_bytes += weight.type.bytes();
  costs.param_bytes.exact &= weight.type.packed.exact;
}

Costs work_of(const Node& node) {
  Costs costs{.nodes = 1};
  costs.macs += rules::macs(node.operation);
  costs.flops += rules::flops(node.operation);
  costs.activations += node.elements_written;
  costs.activation_bytes += node.bytes_written;
  costs.bytes_read += node.bytes_read;
  costs.saved_bytes += node.saved_bytes;
  if (node.pass == Pass::backward) {
    costs.backward_macs = costs.macs;
    costs.backward_flops = costs.flops;
  }
  return costs;
}

/// Sets `counts.step_peak`, and returns what each node holds at the peak.
IdVector<NodeId, Sum> find_peak(const Graph& graph, Counts& counts) {
  if (!graph.memory) return held_at_peak(graph, counts.live_bytes);
  const StepMemory memory = memory_of_one_gpu(graph);
  counts.step_peak = peak_of(memory);
  return held_at(graph, memory, counts.step_peak->moment);
}

/// Returns the names of the stored integer tensors that an operator with no cost rule reads. Each
/// element may pack several weights, and PyTorch may keep such weights in a buffer.
std::vector<std::string> opaque_weights(const Graph& graph) {
  constexpr std::int64_t fewest_elements = 64;
  std::set<TensorId> found;
  for (const Node& node : graph.nodes) {
    if (node.kind() != Kind::unknown) continue;
    for (const TensorId input : node.inputs) {
      const TensorId id = graph.viewed_tensor(input);
      const TensorType& type = graph.tensors[id].type;
      const bool narrow = is_integer(type.dtype) ? bits_of(type.dtype).value() <= 32
                                                 : is_float(type.dtype) && bits_of(type.dtype) == 8;
      if (graph.tensors[id].stored() && narrow && type.packed.form == Packing::none &&
          type.elements().value() >= fewest_elements)
        found.insert(id);
    }
  }
  std::vector<std::string> names;
  names.reserve(found.size());
  for (const TensorId id : found) names.push_back(graph.tensors[id].name);
  return names;
}

void describe_unknown(const Graph& graph, const Counts& counts, std::vector<Message>& notes) {
  std::map<std::string, std::vector<std::string>> without_rule;
  std::vector<std::string> without_shape;
  std::set<std::string> told;
  bool lacks_only_activations = true;
  for (const NodeId id : graph.nodes.ids()) {
    const Node& node = graph.nodes[id];
    if (node.operation.told_by_name()) {
      told.insert(node.op);
    } else if (node.kind() == Kind::unknown) {
      without_rule[node.op].push_back(node.name);
    } else if (const Costs& own = counts.nodes[id]; !own.flops.exact || !own.activations.exact ||
                                                    !(own.params.exact || graph.unlinked)) {
      without_shape.push_back(node.name);
      lacks_only_activations =
          lacks_only_activations && own.flops.exact && (own.params.exact || graph.unlinked);
    }
  }
  if (!told.empty())
    notes.push_back(
        say("The kinds of {} were told from kernels' names. Those give no counts, so the totals "
            "are lower bounds.",
            listed(std::vector<std::string>(told.begin(), told.end()), 2)));
  // A trace's kernels have long names and each counts as an operator, so one note lists them all.
  if (graph.unlinked && !without_rule.empty()) {
    // If no node has a rule, the importer has already warned about it.
    if (!counts.total.flops.blank() || !without_shape.empty())
      notes.push_back(say("No cost rule for {}, so the totals are lower bounds.",
                          listed(std::vector<std::string>(std::views::keys(without_rule).begin(),
                                                          std::views::keys(without_rule).end()),
                                 3)));
    without_rule.clear();
  }
  for (auto& [op, names] : without_rule) {
    notes.push_back(
        say("No cost rule for {} ({}), so the totals are lower bounds.", op, listed(names, 3)));
  }
  const auto is_huge = [](const Tensor& tensor) {
    return tensor.type.complete() && (!tensor.type.elements().known() ||
                                      tensor.type.elements().value() > std::int64_t{1} << 40);
  };
  if (without_shape.empty()) return;
  const bool overflows = std::ranges::any_of(graph.tensors, is_huge);
  if (lacks_only_activations && !overflows) {
    notes.push_back(say("The activations of {} are unknown ({}), so their total is a lower bound.",
                        counted_nodes(std::ssize(without_shape)), listed(without_shape, 3)));
  } else {
    notes.push_back(say("The counts of {} are {} ({}), so the totals are lower bounds.",
                        counted_nodes(std::ssize(without_shape)),
                        overflows ? say("unknown or too large for 64 bits") : say("unknown"),
                        listed(without_shape, 3)));
  }
}

/// Whether a model with sliding windows gets a 1×1 image: two adjacent dynamic axes after the batch
/// have size 1.
bool is_single_pixel(const Graph& graph, const ModelInput& input) {
  const auto lone = [&](std::size_t axis) {
    return !input.symbols[axis].empty() && (*input.type.shape)[axis] == 1;
  };
  bool found = false;
  for (std::size_t axis = 1; axis + 1 < input.symbols.size(); ++axis)
    found = found || (lone(axis) && lone(axis + 1));
  return found && (is_float(input.type.dtype) || input.type.dtype == DType::uint8) &&
         std::ranges::any_of(graph.nodes, [](const Node& node) {
           return node.operation.geometry.extent.size() >= 2;
         });
}

/// Lists the dimensions of the inputs whose sizes were assumed. If an axis has no name, it lists
/// those inputs' shapes instead.
Message assumed_sizes(const std::vector<ModelInput>& inputs) {
  constexpr std::size_t most_listed = 4;
  std::vector<Message> by_input;
  std::vector<std::string> by_name;
  bool all_named = true;
  std::set<std::string> given;
  for (const ModelInput& input : inputs) {
    if (!input.assumed) given.insert(input.symbols.begin(), input.symbols.end());
  }
  for (const ModelInput& input : inputs) {
    if (!input.assumed) continue;
    for (int axis = 0; const std::string& symbol : input.symbols) {
      const std::string sized =
          std::format("{} = {}", printable(symbol), input.type.size(axis++).value());
      all_named = all_named && symbol != "?";
      if (symbol.empty() || symbol == "?" || given.contains(symbol)) continue;
      if (std::ranges::count(by_name, sized) == 0 &&
          symbol.find_first_of("+*/(") == std::string::npos)
        by_name.push_back(sized);
    }
    by_input.push_back(say("{} is {}", input.name, input.type.text()));
  }
  if (by_input.empty()) return {};
  if (all_named && !by_name.empty()) return say("Assuming {}.", listed(by_name, 6));
  return say("Assuming that {}.", listed(by_input, most_listed));
}

}  // namespace

Costs& Costs::operator+=(const Costs& other) {
  params += other.params;
  param_bytes += other.param_bytes;
  macs += other.macs;
  flops += other.flops;
  activations += other.activations;
  activation_bytes += other.activation_bytes;
  bytes_read += other.bytes_read;
  backward_macs += other.backward_macs;
  backward_flops += other.backward_flops;
  saved_bytes += other.saved_bytes;
  held_bytes += other.held_bytes;
  nodes += other.nodes;
  return *this;
}

std::optional<double> Costs::intensity() const {
  const double bytes =
      static_cast<double>(bytes_read.value) + static_cast<double>(activation_bytes.value);
  if (!flops.exact || !bytes_read.exact || !activation_bytes.exact || bytes == 0)
    return std::nullopt;
  return static_cast<double>(flops.value) / bytes;
}

std::vector<std::string> Counts::uncertain() const {
  std::vector<std::string> names;
  const auto check = [&](const char* name, const Sum& sum) {
    if (!sum.exact) names.emplace_back(name);
  };
  check("params", total.params);
  check("buffers", buffers);
  check("param_bytes", total.param_bytes);
  check("macs", total.macs);
  check("flops", total.flops);
  check("activations", total.activations);
  check("activation_bytes", total.activation_bytes);
  check("peak_activation_bytes", peak_activation_bytes);
  if (trains) check("saved_bytes", total.saved_bytes);
  return names;
}

Counts count(const Graph& graph) {
  Counts counts;
  auto fields = meanwhile(graph.nodes.size(), [&] {
    return graph.unlinked ? IdVector<NodeId, ReceptiveField>(graph.nodes.size())
                          : receptive_fields(graph);
  });
  counts.nodes.reserve(graph.nodes.size());
  counts.groups.resize(graph.groups.size());
  counts.live_bytes =
      graph.unlinked ? IdVector<NodeId, Sum>(graph.nodes.size(), {0, false}) : live_bytes(graph);
  Sum& peak = counts.peak_activation_bytes;
  for (const Sum& live : counts.live_bytes)
    peak = {std::max(peak.value, live.value), peak.exact && live.exact};
  peak.exact &= !graph.truncated;
  auto memory = meanwhile(graph.nodes.size(), [&] {
    return memory_use(graph, peak, [&](TensorId id) { return graph.tensors[id].type.bytes(); });
  });
  const IdVector<NodeId, Sum> held = find_peak(graph, counts);
  IdVector<TensorId, bool> charged(graph.tensors.size());
  for (const Node& node : graph.nodes) {
    Costs costs = work_of(node);
    costs.held_bytes = held[NodeId(counts.nodes.size())];
    costs.params.exact = costs.param_bytes.exact = !graph.unlinked;
    costs.saved_bytes.exact &= !graph.unlinked;
    counts.trains = counts.trains || node.pass == Pass::backward;
    for (const TensorId input : node.inputs) {
      if (graph.tensors[input].role != Role::param || charged[input]) continue;
      charged[input] = true;
      charge(costs, graph.tensors[input]);
      costs.bytes_read.exact &= graph.tensors[input].type.packed.exact;
    }
    counts.groups[node.group] += costs;
    counts.nodes.add(costs);
  }
  for (const GroupId id : graph.groups.ids() | std::views::reverse) {
    if (id != root_group) counts.groups[graph.groups[id].parent] += counts.groups[id];
  }
  counts.total = counts.groups[root_group];
  for (const TensorId id : graph.tensors.ids()) {
    const Tensor& tensor = graph.tensors[id];
    if (tensor.role == Role::buffer) counts.buffers += tensor.type.span(0);
    if (tensor.role != Role::param || charged[id]) continue;
    counts.unused_weights.push_back(id);
    charge(counts.total, tensor);
  }
  counts.buffers.exact &= !graph.unlinked;
  if (graph.truncated) {
    Costs& total = counts.total;
    for (Sum* sum : {&total.macs, &total.flops, &total.activations, &total.activation_bytes,
                     &total.backward_macs, &total.backward_flops, &total.saved_bytes})
      sum->exact = false;
  }
  if (graph.lacks_weights || !opaque_weights(graph).empty())
    counts.total.params.exact = counts.total.param_bytes.exact = false;
  counts.memory = memory.get();
  counts.fields = fields.get();
  return counts;
}

bool assumes_single_pixel(const Graph& graph) {
  return std::ranges::any_of(graph.inputs, [&](const ModelInput& input) {
    return input.assumed && is_single_pixel(graph, input);
  });
}

std::vector<Message> caveats(const Graph& graph, const Counts& counts) {
  std::vector<Message> notes;
  for (const ModelInput& input : graph.inputs) {
    if (input.assumed && is_single_pixel(graph, input))
      notes.push_back(
          say("Assuming a 1×1 image, because the height and width of '{}' are not set. A real "
              "image costs far more.",
              input.name));
  }
  if (const Message assumed = assumed_sizes(graph.inputs); !assumed.empty())
    notes.push_back(assumed.with(std::ranges::any_of(graph.inputs,
                                                     [](const ModelInput& input) {
                                                       return input.name == "cached_tokens" ||
                                                              input.name.starts_with(
                                                                  "past_key_values");
                                                     })
                                     ? advice::choose_phase()
                                     : advice::set_sizes()));
  notes.insert(notes.end(), graph.warnings.begin(), graph.warnings.end());
  describe_unknown(graph, counts, notes);
  if (const std::vector<std::string> opaque = opaque_weights(graph); !opaque.empty())
    notes.push_back(
        say("An unsupported operator reads what may be quantized weights ({}), so the params are a "
            "lower bound.",
            listed(opaque, 3)));
  std::vector<std::string> unused;
  Sum elements;
  for (const TensorId id : counts.unused_weights) {
    if (!graph.tensors[id].type.shape) continue;  // The importer has warned about this weight.
    unused.push_back(graph.tensors[id].name);
    elements += graph.tensors[id].type.span(0);
  }
  if (!unused.empty()) {
    notes.push_back(
        say("The total includes {} that no node reads: {}.",
            elements.value == 1 ? say("1 param") : say("{} params", grouped(elements.value)),
            listed(unused, 3)));
  }
  return notes;
}

}  // namespace layerheat
