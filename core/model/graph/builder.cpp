#include "core/model/graph/builder.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/model/graph/limits.h"
#include "core/model/graph/names.h"

namespace layerheat {
namespace {

constexpr std::int64_t most_shape_elements = 64;

/// Sizes travel as short vectors; the exporters also reshape pads into a small integer matrix.
bool could_hold_sizes(const TensorType& type) {
  const Count elements = type.elements();
  return elements.known() && elements.value() <= most_shape_elements &&
         (type.rank() <= 1 || (type.rank() == 2 && is_integer(type.dtype)));
}

Count bytes_of_part(const TensorType& whole, Count elements) {
  if (whole.packed.form == Packing::none)
    return TensorType{whole.dtype, Shape{elements.value()}}.bytes();
  if (!elements.known() || !whole.bytes().known() || whole.elements().value() <= 0)
    return Count::unknown();
  const double share =
      static_cast<double>(elements.value()) / static_cast<double>(whole.elements().value());
  return std::llround(std::min(share * static_cast<double>(whole.bytes().value()), 9e18));
}

void merge_steps(std::vector<CostStep>& total, std::vector<CostStep> steps, Count times) {
  constexpr std::ptrdiff_t look_back = 32;  // Bounds the search if a loop's shapes keep changing.
  const auto earlier = std::ssize(total);
  if (earlier == 0 && times == 1) {
    total = std::move(steps);
    return;
  }
  for (CostStep& step : steps) {
    step.times *= times;
    const auto end = total.begin() + earlier;
    const auto same =
        std::find_if(end - std::min(earlier, look_back), end, [&](const CostStep& other) {
          return other.rule == step.rule && other.factors == step.factors;
        });
    if (same == end) {
      total.push_back(std::move(step));
    } else {
      same->times += step.times;
    }
  }
}

}  // namespace

GraphBuilder::GraphBuilder() { groups_.emplace("", graph_.groups.add({})); }

void GraphBuilder::reserve(std::size_t nodes, std::size_t tensors) {
  graph_.nodes.reserve(nodes);
  graph_.tensors.reserve(tensors);
  latest_.reserve(tensors);
  name_uses_.reserve(nodes);
  schedule_.reserve(nodes, tensors);
}

GroupId GraphBuilder::group(const std::string& path) {
  if (const auto found = groups_.find(path); found != groups_.end()) return found->second;
  if (std::ranges::count(path, '.') >= most_module_depth) {
    fail(Fault::bad_file,
         say("Its modules nest deeper than the limit of {} levels.", most_module_depth));
  }
  const auto dot = path.rfind('.');
  const GroupId parent = dot == std::string::npos ? root_group : group(path.substr(0, dot));
  return groups_[path] = graph_.groups.add({printable(path), "", parent});
}

void GraphBuilder::set_type(GroupId group, std::string_view type) {
  graph_.groups[group].type = printable(type.substr(type.rfind('.') + 1));
}

TensorId GraphBuilder::add_stored(std::string_view name, TensorType type, Role role,
                                  GroupId owner) {
  check_rank(type);
  return graph_.tensors.add(
      {.name = printable(name), .type = std::move(type), .role = role, .owner = owner});
}

TensorId GraphBuilder::add_recorded(std::string_view name, TensorType type) {
  check_rank(type);
  return graph_.tensors.add({.name = printable(name), .type = std::move(type), .varies = true});
}

TensorId GraphBuilder::add_input(ModelInput input, bool is_tensor) {
  check_rank(input.type);
  input.name = printable(input.name);
  if (is_tensor) {
    input.tensor = graph_.tensors.add(
        {.name = input.name, .type = input.type, .role = Role::input, .varies = true});
  }
  return graph_.inputs.emplace_back(std::move(input)).tensor;
}

NodeId GraphBuilder::add_node(std::string_view name, std::string_view op, GroupId group,
                              std::vector<Attribute> attributes) {
  check_node_count(graph_.nodes.size() + 1);
  const NodeId id = graph_.nodes.add({});
  name_node(id, name, op, group, std::move(attributes));
  return id;
}

void GraphBuilder::name_node(NodeId id, std::string_view name, std::string_view op, GroupId group,
                             std::vector<Attribute> attributes) {
  std::string unique = printable(name);
  if (unique.empty()) {
    const std::string& path = graph_.groups[group].path;
    unique = printable(std::format("{}{}{}", path, path.empty() ? "" : "/", bare_operator(op)));
  }
  constexpr std::hash<std::string> hash;
  const std::size_t length = unique.size();
  for (const std::size_t wanted = hash(unique); !name_uses_.try_emplace(hash(unique), 0).second;)
    unique = std::format("{}#{}", unique.substr(0, length), ++name_uses_[wanted] + 1);
  for (Attribute& attribute : attributes)
    attribute = {printable(attribute.name), printable(attribute.text)};
  Node& node = graph_.nodes[id];
  node.name = std::move(unique);
  node.op = printable(op);
  node.group = group;
  node.attributes = std::move(attributes);
}

TensorId GraphBuilder::output(NodeId node, std::size_t slot, const TensorType& type,
                              std::string_view name) {
  check_rank(type);
  auto& outputs = graph_.nodes[node].outputs;
  if (slot >= outputs.size()) {
    std::string label =
        name.empty() ? std::format("{}:{}", graph_.nodes[node].name, slot) : printable(name);
    outputs.push_back(
        graph_.tensors.add({.name = std::move(label), .type = type, .producer = node}));
    latest_.resize(graph_.tensors.size());
  }
  const TensorId id = slot < outputs.size() ? outputs[slot] : outputs.back();
  latest_[id] = schedule_.expect(type.bytes());
  return id;
}

AllocationId GraphBuilder::latest(TensorId tensor) const {
  return latest_.holds(tensor) ? latest_[tensor] : AllocationId();
}

std::vector<AllocationId> GraphBuilder::allocations(std::span<const Operand> operands) const {
  std::vector<AllocationId> ids;
  ids.reserve(operands.size());
  for (const Operand& operand : operands) ids.push_back(allocation_of(operand));
  return ids;
}

void GraphBuilder::end(std::span<const Operand> outputs) {
  for (const Operand& output : outputs) {
    if (output.id) graph_.outputs.push_back(output.id);
  }
  if (std::ranges::any_of(graph_.nodes, [](const Node& node) { return node.calls != 1; }))
    graph_.live_bytes = schedule_.live_bytes(graph_.nodes.size(), allocations(outputs));
  schedule_ = {};
}

void GraphBuilder::connect(NodeId node, TensorId input) {
  // An edge back to an earlier node of a loop is left out, so that the graph has no cycle.
  if (!input || graph_.tensors[input].producer >= node) return;
  auto& inputs = graph_.nodes[node].inputs;
  if (std::ranges::find(inputs, input) == inputs.end()) inputs.push_back(input);
}

bool GraphBuilder::is_shape_arithmetic(std::span<const Operand> inputs,
                                       std::span<const TensorType> outputs) const {
  const auto holds_sizes = [&](const Operand& input) {
    if (!input.id) return could_hold_sizes(input.type);
    const Tensor& tensor = graph_.tensors[input.id];
    if (tensor.stored()) return tensor.role != Role::param && could_hold_sizes(input.type);
    return tensor.producer && graph_.nodes[tensor.producer].kind() == Kind::shape;
  };
  return !inputs.empty() && std::ranges::all_of(inputs, holds_sizes) &&
         std::ranges::all_of(outputs, could_hold_sizes);
}

void GraphBuilder::add_traffic(Node& node, const Operation& operation,
                               std::span<const Operand> inputs, std::span<const TensorType> outputs,
                               Count times) const {
  Count elements = 0;
  for (const TensorType& type : outputs) {
    elements += type.elements();
    node.bytes_written += type.bytes() * times;
  }
  node.elements_written += elements * times;
  for (const Operand& input : inputs) {
    const Tensor* tensor = input.id ? &graph_.tensors[input.id] : nullptr;
    if (tensor != nullptr && tensor->role == Role::constant && could_hold_sizes(input.type))
      continue;
    // A look-up reads only the rows that it returns.
    const PartialRead partial =
        operation.kind == Kind::embedding ? PartialRead{0, elements} : operation.partial;
    const bool in_part = &input - inputs.data() == partial.operand;
    node.bytes_read +=
        (in_part ? bytes_of_part(input.type, partial.elements) : input.type.bytes()) * times;
  }
}

void GraphBuilder::record(NodeId id, Operation operation, std::span<const Operand> inputs,
                          std::span<const TensorType> outputs, Count times) {
  Node& node = graph_.nodes[id];
  const bool first = node.calls == 0 && node.inputs.empty();
  const bool simple = operation.kind == Kind::elementwise || operation.kind == Kind::reduction ||
                      operation.kind == Kind::movement || operation.kind == Kind::view;
  if (simple && !graph_.unlinked && is_shape_arithmetic(inputs, outputs))
    operation = {.kind = Kind::shape};

  bool varies = false;
  if (first) node.inputs.reserve(inputs.size());
  for (const Operand& input : inputs) {
    if (!input.id) continue;
    varies = varies || graph_.tensors[input.id].varies;
    if (first && graph_.tensors[input.id].producer < id) {
      node.inputs.push_back(input.id);  // Add(x, x) keeps both edges.
    } else {
      connect(id, input.id);
    }
  }
  for (const TensorId output : node.outputs) {
    graph_.tensors[output].varies |= varies && operation.kind != Kind::shape;
  }
  if (writes_memory(operation.kind)) add_traffic(node, operation, inputs, outputs, times);
  node.calls += times;
  if (times != 0) {
    std::vector<AllocationId> made;
    for (const TensorId output : node.outputs | std::views::take(outputs.size()))
      made.push_back(latest(output));
    schedule_.call(id, operation, allocations(inputs), made, times.known());
  }

  // Once any call writes memory or lacks a rule, the node keeps that call's kind.
  if (first || operation.kind == Kind::unknown ||
      (!writes_memory(node.kind()) && writes_memory(operation.kind))) {
    node.operation.kind = operation.kind;
    node.operation.geometry = std::move(operation.geometry);
    node.operation.in_place = operation.in_place;
    node.operation.hints = operation.hints;
  }
  node.operation.copies = node.operation.copies || operation.copies;
  merge_steps(node.operation.steps, std::move(operation.steps), times);
}

void GraphBuilder::warn(Message message) {
  if (std::ranges::find(graph_.warnings, message) == graph_.warnings.end())
    graph_.warnings.push_back(std::move(message));
}

void note_one_run(Graph& graph, bool draws) {
  graph.warnings.push_back(
      draws ? say("Data-dependent shapes come from one run. The model uses random numbers, so they "
                  "hold only for that input and one seed.")
            : say("Shapes that depend on data come from one run, and hold for its input only."));
}

}  // namespace layerheat
