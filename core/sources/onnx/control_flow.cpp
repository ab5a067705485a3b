// Branches and loops: only the branch taken is counted, and a body as often as it runs.
#include <algorithm>

#include "core/base/advice.h"
#include "core/base/text.h"
#include "core/sources/onnx/walker.h"

namespace layerheat::onnx_import {
namespace {

using Values = std::vector<Value>;

// Beyond these limits, one pass with an unknown counter covers a loop's remaining iterations.
constexpr std::int64_t most_unrolled_trips = 4096;
constexpr std::int64_t most_visits = 1'000'000;

[[noreturn]] void malformed(const Call& call) {
  fail(Fault::bad_file,
       say("The file is damaged: the subgraph of a {} node is missing, or has the wrong inputs or "
           "outputs.",
           call.op),
       say("Export the model again."));
}

const onnx::GraphProto& subgraph(const Call& call, std::string_view name, std::size_t inputs,
                                 std::size_t outputs) {
  const auto* attribute = call.attribute(name);
  if (attribute == nullptr || !attribute->has_g() ||
      std::cmp_not_equal(attribute->g().input_size(), inputs) ||
      std::cmp_less(attribute->g().output_size(), outputs)) {
    malformed(call);
  }
  return attribute->g();
}

/// Merges two possible values, keeping only what is true of both.
Value either(Value a, const Value& b) {
  a.type = common_type(a.type, b.type);
  if (!a.elements || !b.elements || *a.elements != *b.elements || !a.type.complete())
    a.elements = nullptr;
  if (a.items != b.items) a.items = nullptr;
  if (a.form != b.form) a.form = a.form == Value::Form::nothing ? b.form : a.form;
  return a;
}

Value stacked(TensorType item, Count count, std::int64_t axis) {
  if (item.shape && axis >= -item.rank() - 1 && axis <= item.rank()) {
    item.shape->insert(
        item.shape->begin() + static_cast<std::ptrdiff_t>(axis_in(axis, item.rank() + 1)),
        count.value());
  } else {
    item.shape.reset();
  }
  return {.type = std::move(item)};
}

}  // namespace

std::optional<bool> Walker::seen_entering(const onnx::NodeProto& node,
                                          const onnx::GraphProto& body) const {
  if (observed_.empty() || observed_[index_of(node.name())].empty()) return std::nullopt;
  const std::size_t end = observed_[index_of(node.name())].front().order;
  return std::ranges::any_of(body.node(), [&](const onnx::NodeProto& inner) {
    const auto& seen = observed_[index_of(inner.name())];
    return !seen.empty() && seen.front().order < end;
  });
}

Values Walker::branch(Call& call, Count times) {
  const auto& then_branch = subgraph(call, "then_branch", 0, call.outputs.size());
  const auto& else_branch = subgraph(call, "else_branch", 0, call.outputs.size());
  std::optional<bool> taken;
  if (const auto condition = call.input(0).number()) {
    taken = *condition != 0;
  } else if (const auto then_seen = seen_entering(*call.node, then_branch)) {
    // A branch that has only constants leaves no record in the run.
    const bool silent = std::ranges::all_of(
        then_branch.node(), [](const auto& node) { return node.op_type() == "Constant"; });
    taken = *then_seen || (silent && seen_entering(*call.node, else_branch) == false);
  }
  if (taken) {
    Values results = run(*taken ? then_branch : else_branch, {}, times);
    std::copy_n(results.begin(), call.outputs.size(), call.outputs.begin());
    return results;
  }
  std::vector<std::string> scalars;
  for (const ModelInput& input : builder_.graph().inputs) {
    if (input.value.empty() && input.type.elements() == 1 && !is_float(input.type.dtype))
      scalars.push_back(input.name);
  }
  if (!scalars.empty())
    builder_.warn(say("Which branch runs is not known.")
                      .with(advice::give_deciding_value(join(scalars, " or "), scalars[0])));
  Values results = run(then_branch, {}, times * Count::unknown());
  const Values others = run(else_branch, {}, times * Count::unknown());
  for (std::size_t slot = 0; slot < call.outputs.size(); ++slot)
    call.outputs[slot] = either(results[slot], others[slot]);
  results.insert(results.end(), others.begin(), others.end());
  return results;
}

Values Walker::repeat(const onnx::GraphProto& body, Values arguments, std::size_t first_state,
                      std::size_t states, std::size_t first_result, Count times, Count trips) {
  // Each round can only lose information, so this loop ends.
  for (bool settled = false; !settled;) {
    const Values results = run(body, arguments, 0);
    settled = true;
    for (std::size_t state = 0; state < states; ++state) {
      Value& before = arguments[first_state + state];
      const Value after = either(before, results[first_result + state]);
      settled = settled && after.type == before.type && after.elements == before.elements &&
                after.items == before.items;
      before = after;
    }
  }
  const Schedule::Mark start = builder_.schedule().now();
  Values carried = arguments;
  for (Value& state :
       std::span(carried).subspan(first_state, times != 0 && trips != 1 ? states : 0)) {
    // A condition that is not a tensor takes no memory.
    if (state.id) state.allocation = builder_.carry({state.id, state.type, state.allocation});
  }
  Values results = run(body, carried, times * trips);
  builder_.schedule().end_pass(start);
  // A loop of unknown length may run zero times.
  for (std::size_t state = 0; state < states && !trips.known(); ++state) {
    results[first_result + state] =
        either(results[first_result + state], arguments[first_state + state]);
  }
  return results;
}

void Walker::keep_rows(Value& rows, Schedule::Mark start, Count times) {
  if (times != 0)
    rows.allocation = builder_.schedule().stack(start, times.known() ? rows.type.bytes() : times);
}

Values Walker::loop(Call& call, Count times) {
  const std::size_t states = std::max<std::size_t>(call.inputs.size(), 2) - 2;
  const auto& body = subgraph(call, "body", states + 2, std::max(call.outputs.size(), states) + 1);
  const auto limit = call.has(0) ? call.input(0).number() : INFINITY;
  Values arguments{Value{}, call.has(1) ? call.input(1) : Value::scalar(DType::boolean, 1)};
  for (std::size_t state = 0; state < states; ++state) arguments.push_back(call.input(state + 2));

  const Schedule::Mark start = builder_.schedule().now();
  Values results;
  Count trips = 0;
  while (true) {
    const auto condition = arguments[1].number();
    std::optional<bool> again = seen_entering(*call.node, body);
    if (condition == 0 || (limit && trips.value() >= *limit)) break;
    if (condition && limit) again = true;
    if (again == false) break;
    if (!again || trips.value() >= most_unrolled_trips || visits_ > most_visits) {
      arguments[0] = {.type = {DType::int64, Shape{}}};
      const bool to_the_limit = condition && limit && *limit < 1e18L &&
                                repeat(body, arguments, 1, states + 1, 0, 0, 1)[0].number() == 1;
      const Count rest = to_the_limit ? static_cast<std::int64_t>(*limit) - trips.value() : -1;
      results = repeat(body, arguments, 1, states + 1, 0, times, rest);
      std::copy_n(results.begin(), states + 1, arguments.begin() + 1);
      trips += rest;
      break;
    }
    arguments[0] = Value::scalar(DType::int64, static_cast<long double>(trips.value()));
    results = run(body, arguments, times);
    std::copy_n(results.begin(), states + 1, arguments.begin() + 1);
    trips += 1;
  }
  for (std::size_t slot = 0; slot < call.outputs.size(); ++slot) {
    if (slot < states) {
      call.outputs[slot] = arguments[slot + 2];
    } else {
      const TensorType declared = type_of(body.output(static_cast<int>(slot) + 1).type());
      call.outputs[slot] = stacked(results.empty() ? declared : results[slot + 1].type, trips, 0);
      keep_rows(call.outputs[slot], start, times);
    }
  }
  return results;
}

Values Walker::scan(Call& call, Count times) {
  // In opset 8 the first input is the lengths, and every tensor has a batch axis.
  const bool batched = call.opset < 9;
  const std::size_t first = batched ? 1 : 0;
  const auto scanned = static_cast<std::size_t>(call.integer("num_scan_inputs"));
  if (scanned == 0 || call.inputs.size() < first + scanned || scanned > call.inputs.size())
    malformed(call);
  const std::size_t states = call.inputs.size() - first - scanned;
  const auto& body =
      subgraph(call, "body", states + scanned, std::max(call.outputs.size(), states));
  const auto axis_at = [&](const char* name, std::size_t index) {
    const Shape axes = call.integers(name);
    return index < axes.size() ? axes[index] : 0;
  };
  const auto take_axis = [](TensorType& type, std::int64_t axis) {
    const Count size = type.size(axis);
    if (axis >= -type.rank() && axis < type.rank())
      type.shape->erase(type.shape->begin() +
                        static_cast<std::ptrdiff_t>(axis_in(axis, type.rank())));
    return size;
  };
  Values arguments;
  Count batch = 1;
  Count trips = Count::unknown();
  for (std::size_t slot = 0; slot < states + scanned; ++slot) {
    Value& argument =
        arguments.emplace_back(Value{.type = call.in(first + slot),
                                     .id = call.input(first + slot).id,
                                     .allocation = call.input(first + slot).allocation});
    if (batched) batch = take_axis(argument.type, 0);
    if (slot < states) continue;
    if (const Count length = take_axis(argument.type, axis_at("scan_input_axes", slot - states));
        length.known())
      trips = length;
  }
  const Schedule::Mark start = builder_.schedule().now();
  Values results = repeat(body, arguments, 0, states, 0, times * batch, trips);
  for (std::size_t slot = 0; slot < call.outputs.size(); ++slot) {
    call.outputs[slot] = slot < states ? results[slot]
                                       : stacked(results[slot].type, trips,
                                                 axis_at("scan_output_axes", slot - states));
    if (batched) call.outputs[slot] = stacked(call.outputs[slot].type, batch, 0);
    if (batched || slot >= states) keep_rows(call.outputs[slot], start, times);
  }
  return results;
}

Values Walker::map_sequence(Call& call, Count times) {
  const auto& body = subgraph(call, "body", call.inputs.size(), call.outputs.size());
  const auto& first = call.input(0).items;
  std::vector<Values> collected(call.outputs.size());
  Values results;
  for (std::size_t index = 0; index < (first ? first->size() : 1); ++index) {
    Values arguments;
    for (std::size_t slot = 0; slot < call.inputs.size(); ++slot) {
      const Value& input = call.input(slot);
      arguments.push_back(input);
      if (input.form != Value::Form::sequence) continue;
      arguments.back() = input.items && index < input.items->size()
                             ? (*input.items)[index]
                             : Value{.type = {input.type.dtype, std::nullopt}};
      arguments.back().id = input.id;
      arguments.back().allocation = input.allocation;
    }
    results = run(body, arguments, first ? times : times * Count::unknown());
    for (std::size_t slot = 0; slot < collected.size(); ++slot)
      collected[slot].push_back(results[slot]);
  }
  for (std::size_t slot = 0; slot < collected.size(); ++slot) {
    results.append_range(collected[slot]);  // The sequences hold every item.
    call.outputs[slot] = {
        .form = Value::Form::sequence,
        .items = first ? std::make_shared<const Values>(collected[slot]) : nullptr};
  }
  return results;
}

}  // namespace layerheat::onnx_import
