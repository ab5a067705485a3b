#include "core/sources/onnx/call.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace layerheat::onnx_import {

Value Value::scalar(DType dtype, long double number) {
  return {.type = {dtype, Shape{}}, .elements = std::make_shared<const Elements>(1, number)};
}

std::optional<long double> Value::number() const {
  return elements && !elements->empty() && !std::isnan(elements->front())
             ? std::optional(elements->front())
             : std::nullopt;
}

std::optional<Shape> Value::integers() const {
  if (!elements) return std::nullopt;
  using Limits = std::numeric_limits<std::int64_t>;
  Shape result;
  for (const long double element : *elements) {
    if (std::isnan(element)) return std::nullopt;
    result.push_back(
        static_cast<std::int64_t>(std::clamp<long double>(element, Limits::min(), Limits::max())));
  }
  return result;
}

const Value& Call::input(std::size_t slot) const {
  static const Value unknown;
  return has(slot) ? *inputs[slot] : unknown;
}

void Call::set(std::size_t slot, TensorType type) {
  if (slot < outputs.size()) outputs[slot].type = std::move(type);
}

const onnx::AttributeProto* Call::attribute(std::string_view name) const {
  for (const auto& each : node->attribute()) {
    if (each.name() == name) return &each;
  }
  return nullptr;
}

std::int64_t Call::integer(std::string_view name, std::int64_t otherwise) const {
  const auto* found = attribute(name);
  return found != nullptr ? found->i() : otherwise;
}

Shape Call::integers(std::string_view name) const {
  const auto* found = attribute(name);
  return found != nullptr ? Shape(found->ints().begin(), found->ints().end()) : Shape{};
}

std::string Call::text(std::string_view name, std::string_view otherwise) const {
  const auto* found = attribute(name);
  return found != nullptr ? found->s() : std::string(otherwise);
}

std::optional<Shape> Call::list(std::string_view name, std::size_t slot) const {
  return has(slot) ? input(slot).integers() : integers(name);
}

std::size_t axis_in(std::int64_t axis, int rank) {
  if (axis < -rank || axis >= rank)
    throw ShapeMismatch(say("it has no axis {} in a tensor of rank {}", axis, rank));
  return static_cast<std::size_t>(axis < 0 ? axis + rank : axis);
}

}  // namespace layerheat::onnx_import
