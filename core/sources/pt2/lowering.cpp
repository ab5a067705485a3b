#include "core/sources/pt2/lowering.h"

#include "core/base/name_table.h"
#include "core/sources/aten/operators.h"

namespace layerheat::pt2 {
namespace {

using Type = Argument::Type;

/// Whether the code explicitly asked for the CPU. The export also names the CPU for
/// `x.to(y.device)`, so this looks at the recorded method and line of code.
bool asks_for_cpu(const Json& node) {
  if (!node.contains("metadata")) return false;
  const std::string line = replace_all(node.at("metadata").value("stack_trace", ""), "'", "\"");
  return node.at("metadata").value("torch_fn", "").ends_with(".cpu") ||
         line.contains(R"(to("cpu")");
}

/// Python's own arithmetic, which an export applies to sizes only.
bool computes_size(const std::string& target) {
  return target.starts_with("_operator.") || target.starts_with("math.") ||
         target.starts_with("builtins.") || target.contains("sym_");
}

/// Whether a reshape can be a view: no new axis may span a gap in the input's memory.
bool can_view(const Shape& sizes, const Shape& strides, const Shape& wanted) {
  std::set<std::int64_t> borders;
  for (Count elements = 1; const std::int64_t size : wanted | std::views::reverse)
    borders.insert((elements *= size).value());
  Count elements = 1;
  Count next_stride = 0;
  for (const auto [size, stride] : std::views::zip(sizes, strides) | std::views::reverse) {
    if (size == 1) continue;
    if (elements != 1 && stride != next_stride && !borders.contains(elements.value())) return false;
    elements *= size;
    next_stride = Count(stride) * size;
  }
  return true;
}

}  // namespace

Form form_of(const Json& node) {
  const auto& target = node.at("target").get_ref<const std::string&>();
  if (target.contains("aten._assert") || target.contains("aten.sym_constrain_range") ||
      target.ends_with("lazy_load_decompositions"))
    return Form::assertion;
  if (target.ends_with("higher_order.cond")) return Form::branches;
  if (target.ends_with("higher_order.scan") || target.ends_with("higher_order.map_impl"))
    return Form::rows;
  if (target.ends_with("higher_order.while_loop")) return Form::while_loop;
  if (target.starts_with(vmap_prefix) && target.contains("_vmap_")) return Form::vmap_nesting;
  return target.contains("higher_order.wrap_with_") ? Form::region : Form::plain;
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

std::int64_t Lowering::new_slot(Slot slot) {
  slots_.push_back(std::move(slot));
  return program_.slot_count++;
}

const Lowering::Slot& Lowering::slot_of(const Argument& argument) const {
  static const Slot none;
  return argument.type == Type::slot ? slots_[static_cast<std::size_t>(argument.integer)] : none;
}

std::int64_t Lowering::define(const std::string& name, TensorId tensor, const Json& meta) {
  const TensorType& type = builder_.graph().tensors[tensor].type;
  return top_.slots[name] = new_slot({.operand = {tensor, type}, .type = type, .meta = &meta});
}

void Lowering::define_number(const std::string& name, std::int64_t number) {
  top_.slots[name] = new_slot({.number = number});
  program_.calls.push_back({.op = std::string(move_call),
                            .arguments = {{Type::integer, number}},
                            .results = {{Type::slot, top_.slots[name]}}});
}

Model Lowering::finish(const Json& graph) && {
  top_.graph = &graph;
  Graph& result = builder_.graph();
  builder_.end(operands_of(lower_graph(top_)));
  // An export that was made on a GPU says where each tensor was.
  program_.host_tensors = made_on_gpu_ ? std::move(on_cpu_) : aten::host_tensors(result, moves_);
  result.needs_a_run = observed_.empty() && program_.obstacle.empty() &&
                       std::ranges::any_of(result.nodes, [](const Node& node) {
                         return !node.calls.known() || !node.elements_written.known();
                       });
  if (!observed_.empty()) note_one_run(result, has_random_);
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
    const TensorId id = slots_[static_cast<std::size_t>(slot->second)].operand.id;
    made_on_gpu_ = made_on_gpu_ || device == "cuda";
    if (id && device == "cpu") on_cpu_.insert(id);
  }
}

void Lowering::lower_node(const Json& node, Scope& scope) {
  switch (form_of(node)) {
    case Form::assertion: break;
    case Form::region: lower_region(node, scope); break;
    case Form::branches: lower_branches(node, scope); break;
    case Form::rows: lower_rows(node, scope); break;
    case Form::while_loop: lower_while(node, scope); break;
    case Form::vmap_nesting: lower_vmap_nesting(node, scope); break;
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
    program_.obstacle = say("It has an argument of the kind '{}'.", printable(kind.what()));
    return {};
  }
}

GroupId Lowering::group_of(const Json& node, const Scope& scope,
                           std::span<const Operand> operands) {
  GroupId group = scope.group;
  const std::vector<ModuleFrame> frames = module_stack(node);
  for (const ModuleFrame& frame : frames)
    builder_.set_type(group = builder_.group(frame.path), frame.type);
  // A loop's body records no modules, so a node takes the module of its weight.
  for (const Operand& operand : operands) {
    const Tensor& tensor = builder_.graph().tensors[operand.id];
    if (frames.empty() && scope.in_loop && tensor.role == Role::param) return tensor.owner;
  }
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
    const Slot& slot = slot_of(item);
    if (slot.operand.id) {
      description.tensors.push_back(slot.type);
      operands.push_back(slot.operand);
    } else {
      description.integers.push_back(slot.number.value());
    }
  }
}

