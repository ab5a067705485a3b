#include "core/runtimes/torch/tensors.h"

#include <ATen/core/Tensor.h>
#include <ATen/core/class_type.h>
#include <ATen/core/function.h>
#include <ATen/core/function_schema.h>
#include <ATen/core/jit_type.h>
#include <ATen/ops/empty.h>

#include <cstring>

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/model/values/values.h"

namespace layerheat::torch_runtime {
namespace {

using Scalar = at::ScalarType;
constexpr std::array<std::pair<DType, Scalar>, 23> scalar_types{{
    {DType::float32, Scalar::Float},
    {DType::float64, Scalar::Double},
    {DType::float16, Scalar::Half},
    {DType::bfloat16, Scalar::BFloat16},
    {DType::int8, Scalar::Char},
    {DType::uint8, Scalar::Byte},
    {DType::int16, Scalar::Short},
    {DType::int32, Scalar::Int},
    {DType::int64, Scalar::Long},
    {DType::uint16, Scalar::UInt16},
    {DType::uint32, Scalar::UInt32},
    {DType::uint64, Scalar::UInt64},
    {DType::boolean, Scalar::Bool},
    {DType::complex64, Scalar::ComplexFloat},
    {DType::complex128, Scalar::ComplexDouble},
    {DType::float8_e4m3fn, Scalar::Float8_e4m3fn},
    {DType::float8_e4m3fnuz, Scalar::Float8_e4m3fnuz},
    {DType::float8_e5m2, Scalar::Float8_e5m2},
    {DType::float8_e5m2fnuz, Scalar::Float8_e5m2fnuz},
    {DType::int8, Scalar::QInt8},
    {DType::uint8, Scalar::QUInt8},
    {DType::int32, Scalar::QInt32},
    {DType::uint4, Scalar::QUInt4x2},
}};

std::optional<c10::IValue> call_method(const c10::IValue& object, const std::string& name) {
  torch::jit::Function* method = object.toObjectRef().type()->findMethod(name);
  return method != nullptr ? std::optional((*method)({object})) : std::nullopt;
}

void for_each_item(const c10::IValue& value, const std::function<void(const c10::IValue&)>& visit) {
  if (value.isTuple()) {
    for (const c10::IValue& item : value.toTupleRef().elements()) for_each_item(item, visit);
  } else if (value.isList()) {
    for (const c10::IValue& item : value.toListRef()) for_each_item(item, visit);
  } else if (value.isGenericDict()) {
    for (const auto& entry : value.toGenericDict()) for_each_item(entry.value(), visit);
  } else {
    visit(value);
  }
}

void describe_item(const c10::IValue& item, aten::Argument& argument) {
  if (item.isTensor() && item.toTensor().defined())
    argument.tensors.push_back(type_of(item.toTensor()));
  if (item.isInt()) argument.integers.push_back(item.toInt());
  if (item.isDouble()) argument.text = std::format("{}", item.toDouble());
  if (item.isString()) argument.text = item.toStringRef().substr(0, 200);
  if (item.isBool()) {
    argument.integers.push_back(item.toBool() ? 1 : 0);
    argument.text = item.toBool() ? "true" : "false";
  }
  if (is_packed(item)) {
    argument.packed = true;
    for (const at::Tensor& weight : unpack(item)) argument.tensors.push_back(type_of(weight));
  }
}

Sparse stored_part(const at::Tensor& tensor) {
  const auto bytes = [](const at::Tensor& part) { return part.numel() * part.element_size(); };
  if (tensor.is_sparse()) return {tensor._values().numel(), bytes(tensor._indices())};
  const bool by_rows = tensor.layout() == at::kSparseCsr || tensor.layout() == at::kSparseBsr;
  return {tensor.values().numel(),
          by_rows ? bytes(tensor.crow_indices()) + bytes(tensor.col_indices())
                  : bytes(tensor.ccol_indices()) + bytes(tensor.row_indices())};
}

}  // namespace

TensorType type_of(const at::Tensor& tensor) {
  const auto* const found =
      std::ranges::find(scalar_types, tensor.scalar_type(), &std::pair<DType, Scalar>::second);
  TensorType type{found == scalar_types.end() ? DType::unknown : found->first, std::nullopt};
  // A nested tensor counts as padded to its longest sequence.
  type.shape = tensor.is_nested() ? tensor.to_padded_tensor(0).sizes().vec() : tensor.sizes().vec();
  if (tensor.layout() != at::kStrided && !tensor.is_mkldnn() && !tensor.is_nested())
    type.sparse = stored_part(tensor);
  return type;
}

at::ScalarType scalar_type_of(DType dtype) {
  const auto* const found =
      std::ranges::find(scalar_types, dtype, &std::pair<DType, Scalar>::first);
  if (found == scalar_types.end() || c10::isQIntType(found->second))
    fail(Fault::usage, say("PyTorch has no tensors of type {}.", name_of(dtype)),
         say("Choose another type."));
  return found->second;
}

at::Tensor to_tensor(const HostTensor& host) {
  at::Tensor tensor = at::empty(*host.type.shape, scalar_type_of(host.type.dtype));
  if (tensor.nbytes() > 0)
    std::memcpy(tensor.mutable_data_ptr(), host.bytes.data(),
                std::min(tensor.nbytes(), host.bytes.size()));
  return tensor;
}

void for_each_tensor(const c10::IValue& value,
                     const std::function<void(const at::Tensor&)>& visit) {
  for_each_item(value, [&](const c10::IValue& item) {
    if (item.isTensor() && item.toTensor().defined()) visit(item.toTensor());
  });
}

std::vector<at::Tensor> tensors_in(c10::ArrayRef<c10::IValue> values) {
  std::vector<at::Tensor> tensors;
  for (const c10::IValue& value : values)
    for_each_tensor(value, [&](const at::Tensor& tensor) { tensors.push_back(tensor); });
  return tensors;
}

bool is_packed(const c10::IValue& value) {
  if (!value.isObject() || !value.toObjectRef().type()->name()) return false;
  const std::string& name = value.toObjectRef().type()->name()->qualifiedName();
  return name.starts_with("__torch__.torch.classes.") &&
         (name.contains("Params") || name.contains("OpContext"));
}

std::vector<at::Tensor> unpack(const c10::IValue& packed) {
  std::vector<at::Tensor> weights;
  std::vector<at::Tensor> own;
  for_each_item(call_method(packed, "__getstate__").value_or(c10::IValue()),
                [&](const c10::IValue& item) {
                  if (is_packed(item)) std::ranges::move(unpack(item), std::back_inserter(weights));
                  // A convolution keeps its settings in a tensor of shorts.
                  if (item.isTensor() && item.toTensor().defined() &&
                      item.toTensor().scalar_type() != Scalar::Short)
                    own.push_back(item.toTensor());
                });
  // A recurrent cell lists its biases again beside its packed matrices.
  return weights.empty() ? own : weights;
}

aten::Call describe_call(std::string op, const c10::FunctionSchema* schema,
                         c10::ArrayRef<c10::IValue> arguments) {
  aten::Call call{.op = std::move(op)};
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    aten::Argument& argument = call.arguments.emplace_back();
    argument.name = schema != nullptr && index < schema->arguments().size()
                        ? schema->arguments()[index].name()
                        : std::format("argument {}", index);
    for_each_item(arguments[index],
                  [&](const c10::IValue& item) { describe_item(item, argument); });
  }
  for (const c10::IValue& value : arguments) {
    // An XNNPACK layer's state ends with the bounds of its fused activation.
    if (call.op.starts_with("prepacked::") && is_packed(value)) {
      const c10::IValue state = call_method(value, "__getstate__").value();
      const auto& items = state.toTupleRef().elements();
      if (!items[items.size() - 1].isNone() || !items[items.size() - 2].isNone())
        call.arguments.push_back({.name = "clamps", .integers = {1}});
      if (items.size() > 4) {
        call.arguments.push_back({.name = "stride", .integers = items[2].toIntVector()});
        call.arguments.push_back(
            {.name = "dilation", .integers = items[items.size() - 4].toIntVector()});
      }
    }
    for (const char* setting : {"stride", "dilation"}) {
      const auto numbers = is_packed(value) ? call_method(value, setting) : std::nullopt;
      if (numbers && numbers->isIntList())
        call.arguments.push_back({.name = setting, .integers = numbers->toIntVector()});
    }
  }
  return call;
}

