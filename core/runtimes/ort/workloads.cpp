// Written at wire level, since this worker has no libonnx. The numbers are fields of onnx.proto.
#include "core/runtimes/ort/workloads.h"

#include <algorithm>

#include "core/model/inputs/generate.h"
#include "core/runtimes/machine/bench.h"
#include "core/sources/wire/fields.h"

namespace layerheat::ort_runtime {
namespace {

using wire::put_bytes;
using wire::put_integer;

/// Seeded values, repeated: on zeros a GPU draws less power, and seems faster than it is.
HostTensor filled(const char* name, const TensorType& type) {
  const std::string pattern =
      or_fail(make_input({{.name = name, .type = {type.dtype, Shape{4099}}}}, 0, nullptr, 0)).bytes;
  HostTensor tensor{name, type, {}};
  const auto size = static_cast<std::size_t>(type.bytes().value());
  tensor.bytes.reserve(size);
  while (tensor.bytes.size() < size) tensor.bytes.append(pattern, 0, size - tensor.bytes.size());
  return tensor;
}

std::string value_info(const char* name, DType dtype, const std::optional<Shape>& shape) {
  std::string sizes;
  for (const std::int64_t size : shape.value_or(Shape{})) {
    std::string dimension;
    put_integer(dimension, 1, static_cast<std::uint64_t>(size));
    put_bytes(sizes, 1, dimension);
  }
  std::string tensor;
  put_integer(tensor, 1, static_cast<std::uint64_t>(dtype));
  if (shape) put_bytes(tensor, 2, sizes);
  std::string type;
  put_bytes(type, 1, tensor);
  std::string info;
  put_bytes(info, 1, name);
  put_bytes(info, 2, type);
  return info;
}

std::string initializer(const HostTensor& weight) {
  std::string tensor;
  for (const std::int64_t size : *weight.type.shape)
    put_integer(tensor, 1, static_cast<std::uint64_t>(size));
  put_integer(tensor, 2, static_cast<std::uint64_t>(weight.type.dtype));
  put_bytes(tensor, 8, weight.name);
  put_bytes(tensor, 9, weight.bytes);
  return tensor;
}

std::string node(std::string_view op, const std::vector<std::string>& inputs,
                 std::string_view output) {
  constexpr int list_of_integers = 7;
  std::string message;
  for (const std::string& input : inputs) put_bytes(message, 1, input);
  put_bytes(message, 2, output);
  put_bytes(message, 4, op);
  if (op != "Conv") return message;
  std::string pads;
  put_bytes(pads, 1, "pads");
  for (int side = 0; side < 4; ++side) put_integer(pads, 8, 1);
  put_integer(pads, 20, list_of_integers);
  put_bytes(message, 5, pads);
  return message;
}

}  // namespace

protocol::LoadSkeleton make_workload(Workload workload, std::int64_t size, Arithmetic arithmetic,
                                     bool on_gpu) {
  const bool integers = arithmetic == Arithmetic::int8;
  // The CPU's fastest integer kernels take unsigned activations, and the GPU's signed ones only.
  const DType dtype = integers && !on_gpu ? DType::uint8 : dtype_of(arithmetic);
  std::string graph;
  Shape input{workload == Workload::stream ? size : 1};
  if (workload == Workload::product) {
    input = {size, size};
    put_bytes(graph, 1, node(integers ? "MatMulInteger" : "MatMul", {"x", "w"}, "y"));
    put_bytes(graph, 5, initializer(filled("w", {dtype_of(arithmetic), input})));
  } else if (workload == Workload::convolution) {
    input = {1, convolution_channels, size, size};
    put_bytes(graph, 1, node("Conv", {"x", "w"}, "y"));
    put_bytes(
        graph, 5,
        initializer(filled("w", {dtype, Shape{convolution_channels, convolution_channels, 3, 3}})));
  } else {
    const std::int64_t count = workload == Workload::stream ? 1 : size;
    const char* first = "x";
    if (workload == Workload::queued) {
      input = {blocking_side, blocking_side};
      put_bytes(graph, 1, node("MatMul", {"x", "x"}, "product"));
      put_bytes(graph, 1, node("ReduceMax", {"product"}, first = "largest"));
    }
    for (std::int64_t at = 0; at < count; ++at)
      put_bytes(graph, 1,
                node("Neg", {at == 0 ? first : std::to_string(at)},
                     at + 1 == count ? "y" : std::to_string(at + 1)));
  }
  put_bytes(graph, 2, "workload");
  put_bytes(graph, 11, value_info("x", dtype, input));
  put_bytes(graph, 12, value_info("y", integers ? DType::int32 : dtype, std::nullopt));

  std::string opset;
  put_integer(opset, 2, dtype == DType::bfloat16 ? 22 : 17);
  protocol::LoadSkeleton request{.skeleton = {.folder = ".", .input_names = {"x"}}};
  put_integer(request.skeleton.model, 1, 10);
  put_bytes(request.skeleton.model, 7, graph);
  put_bytes(request.skeleton.model, 8, opset);
  request.inputs.push_back(filled("x", {dtype, input}));
  return request;
}

}  // namespace layerheat::ort_runtime
