#include "core/pt2/lowering.h"

#include "core/aten/operators.h"
#include "core/base/name_table.h"

namespace layerheat::pt2 {
namespace {

using Type = Argument::Type;
enum class Form : std::uint8_t { assertion, region, branches, plain };

Form form_of(const Json& node) {
  const auto& target = node.at("target").get_ref<const std::string&>();
  if (target.contains("aten._assert") || target.contains("aten.sym_constrain_range"))
    return Form::assertion;
  if (target.ends_with("higher_order.cond")) return Form::branches;
  return target.contains("higher_order.wrap_with_") ? Form::region : Form::plain;
}

const Json& argument_at(const Json& node, std::size_t index) {
  return node.at("inputs").at(index).at("arg");
}

std::int32_t nodes_in(const Json& graph) {
  std::int32_t count = 0;
  for (const Json& node : graph.at("nodes")) {
    const Form form = form_of(node);
    count += form == Form::plain || form == Form::branches ? 1 : 0;
    for (const Json& input : node.at("inputs")) {
      if (form != Form::plain && input.at("arg").contains("as_graph"))
        count += nodes_in(input.at("arg").at("as_graph").at("graph"));
    }
  }
  return count;
}

/// The export names the CPU for `x.to(y.device)` too, but it notes the method and the line of code.
bool asks_for_cpu(const Json& node) {
  if (!node.contains("metadata")) return false;
  const std::string line = replace_all(node.at("metadata").value("stack_trace", ""), "'", "\"");
  return node.at("metadata").value("torch_fn", "").ends_with(".cpu") ||
         line.contains(R"(to("cpu")");
}

std::vector<Argument> flattened(const std::vector<Argument>& arguments) {
  std::vector<Argument> flat;
  for (const Argument& argument : arguments) {
    std::ranges::move(argument.type == Type::list || argument.type == Type::dictionary
                          ? flattened(argument.items)
                          : std::vector{argument},
                      std::back_inserter(flat));
  }
  return flat;
}

}  // namespace

std::int64_t Lowering::new_slot(Slot slot) {
  slots_.push_back(slot);
  return program_.slot_count++;
}

std::int64_t Lowering::define(const std::string& name, TensorId tensor) {
  return top_.slots[name] = new_slot({tensor});
}

void Lowering::define_number(const std::string& name, std::int64_t number) {
  top_.slots[name] = new_slot({.number = number});
  program_.calls.push_back({.op = std::string(move_call),
                            .arguments = {{Type::integer, number}},
                            .results = {{Type::slot, top_.slots[name]}}});
}

/// Quantizing an exported program turns its weights into buffers of integers.
void Lowering::promote_quantized_weights() {
  Graph& graph = builder_.graph();
  for (const Node& node : graph.nodes) {
    if (!node.op.contains("dequantize") || node.inputs.empty()) continue;
    Tensor& source = graph.tensors[node.inputs[0]];
    if (source.stored() && source.type.rank() > 0) source.role = Role::param;
  }
}

Imported Lowering::finish(const Json& graph) && {
  top_.graph = &graph;
  Graph& result = builder_.graph();
  for (const Argument& output : lower_graph(top_)) {
    const TensorId id = output.type == Type::slot
                            ? slots_[static_cast<std::size_t>(output.integer)].tensor
                            : TensorId();
    if (id) result.outputs.push_back(id);
  }
  promote_quantized_weights();
  // An export that was made on a GPU says where each tensor was.
  program_.host_tensors = made_on_gpu_ ? std::move(on_cpu_) : aten::host_tensors(result, moves_);
  result.learnable = sightings_.empty() && program_.obstacle.empty() &&
                     std::ranges::any_of(result.nodes, [](const Node& node) {
                       return !node.calls.known() || !node.elements_written.known();
                     });
  if (!sightings_.empty())
    builder_.warn("Shapes that depend on data come from one run, and hold for its input only.");
  return {std::move(result), std::move(program_)};
}

std::vector<Argument> Lowering::lower_graph(Scope& scope) {
  for (const Json& node : scope.graph->at("nodes")) lower_node(node, scope);
  note_devices(scope);
  std::vector<Argument> outputs;
  for (const Json& output : scope.graph->at("outputs"))
    outputs.push_back(read_argument(output, scope));
  return flattened(outputs);
}

void Lowering::note_devices(const Scope& scope) {
  for (const auto& [name, tensor] : scope.graph->at("tensor_values").items()) {
    const auto slot = scope.slots.find(name);
    if (slot == scope.slots.end() || !tensor.contains("device")) continue;
    const Json& device = tensor.at("device").at("type");
    const TensorId id = slots_[static_cast<std::size_t>(slot->second)].tensor;
    made_on_gpu_ = made_on_gpu_ || device == "cuda";
    if (id && device == "cpu") on_cpu_.insert(id);
  }
}

void Lowering::lower_node(const Json& node, Scope& scope) {
  switch (form_of(node)) {
    case Form::assertion: break;
    case Form::region: lower_region(node, scope); break;
    case Form::branches: lower_branches(node, scope); break;
    case Form::plain: lower_operator(node, scope); break;
  }
}

Argument Lowering::read_argument(const Json& argument, Scope& scope) {
  try {
    return argument_of(argument, [&](const std::string& name) {
      if (!scope.slots.contains(name)) scope.slots[name] = new_slot({});
      return scope.slots[name];
    });
  } catch (const std::invalid_argument& kind) {
    program_.obstacle = std::format("It has an argument of the kind '{}'.", printable(kind.what()));
    return {};
  }
}

GroupId Lowering::group_of(const Json& node, const Scope& scope) {
  GroupId group = scope.group;
  for (const ModuleFrame& frame : module_stack(node))
    builder_.set_type(group = builder_.group(frame.path), frame.type);
  return group;
}

void Lowering::describe(const Argument& argument, aten::Argument& description,
                        std::vector<Operand>& operands) const {
  for (const Argument& item : flattened({argument})) {
    if (item.type == Type::integer || item.type == Type::boolean)
      description.integers.push_back(item.integer);
    if (item.type == Type::boolean) description.text = item.integer != 0 ? "true" : "false";
    if (item.type == Type::real) description.text = std::format("{}", item.real);
    if (item.type == Type::complex)
      description.text = std::format("{}{:+}j", item.items.at(0).real, item.items.at(1).real);
    if (item.type == Type::text) description.text = item.text;
    if (item.type == Type::dtype) description.text = name_of(static_cast<DType>(item.integer));
    if (item.type != Type::slot) continue;
    const Slot& slot = slots_[static_cast<std::size_t>(item.integer)];
    if (slot.tensor) {
      description.tensors.push_back(builder_.graph().tensors[slot.tensor].type);
      operands.push_back({slot.tensor, description.tensors.back()});
    } else {
      description.integers.push_back(slot.number.value());
    }
  }
}

std::vector<Argument> Lowering::add_results(const Json& node, NodeId id, Scope& scope,
                                            std::vector<TensorType>& types) {
  const auto seen = sightings_.find(NodeId(serial_++));
  const Json& tensors = scope.graph->at("tensor_values");
  const auto number_of = [&](const std::string& name) -> Count {
    for (const char* table : {"sym_int_values", "sym_bool_values"}) {
      if (scope.graph->at(table).contains(name))
        return size_of(scope.graph->at(table).at(name), symbols_);
    }
    return Count::unknown();
  };
  const auto add = [&](const std::string& name) {
    if (!tensors.contains(name)) return scope.slots[name] = new_slot({.number = number_of(name)});
    TensorType type = type_of(tensors.at(name), symbols_);
    if (!type.complete() && seen != sightings_.end() && types.size() < seen->second.size())
      type = seen->second[types.size()];
    const TensorId tensor = builder_.output(id, types.size(), type, name);
    types.push_back(std::move(type));
    return scope.slots[name] = new_slot({tensor});
  };
  std::vector<Argument> results;
  for (const Json& output : node.at("outputs")) results.push_back(argument_of(output, add));
  return results;
}

void Lowering::lower_operator(const Json& node, Scope& scope) {
  const std::string target = node.at("target");
  const auto parts = split(target, '.');
  const bool is_op = target.starts_with("torch.ops.") && parts.size() >= 4;
  Call call{.op = is_op ? parts[2] + "::" + parts[3] : target,
            .overload = is_op && parts.size() > 4 && parts[4] != "default" ? parts[4] : ""};
  aten::Call described{.op = call.op};
  std::vector<Operand> operands;
  for (const Json& input : node.at("inputs")) {
    call.names.push_back(input.at("name"));
    call.arguments.push_back(read_argument(input.at("arg"), scope));
    describe(call.arguments.back(),
             described.arguments.emplace_back(aten::Argument{.name = call.names.back()}), operands);
  }
  call.node = builder_.add_node("", call.op, group_of(node, scope), described.attributes());
  call.results = add_results(node, call.node, scope, described.outputs);
  if (one_of(call.op, "aten::to aten::_to_copy") &&
      std::ranges::contains(call.arguments, Type::device, &Argument::type)) {
    moves_[call.node] = asks_for_cpu(node) ? aten::Move::to_host : aten::Move::to_model;
  }
  const Count before = described.in().elements();
  const Count after = described.out().elements();
  if (one_of(call.op, "aten::view aten::reshape aten::unflatten") && call.overload != "dtype" &&
      before.known() && after.known() && before != after) {
    fail(Fault::usage,
         "The node '{}' cannot take {}: it expects {} elements. Check the input sizes.",
         builder_.graph().nodes[call.node].name, described.in().text(), after.value());
  }
  described.aliases = one_of(call.op, "aten::to aten::type_as") &&
                      described.in().dtype == described.out().dtype &&
                      described.integer("copy") == 0;
  builder_.record(call.node, is_op ? aten::translate(described) : Operation{.kind = Kind::shape},
                  operands, described.outputs, scope.times);
  program_.calls.push_back(std::move(call));
}

std::vector<Argument> Lowering::lower_inner(const Json& graph,
                                            const std::vector<Argument>& operands, Scope scope) {
  scope.graph = &graph;
  scope.slots.clear();
  std::size_t next = 0;
  for (const Json& input : graph.at("inputs")) {
    const Argument operand = next < operands.size() ? operands[next] : Argument{};
    ++next;
    argument_of(input, [&](const std::string& name) {
      if (operand.type == Type::slot) return scope.slots[name] = operand.integer;
      program_.calls.push_back({.op = std::string(move_call),
                                .arguments = {operand},
                                .results = {{Type::slot, new_slot({})}}});
      return scope.slots[name] = program_.slot_count - 1;
    });
  }
  return lower_graph(scope);
}

/// An autocast or no_grad block: its settings, its graph, and then its operands.
void Lowering::lower_region(const Json& node, Scope& scope) {
  const bool autocast = node.at("target").get<std::string>().ends_with("autocast");
  const std::size_t graph_at = autocast ? 4 : 1;
  std::vector<Argument> operands;
  for (std::size_t index = graph_at + 1; index < node.at("inputs").size(); ++index)
    operands.push_back(read_argument(argument_at(node, index), scope));
  if (autocast)
    program_.calls.push_back({.op = std::string(autocast_call),
                              .arguments = {read_argument(argument_at(node, 2), scope),
                                            read_argument(argument_at(node, 1), scope)}});
  const auto results =
      lower_inner(argument_at(node, graph_at).at("as_graph").at("graph"), flattened(operands),
                  {.group = group_of(node, scope), .times = scope.times});
  if (autocast) program_.calls.push_back({.op = std::string(end_autocast_call)});
  std::size_t next = 0;
  for (const Json& output : node.at("outputs")) {
    if (output.contains("as_none")) ++next;
    argument_of(output, [&](const std::string& name) {
      const bool known = next < results.size() && results[next].type == Type::slot;
      ++next;
      return scope.slots[name] = known ? results[next - 1].integer : new_slot({});
    });
  }
}

/// torch.cond: a condition, two graphs, and their operands.
void Lowering::lower_branches(const Json& node, Scope& scope) {
  const Argument condition = read_argument(argument_at(node, 0), scope);
  const auto operands = flattened({read_argument(argument_at(node, 3), scope)});
  const GroupId group = group_of(node, scope);
  std::vector<Argument> read{condition};
  const Count known = condition.type == Type::slot
                          ? slots_[static_cast<std::size_t>(condition.integer)].number
                          : condition.integer;
  std::vector<std::size_t> moves;
  for (const std::size_t side : {std::size_t{1}, std::size_t{2}}) {
    const Json& graph = argument_at(node, side).at("as_graph").at("graph");
    if (known == (side == 1 ? 0 : 1)) continue;
    const std::int32_t size = nodes_in(graph);
    const auto seen = sightings_.lower_bound(NodeId(serial_));
    if (!sightings_.empty() && size > 0 &&
        (seen == sightings_.end() || seen->first.value >= serial_ + size)) {
      serial_ += size;
      continue;
    }
    const std::size_t skip = program_.calls.size();
    program_.calls.push_back(
        {.op = std::string(skip_call),
         .arguments = {condition, {Type::boolean, side == 1 ? 1 : 0}, {Type::integer}}});
    const auto results = lower_inner(
        graph, operands,
        {.group = group,
         .times = sightings_.empty() && !known.known() ? Count::unknown() : scope.times});
    read.insert(read.end(), results.begin(), results.end());
    moves.push_back(program_.calls.size());
    program_.calls.push_back({.op = std::string(move_call), .arguments = results});
    program_.calls[skip].arguments[2].integer = static_cast<std::int64_t>(moves.back() - skip);
  }
  aten::Argument ignored;
  std::vector<Operand> inputs;
  describe({.type = Type::list, .items = read}, ignored, inputs);
  const NodeId id = builder_.add_node("", "higher_order::cond", group);
  std::vector<TensorType> types;
  const auto results = flattened(add_results(node, id, scope, types));
  builder_.record(id, {.kind = Kind::control}, inputs, types, scope.times);
  for (const std::size_t move : moves) {
    program_.calls[move].results = results;
    program_.calls[move].node = id;
  }
}

}  // namespace layerheat::pt2