std::optional<ValueStats> stats_of(const at::Tensor& tensor) {
  const DType dtype = type_of(tensor).dtype;
  if (!is_numeric(dtype) || tensor.is_nested() || tensor.is_meta() || bits_of(dtype).value() < 8)
    return std::nullopt;
  const at::Tensor dense = tensor.layout() == at::kStrided ? tensor : tensor.to_dense();
  const at::Tensor values = (dense.is_quantized() ? dense.int_repr() : dense).cpu().contiguous();
  ValueStats stats;
  stats.add({static_cast<const char*>(values.const_data_ptr()), values.nbytes()}, dtype,
            values.numel());
  if (dense.is_quantized()) stats.zeros = dense.dequantize().eq(0).sum().item<std::int64_t>();
  return stats;
}

std::string reason_of(const std::exception& problem) {
  const auto* own = dynamic_cast<const c10::Error*>(&problem);
  const std::string text = own != nullptr ? own->what_without_backtrace() : problem.what();
  auto lines = split(text, '\n');
  std::erase_if(lines, [](const std::string& line) { return trim(line).empty(); });
  if (lines.empty()) return "no reason was given";
  std::string reason = lines.front();
  for (const std::string& line : lines) {
    const auto colon = line.find("Error: ");
    if (colon != std::string::npos && !line.substr(0, colon).contains(' '))
      reason = line.substr(colon + 7);
  }
  reason = printable(trim(reason).substr(0, 400));
  while (reason.ends_with('.') || reason.ends_with(':')) reason.pop_back();
  return reason;
}

}  // namespace layerheat::torch_runtime
