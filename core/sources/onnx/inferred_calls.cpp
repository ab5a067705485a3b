#include "core/sources/onnx/inferred_calls.h"

#include <array>
#include <bit>
#include <cmath>
#include <span>
#include <utility>

#include "core/sources/onnx/shapes.h"

namespace layerheat::onnx_import {
namespace {

constexpr std::size_t most_remembered_calls = 4096;
constexpr std::size_t most_attribute_bytes = 256;
constexpr std::size_t most_described_elements = 64;

}  // namespace

void InferredCalls::infer(Call& call, int domain_opset) {
  // A container's outputs are its inputs themselves, and not only of their types.
  if (infer_container(call)) return;
  const bool is_described = describe(call);
  if (const auto known = is_described ? outputs_.find(key_) : outputs_.end();
      known != outputs_.end()) {
    call.outputs = known->second;
    return;
  }
  infer_tensors(call, domain_opset);
  if (outputs_.size() == most_remembered_calls) outputs_.clear();
  if (is_described) outputs_.emplace(key_, call.outputs);
}

void InferredCalls::append(std::int64_t number) {
  key_.append(std::bit_cast<std::array<char, sizeof number>>(number).data(), sizeof number);
}

bool InferredCalls::describe(const Call& call) {
  if (!call.node->domain().empty()) return false;
  key_.clear();
  append(std::ssize(call.op));
  key_ += call.op;
  append(std::ssize(call.outputs));
  append(call.node->attribute_size());
  for (const onnx::AttributeProto& attribute : call.node->attribute()) {
    const std::size_t bytes = attribute.ByteSizeLong();
    if (bytes > most_attribute_bytes) return false;
    append(static_cast<std::int64_t>(bytes));
    if (!attribute.AppendToString(&key_)) return false;
  }
  for (const Value* input : call.inputs) {
    append(input != nullptr ? std::to_underlying(input->type.dtype) : -1);
    if (input == nullptr) continue;
    if (input->form != Value::Form::tensor ||
        (input->elements && input->elements->size() > most_described_elements))
      return false;
    append(input->type.rank());
    for (int axis = 0; axis < input->type.rank(); ++axis) append(input->type.size(axis).value());
    append(input->elements ? std::ssize(*input->elements) : -1);
    for (const long double element :
         input->elements ? std::span(*input->elements) : std::span<const long double>()) {
      // Two doubles hold any integer of 64 bits.
      const auto coarse = static_cast<double>(element);
      append(std::bit_cast<std::int64_t>(coarse));
      append(std::isfinite(coarse)
                 ? std::bit_cast<std::int64_t>(static_cast<double>(element - coarse))
                 : 0);
    }
  }
  return true;
}

}  // namespace layerheat::onnx_import