std::vector<Operand> Lowering::operands_of(const std::vector<Argument>& arguments) const {
  aten::Argument ignored;
  std::vector<Operand> operands;
  describe({.type = Type::list, .items = arguments}, ignored, operands);
  return operands;
}

Lowering::Results Lowering::add_results(const Json& node, NodeId id, Scope& scope,
                                        const Levels& levels) {
  if (node.contains("metadata")) {
    const std::string stack = node.at("metadata").value("stack_trace", "");
    builder_.graph().nodes[id].source = stack.substr(0, stack.find('\n'));
  }
  const auto seen = observed_.find(NodeId(serial_++));
  Results results{.calls = scope.times};
  if (!observed_.empty()) results.calls = seen != observed_.end() ? seen->second.calls : 0;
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
    const std::size_t place = results.types.size();
    if (!type.elements().known() && seen != observed_.end() && place < seen->second.outputs.size())
      type = seen->second.outputs[place];
    TensorType mapped = type;
    for (const auto& [level, size] : levels | std::views::reverse) {
      if (mapped.shape) mapped.shape->insert(mapped.shape->begin(), size.value());
    }
    const TensorId tensor = builder_.output(id, place, mapped, name);
    results.types.push_back(type);
    results.mapped.push_back(mapped);
    return scope.slots[name] = new_slot({{tensor, mapped}, type, levels, &tensors.at(name)});
  };
  for (const Json& output : node.at("outputs")) results.slots.push_back(argument_of(output, add));
  return results;
}

void Lowering::lower_operator(const Json& node, Scope& scope) {
  const std::string target = node.at("target");
  const auto parts = split(target, '.');
  const bool is_op = target.starts_with("torch.ops.") && parts.size() >= 4;
  Call call{.op = is_op ? parts[2] + "::" + parts[3] : target,
            .overload = is_op && parts.size() > 4 && parts[4] != "default" ? parts[4] : ""};
  const bool maps = target.starts_with(vmap_prefix) && target.ends_with("_batch_dim");
  aten::Call described{.op = maps ? "aten::" + parts.back() : call.op};
  std::vector<Operand> operands;
  for (const Json& input : node.at("inputs")) {
    call.names.push_back(input.at("name"));
    call.arguments.push_back(read_argument(input.at("arg"), scope));
    describe(call.arguments.back(),
             described.arguments.emplace_back(aten::Argument{.name = call.names.back()}), operands);
    const Slot& slot = slot_of(call.arguments.back());
    if (call.names.back() == "weight" && call.op.contains("conv") && slot.meta != nullptr &&
        slot.meta->contains("strides"))
      described.channels_last =
          aten::has_channels_last(slot.type, sizes_of(slot.meta->at("strides"), symbols_));
  }
  call.node =
      builder_.add_node("", described.op, group_of(node, scope, operands), described.attributes());
  const Levels levels = levels_of(call, described);
  const Results results = add_results(node, call.node, scope, levels);
  call.results = results.slots;
  described.outputs = results.types;
  has_random_ = has_random_ || aten::is_random(described);
  if (one_of(call.op, "aten::to aten::_to_copy") &&
      std::ranges::contains(call.arguments, Type::device, &Argument::type)) {
    moves_[call.node] = asks_for_cpu(node) ? aten::Move::to_host : aten::Move::to_model;
  }
  const Count before = described.in().span(0);
  const Count after = described.out().span(0);
  if (one_of(call.op, "aten::view aten::reshape aten::unflatten") && call.overload != "dtype" &&
      before.known() && after.known() && before != after) {
    fail(Fault::usage,
         say("The node '{}' cannot take {}: it expects {} elements.",
             builder_.graph().nodes[call.node].name, described.in().text(), after.value()),
         say("Check the input sizes."));
  }
  described.aliases = one_of(call.op, "aten::to aten::type_as") &&
                      described.in().dtype == described.out().dtype &&
                      described.integer("copy") == 0;
  if (one_of(call.op, "aten::reshape aten::reshape_as aten::flatten aten::ravel") &&
      before.value() > 0 && before == after) {
    const Json* meta = slot_of(call.arguments.at(0)).meta;
    described.copies = meta != nullptr && meta->contains("strides") &&
                       !can_view(*described.in().shape, sizes_of(meta->at("strides"), symbols_),
                                 *described.out().shape);
  }
  Operation operation =
      !is_op && computes_size(target) ? Operation{.kind = Kind::shape} : aten::translate(described);
  map_over(levels, call, operation);
  builder_.record(call.node, std::move(operation), operands, results.mapped, results.calls);
  program_.calls.push_back(std::move(call));
}

}  // namespace layerheat::pt2
