#include "core/timing/roofline/arithmetic.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"

namespace layerheat {
namespace {

bool multiplies(Kind kind) { return kind >= Kind::convolution && kind <= Kind::recurrent; }

std::optional<Arithmetic> arithmetic_for(DType dtype) {
  switch (dtype) {
    case DType::float64: return Arithmetic::float64;
    case DType::float32: return Arithmetic::float32;
    case DType::float16: return Arithmetic::float16;
    case DType::bfloat16: return Arithmetic::bfloat16;
    case DType::int8:
    case DType::uint8: return Arithmetic::int8;
    default: return std::nullopt;
  }
}

/// Returns the narrower of the first output's and the first input's types. Under autocast the
/// operands may be wider than the arithmetic, and with 8-bit operands the result is.
DType narrowest_type(const Graph& graph, const Node& node) {
  DType narrowest = DType::unknown;
  for (const auto* tensors : {&node.outputs, &node.inputs}) {
    const DType dtype =
        tensors->empty() ? DType::unknown : graph.tensors[tensors->front()].type.dtype;
    if (bits_of(dtype).known() &&
        (narrowest == DType::unknown || bits_of(dtype).value() < bits_of(narrowest).value()))
      narrowest = dtype;
  }
  return narrowest;
}

}  // namespace

bool has_dequantized_weight(const Graph& graph, NodeId node) {
  const Kind kind = graph.nodes[node].kind();
  return (kind == Kind::convolution || kind == Kind::product) &&
         std::ranges::any_of(graph.nodes[node].inputs, [&](TensorId id) {
           const Tensor& input = graph.tensors[id];
           return !input.varies && input.producer &&
                  graph.nodes[input.producer].op == "DequantizeLinear";
         });
}

bool names_integer_kernel(std::string_view name) {
  const std::string text = lower(name);
  // An operator that only has packed weights still multiplies floats.
  if (text.contains("fp16") || text.contains("pack_mm")) return false;
  return std::ranges::any_of(
      std::array{"qlinear", "qgemm", "qattention", "integer", "dynamicquantize",
                 "quantized::", "::quantized_", "int8", "i8i8", "s8s8"},
      [&](const char* mark) { return text.contains(mark); });
}

DType float_type_of(const Graph& graph) {
  std::map<DType, double> elements{{DType::float32, 0.5}};
  for (const Tensor& tensor : graph.tensors) {
    const DType dtype = tensor.type.dtype;
    if (tensor.role == Role::param && is_float(dtype) && bits_of(dtype).value() >= 16)
      elements[dtype] += static_cast<double>(tensor.type.elements().or_zero());
  }
  return std::ranges::max_element(elements, {}, [](const auto& entry) { return entry.second; })
      ->first;
}

std::optional<Arithmetic> arithmetic_seen(DType dtype, Kind kind,
                                          std::span<const std::string> kernels) {
  // CUTLASS and older libraries name the instruction: s1688 multiplies floats in TF32.
  const auto names_tf32 = [](const std::string& kernel) {
    return kernel.contains("tf32") || kernel.contains("s1688");
  };
  if (dtype == DType::float32 && multiplies(kind) && std::ranges::any_of(kernels, names_tf32))
    return Arithmetic::tf32;
  if (is_float(dtype) && bits_of(dtype) == 8) return Arithmetic::float8;
  if (const auto own = arithmetic_for(dtype); own || dtype == DType::unknown || multiplies(kind))
    return own;
  return Arithmetic::float32;
}

ArithmeticFinder::ArithmeticFinder(const Graph& graph, Precision precision,
                                   std::optional<Tf32> tf32)
    : graph_(graph),
      cast_(dtype_of(precision)),
      tf32_(tf32.value_or(Tf32::none)),
      usual_(arithmetic_for(cast_ == DType::unknown ? float_type_of(graph) : cast_)
                 .value_or(Arithmetic::float32)) {}

std::optional<Arithmetic> ArithmeticFinder::of(NodeId id,
                                               std::span<const std::string> kernels) const {
  const Node& node = graph_.nodes[id];
  if (!multiplies(node.kind())) return usual_;
  if (names_integer_kernel(node.op) ||
      (has_dequantized_weight(graph_, id) && std::ranges::any_of(kernels, names_integer_kernel)))
    return Arithmetic::int8;
  DType dtype = narrowest_type(graph_, node);
  if (dtype == DType::unknown) return usual_;
  if (cast_ != DType::unknown && is_float(dtype) && dtype != DType::float64 &&
      bits_of(dtype).value() >= 16)
    dtype = cast_;
  const bool by_cudnn = node.kind() == Kind::convolution || node.kind() == Kind::recurrent;
  if (dtype == DType::float32 && (tf32_ == Tf32::all || (tf32_ == Tf32::convolutions && by_cudnn)))
    return Arithmetic::tf32;
  return arithmetic_for(dtype);
}

std::set<Arithmetic> ArithmeticFinder::possible() const {
  std::set<Arithmetic> found{usual_};
  for (const NodeId id : graph_.nodes.ids()) {
    if (const auto arithmetic = of(id, {})) found.insert(*arithmetic);
    if (has_dequantized_weight(graph_, id)) found.insert(Arithmetic::int8);
  }
  return found;
}

}  // namespace layerheat
