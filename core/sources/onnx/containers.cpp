// Sequences and optionals. Each item keeps its own shape, which ONNX's types cannot express.
#include <algorithm>

#include "core/base/name_table.h"
#include "core/sources/onnx/shapes.h"

namespace layerheat::onnx_import {
namespace {

using Items = std::vector<Value>;
constexpr std::int64_t most_items = 65536;

Value sequence(std::optional<Items> items, DType dtype) {
  return {.form = Value::Form::sequence,
          .type = {dtype, std::nullopt},
          .items = items ? std::make_shared<const Items>(std::move(*items)) : nullptr};
}

/// Returns the position that input `slot` names, or `otherwise` if the input is left out. Returns
/// nothing if the position is not known.
std::optional<std::ptrdiff_t> position(const Call& call, std::size_t slot, std::ptrdiff_t otherwise,
                                       std::ptrdiff_t spare = 0) {
  const auto& items = call.input(0).items;
  const auto number = call.has(slot) ? call.input(slot).number() : otherwise;
  if (!items || !number) return std::nullopt;
  const auto place = *number < 0 ? *number + std::ssize(*items) : *number;
  if (place < 0 || place >= std::ssize(*items) + spare)
    throw ShapeMismatch(say("its position lies outside the sequence"));
  return static_cast<std::ptrdiff_t>(place);
}

void construct(Call& call) {
  Items items;
  for (std::size_t slot = 0; slot < call.inputs.size(); ++slot) items.push_back(call.input(slot));
  call.outputs[0] =
      sequence(items, items.empty() ? dtype_from_onnx(call.integer("dtype", 1)) : call.in(0).dtype);
}

void insert(Call& call) {
  const auto& before = call.input(0).items;
  std::optional<Items> items;
  if (const auto place = position(call, 2, before ? std::ssize(*before) : 0, 1)) {
    items = *before;
    items->insert(items->begin() + *place, call.input(1));
  }
  call.outputs[0] = sequence(std::move(items), call.in(1).dtype);
}

void erase(Call& call) {
  std::optional<Items> items;
  if (const auto place = position(call, 1, -1)) {
    items = *call.input(0).items;
    items->erase(items->begin() + *place);
  }
  call.outputs[0] = sequence(std::move(items), call.in(0).dtype);
}

void item_at(Call& call) {
  const auto& items = call.input(0).items;
  call.set(0, {call.in(0).dtype, std::nullopt});
  if (const auto place = position(call, 1, 0)) {
    call.outputs[0] = (*items)[static_cast<std::size_t>(*place)];
  } else if (items && !items->empty()) {
    call.set(0, items->front().type);
    for (const Value& item : *items) call.set(0, common_type(call.out(), item.type));
  }
}

void length(Call& call) {
  const auto& items = call.input(0).items;
  call.outputs[0] = items ? Value::scalar(DType::int64, std::ssize(*items))
                          : Value{.type = {DType::int64, Shape{}}};
}

void split_to_sequence(Call& call) {
  const TensorType& whole = call.in(0);
  call.outputs[0] = sequence(std::nullopt, whole.dtype);
  auto sizes = call.has(1) ? call.input(1).integers() : Shape{1};
  if (!whole.shape || !sizes) return;
  const std::size_t axis = axis_in(call.integer("axis"), whole.rank());
  if (call.in(1).rank() != 1) {
    const std::int64_t step = sizes->at(0);
    const std::int64_t total = (*whole.shape)[axis];
    if (total < 0 || step < 1 || total / step > most_items) return;
    sizes->clear();
    for (std::int64_t rest = total; rest > 0; rest -= step) sizes->push_back(std::min(step, rest));
  }
  Items items;
  for (const std::int64_t size : *sizes) {
    Shape shape = *whole.shape;
    shape[axis] = size;
    if (!call.has(1) && call.integer("keepdims", 1) == 0)
      shape.erase(shape.begin() + static_cast<std::ptrdiff_t>(axis));
    items.push_back({.type = {whole.dtype, shape}});
  }
  call.outputs[0] = sequence(std::move(items), whole.dtype);
}

void concatenate(Call& call) {
  call.set(0, {call.in(0).dtype, std::nullopt});
  if (!call.input(0).items || call.input(0).items->empty()) return;
  Items items = *call.input(0).items;
  Call joined{.node = call.node, .op = "Concat", .opset = call.opset, .outputs = {Value{}}};
  for (Value& item : items) {
    if (call.integer("new_axis") != 0 && item.type.shape) {
      const auto axis =
          static_cast<std::ptrdiff_t>(axis_in(call.integer("axis"), item.type.rank() + 1));
      item.type.shape->insert(item.type.shape->begin() + axis, 1);
    }
    joined.inputs.push_back(&item);
  }
  infer_tensors(joined, call.opset);
  call.outputs = joined.outputs;
}

void pass_on(Call& call) {
  call.outputs[0] = call.has(0) ? call.input(0) : Value{.form = Value::Form::nothing};
}

void has_element(Call& call) {
  const Value& value = call.input(0);
  const bool empty = !call.has(0) || value.form == Value::Form::nothing;
  const bool known = empty || value.type.shape || value.items;
  call.outputs[0] = known ? Value::scalar(DType::boolean, empty ? 0 : 1)
                          : Value{.type = {DType::boolean, Shape{}}};
}

}  // namespace

bool infer_container(Call& call) {
  static const NameTable<void (*)(Call&)> table{
      {"SequenceEmpty SequenceConstruct", construct},
      {"SequenceInsert", insert},
      {"SequenceErase", erase},
      {"SequenceAt", item_at},
      {"SequenceLength", length},
      {"SplitToSequence", split_to_sequence},
      {"ConcatFromSequence", concatenate},
      {"Identity Optional OptionalGetElement", pass_on},
      {"OptionalHasElement", has_element},
  };
  const auto* rule = call.node->domain().empty() ? table.find(call.op) : nullptr;
  if (rule != nullptr) (*rule)(call);
  return rule != nullptr;
}

}  // namespace layerheat::onnx_import
