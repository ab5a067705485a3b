// The operators that hold graphs: regions, branches and loops. A loop's body is lowered once, and
// the program skips back to its start.
#include <algorithm>

#include "core/sources/pt2/lowering.h"

namespace layerheat::pt2 {
namespace {

using Type = Argument::Type;

const Json& argument_at(const Json& node, std::size_t index) {
  return node.at("inputs").at(index).at("arg");
}

const Json& graph_at(const Json& node, std::size_t index) {
  return argument_at(node, index).at("as_graph").at("graph");
}

std::int32_t nodes_in(const Json& graph) {
  std::int32_t count = 0;
  for (const Json& node : graph.at("nodes")) {
    const Form form = form_of(node);
    count += form == Form::assertion || form == Form::region || form == Form::vmap_nesting ? 0 : 1;
    for (const Json& input : node.at("inputs")) {
      if (form != Form::plain && input.at("arg").contains("as_graph"))
        count += nodes_in(input.at("arg").at("as_graph").at("graph"));
    }
  }
  return count;
}

Argument integer(std::int64_t value) { return {Type::integer, value}; }
Argument boolean(bool value) { return {Type::boolean, value ? 1 : 0}; }

/// Marks what depends on a loop's states as varying. A state may come to depend on the model's
/// inputs even if its first value does not.
void spread_varying(Graph& graph, NodeId first, std::set<TensorId> changing) {
  for (Node& node : graph.nodes | std::views::drop(first.value)) {
    if (node.kind() == Kind::shape ||
        std::ranges::none_of(node.inputs, [&](TensorId id) { return changing.contains(id); }))
      continue;
    for (const TensorId output : node.outputs) {
      graph.tensors[output].varies = true;
      changing.insert(output);
    }
  }
}

}  // namespace

struct Lowering::Loop {
  Scope body;
  std::vector<Argument> states;
  std::vector<Argument> stacks;  ///< The lists that collect one row from each iteration.
  Schedule::Mark start;
  NodeId first_node;
  std::size_t first_call = 0;
};

Argument Lowering::emit(std::string_view op, std::vector<Argument> arguments, Argument result) {
  if (result.type == Type::none) result = {Type::slot, new_slot({})};
  program_.calls.push_back(
      {.op = std::string(op), .arguments = std::move(arguments), .results = {result}});
  return result;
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

/// Lowers an autocast or no_grad block. Its arguments are its settings, its graph, and then its
/// operands.
void Lowering::lower_region(const Json& node, Scope& scope) {
  const bool autocast = node.at("target").get<std::string>().ends_with("autocast");
  const std::size_t graph_index = autocast ? 4 : 1;
  std::vector<Argument> operands;
  for (std::size_t index = graph_index + 1; index < node.at("inputs").size(); ++index)
    operands.push_back(read_argument(argument_at(node, index), scope));
  if (autocast)
    program_.calls.push_back({.op = std::string(autocast_call),
                              .arguments = {read_argument(argument_at(node, 2), scope),
                                            read_argument(argument_at(node, 1), scope)}});
  const auto results =
      lower_inner(graph_at(node, graph_index), flattened(operands),
                  {.group = group_of(node, scope), .times = scope.times, .in_loop = scope.in_loop});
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

/// Lowers torch.cond. Its arguments are a condition, two graphs, and their operands.
void Lowering::lower_branches(const Json& node, Scope& scope) {
  const Argument condition = read_argument(argument_at(node, 0), scope);
  const auto operands = flattened({read_argument(argument_at(node, 3), scope)});
  const GroupId group = group_of(node, scope);
  std::vector<Argument> read{condition};
  const Count known = condition.type == Type::slot ? slot_of(condition).number : condition.integer;
  std::vector<std::size_t> moves;
  for (const std::size_t side : {std::size_t{1}, std::size_t{2}}) {
    const Json& graph = graph_at(node, side);
    if (known == (side == 1 ? 0 : 1)) continue;
    const std::int32_t size = nodes_in(graph);
    const auto seen = observed_.lower_bound(NodeId(serial_));
    if (!observed_.empty() && size > 0 &&
        (seen == observed_.end() || seen->first.value >= serial_ + size)) {
      serial_ += size;
      continue;
    }
    const std::size_t skip = program_.calls.size();
    emit(skip_call, {condition, boolean(side == 1), integer(0)});
    const auto results = lower_inner(graph, operands,
                                     {.group = group,
                                      .times = known.known() ? scope.times : Count::unknown(),
                                      .in_loop = scope.in_loop});
    read.append_range(results);
    moves.push_back(program_.calls.size());
    emit(move_call, results);
    program_.calls[skip].arguments[2].integer = static_cast<std::int64_t>(moves.back() - skip);
  }
  Results results;
  const NodeId id = add_control_node(node, scope, read, results);
  for (const std::size_t move : moves) {
    program_.calls[move].results = results.slots;
    program_.calls[move].node = id;
  }
}

NodeId Lowering::add_control_node(const Json& node, Scope& scope, const std::vector<Argument>& read,
                                  Results& results) {
  const std::string target = node.at("target");
  const NodeId id = builder_.add_node("", "higher_order::" + target.substr(target.rfind('.') + 1),
                                      group_of(node, scope));
  Levels levels;
  for (const Argument& argument : read) levels.insert_range(slot_of(argument).levels);
  results = add_results(node, id, scope, levels);
  results.slots = flattened(results.slots);
  // Under vmap the cost is unknown: both branches may run, and a state may gain an axis between
  // iterations.
  builder_.record(id, {.kind = open_levels_.empty() ? Kind::control : Kind::unknown},
                  operands_of(read), results.mapped, results.calls);
  return id;
}

Lowering::Loop Lowering::begin_loop(const Json& node, const std::vector<Argument>& first_states,
                                    Count trips, const Scope& scope) {
  Loop loop{.body = {.group = group_of(node, scope), .times = scope.times * trips, .in_loop = true},
            .start = builder_.schedule().now(),
            .first_node = NodeId(builder_.graph().nodes.size())};
  for (const Argument& first : first_states) {
    Slot state = slot_of(first);
    state.number = Count::unknown();
    if (Operand& operand = state.operand; operand.id && trips != 1)
      operand.allocation = builder_.carry(operand);
    loop.states.push_back(emit(move_call, {first}, {Type::slot, new_slot(std::move(state))}));
  }
  return loop;
}

/// `results` are the new states and then the rows. `exit` is the call that leaves the loop.
void Lowering::end_loop(const Json& node, Scope& scope, const Loop& loop, std::size_t exit,
                        const std::vector<Argument>& results) {
  const std::size_t states = loop.states.size();
  if (results.size() != states + loop.stacks.size())
    throw Json::type_error::create(302, "a loop's results do not fit its states", &node);
  for (const auto [stack, row] : std::views::zip(loop.stacks, results | std::views::drop(states)))
    emit(append_call, {stack, row}, stack);
  program_.calls.push_back({.op = std::string(move_call),
                            .arguments = {std::from_range, results | std::views::take(states)},
                            .results = loop.states});
  const auto last = static_cast<std::int64_t>(program_.calls.size());
  emit(skip_call, {boolean(true), boolean(false),
                   integer(static_cast<std::int64_t>(loop.first_call) - last - 1)});
  program_.calls[exit].arguments[2].integer = last - static_cast<std::int64_t>(exit);

  std::set<TensorId> changing;
  for (const auto [state, result] : std::views::zip(loop.states, results)) {
    const TensorId next = slot_of(result).operand.id;
    if (next && builder_.graph().tensors[next].varies) changing.insert(slot_of(state).operand.id);
  }
  spread_varying(builder_.graph(), loop.first_node, std::move(changing));

  builder_.schedule().end_pass(loop.start);
  Results own;
  const NodeId id = add_control_node(node, scope, results, own);
  std::vector<Argument> ends = loop.states;
  for (const Argument& stack : loop.stacks) {
    ends.push_back(emit("aten::stack", {stack}));
    program_.calls.back().names = {"tensors"};
  }
  program_.calls.push_back(
      {.op = std::string(move_call), .arguments = ends, .results = own.slots, .node = id});
  for (std::size_t index = 0; index < std::min(own.slots.size(), results.size()); ++index) {
    if (own.slots[index].type != Type::slot) continue;
    Operand& output = slots_[static_cast<std::size_t>(own.slots[index].integer)].operand;
    output.allocation = index < states ? builder_.allocation_of(slot_of(results[index]).operand)
                                       : builder_.schedule().stack(loop.start, output.type.bytes());
  }
}

/// Lowers scan and map. scan's arguments are a graph, states, the tensors to iterate over, and
/// other operands. map has no states.
void Lowering::lower_rows(const Json& node, Scope& scope) {
  const bool has_states = node.at("target").get<std::string>().ends_with("scan");
  const auto list = [&](std::size_t index) {
    return flattened({read_argument(argument_at(node, index - (has_states ? 0 : 1)), scope)});
  };
  const std::vector<Argument> wholes = list(2);
  const std::vector<Argument> others = list(3);
  const Json& body = graph_at(node, 0);
  Loop loop = begin_loop(node, has_states ? list(1) : std::vector<Argument>(),
                         slot_of(wholes.at(0)).type.size(0), scope);
  for (std::size_t index = loop.states.size(); index < body.at("outputs").size(); ++index)
    loop.stacks.push_back(emit(move_call, {Argument{}}));
  const auto emit_operator = [&](const char* op, std::vector<Argument> arguments, Argument result) {
    result = emit(op, std::move(arguments), result);
    program_.calls.back().overload = "int";
    program_.calls.back().names = {"self", "dim", "index"};
    program_.calls.back().names.resize(program_.calls.back().arguments.size());
    return result;
  };
  const Argument trips = emit_operator("aten::sym_size", {wholes[0], integer(0)}, {});
  const Argument trip = emit(move_call, {integer(0)});

  loop.first_call = program_.calls.size();
  emit(skip_call, {emit("_operator.lt", {trip, trips}), boolean(true), integer(0)});
  const std::size_t exit = program_.calls.size() - 1;
  std::vector<Argument> operands = loop.states;
  for (const Argument& whole : wholes) {
    Slot row = slot_of(whole);
    row.meta = nullptr;
    for (TensorType* type : {&row.type, &row.operand.type}) {
      if (type->rank() > 0)
        type->shape->erase(type->shape->end() - std::max(slot_of(whole).type.rank(), 1));
    }
    operands.push_back(emit_operator("aten::select", {whole, integer(0), trip},
                                     {Type::slot, new_slot(std::move(row))}));
  }
  operands.append_range(others);
  emit("_operator.add", {trip, integer(1)}, trip);
  end_loop(node, scope, loop, exit, lower_inner(body, operands, loop.body));
}

/// Lowers while_loop. Its arguments are the condition's graph, the body's graph, states, and other
/// operands.
void Lowering::lower_while(const Json& node, Scope& scope) {
  Loop loop = begin_loop(node, flattened({read_argument(argument_at(node, 2), scope)}),
                         Count::unknown(), scope);
  std::vector<Argument> operands = loop.states;
  operands.append_range(flattened({read_argument(argument_at(node, 3), scope)}));
  loop.first_call = program_.calls.size();
  emit(skip_call,
       {lower_inner(graph_at(node, 0), operands, loop.body).at(0), boolean(true), integer(0)});
  const std::size_t exit = program_.calls.size() - 1;
  end_loop(node, scope, loop, exit, lower_inner(graph_at(node, 1), operands, loop.body));
}

}  // namespace layerheat::pt2
