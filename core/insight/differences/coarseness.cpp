#include "core/insight/differences/coarseness.h"

#include <algorithm>

#include "core/model/graph/names.h"
#include "core/timing/roofline/arithmetic.h"

namespace layerheat::compare {
namespace {

Coarseness of_type(DType dtype) {
  if (dtype == DType::float16) return Coarseness::fp16;
  if (dtype == DType::bfloat16) return Coarseness::bf16;
  const std::int64_t bits = bits_of(dtype).or_zero();
  if (bits == 0 || bits > 8 || dtype == DType::boolean) return Coarseness::fp32;
  if (bits < 8) return Coarseness::int4;
  return is_float(dtype) ? Coarseness::fp8 : Coarseness::int8;
}

Coarseness of_tensor(const TensorType& type) {
  const double elements = static_cast<double>(type.elements().or_zero());
  if (type.packed.form == Packing::none || elements == 0) return of_type(type.dtype);
  const double bytes_each = static_cast<double>(type.bytes().or_zero()) / elements;
  if (bytes_each >= 2) return of_type(type.dtype);
  return bytes_each < 1 ? Coarseness::int4 : Coarseness::int8;
}

}  // namespace

Coarseness coarseness_of(const Graph& graph, Precision precision, std::optional<Tf32> tf32) {
  const DType cast = dtype_of(precision);
  Coarseness coarsest = of_type(cast);
  for (const Node& node : graph.nodes) {
    const bool multiplies = node.kind() >= Kind::convolution && node.kind() <= Kind::recurrent;
    if (!multiplies && family_of(node.op) != OperatorFamily::dequantize &&
        node.kind() != Kind::norm && node.kind() != Kind::elementwise)
      continue;
    const bool by_cudnn = node.kind() == Kind::convolution || node.kind() == Kind::recurrent;
    if (multiplies && (tf32 == Tf32::all || (tf32 == Tf32::convolutions && by_cudnn)))
      coarsest = std::max(coarsest, Coarseness::tf32);
    if (multiplies && names_integer_kernel(node.op))
      coarsest = std::max(coarsest, Coarseness::int8);
    if (node.op == "MatMulNBits") coarsest = Coarseness::int4;
    // Elsewhere, small integers are pixels or masks, and are exact.
    const bool is_quantized = multiplies || family_of(node.op) == OperatorFamily::dequantize;
    for (const auto* tensors : {&node.inputs, &node.outputs}) {
      // A narrow operand, such as a mask, does not round a wider result.
      if (!is_quantized && tensors == &node.inputs) continue;
      for (const TensorId id : *tensors | std::views::take(2)) {
        const TensorType& type = graph.tensors[id].type;
        const Coarseness own = of_tensor(type);
        if (own > Coarseness::bf16 ? is_quantized : cast == DType::unknown)
          coarsest = std::max(coarsest, own);
      }
    }
  }
  return coarsest;
}

}  // namespace layerheat::compare
