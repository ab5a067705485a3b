#include "core/runtimes/torch/description.h"

#include <ATen/ops/scalar_tensor.h>
#include <ATen/ops/view_as_real.h>
#include <torch/csrc/jit/runtime/operator.h>

#include "core/runtimes/torch/device.h"
#include "core/runtimes/torch/tensors.h"

namespace layerheat::torch_runtime {
namespace {

StoredArray array_of(const at::Tensor& tensor) {
  const at::Tensor plain = tensor.cpu().contiguous();
  return {.dtype = type_of(plain).dtype,
          .bytes = {static_cast<const char*>(plain.const_data_ptr()), plain.nbytes()}};
}

}  // namespace

OperatorDoc describe_operator(const std::string& op) {
  OperatorDoc doc{op, say("The signatures in {}", runtime_name())};
  if (op.contains("::")) {
    for (const auto& overload : torch::jit::getAllOperatorsFor(c10::Symbol::fromQualString(op)))
      doc.signatures.push_back(c10::toString(overload->schema()));
  }
  if (doc.signatures.empty())
    doc.source = say("{} has no schema for this operator.", runtime_name());
  return doc;
}

LocatedWeight locate_weight(const at::Tensor& tensor) {
  if (tensor.is_meta() || tensor.is_nested()) throw Failure(no_stored_values());
  at::Tensor dense = tensor.layout() == at::kStrided ? tensor : tensor.to_dense();
  if (dense.is_complex()) dense = at::view_as_real(dense.resolve_conj());
  LocatedWeight found{.shape = dense.sizes().vec()};
  found.values = array_of(dense.is_quantized() ? dense.int_repr() : dense);
  if (!dense.is_quantized()) return found;
  std::vector<Shape> places(found.shape.size());
  if (dense.qscheme() == at::kPerTensorAffine) {
    found.scale = array_of(at::scalar_tensor(dense.q_scale(), at::kDouble));
    found.fixed_zero = static_cast<double>(dense.q_zero_point());
  } else {
    const auto axis = static_cast<std::size_t>(dense.q_per_channel_axis());
    places[axis] = places_along(found.shape[axis], [](std::int64_t at) { return at; });
    found.scale = array_of(dense.q_per_channel_scales());
    found.zero = array_of(dense.q_per_channel_zero_points());
    found.zero->places = places;
  }
  found.scale->places = places;
  if (dense.scalar_type() == at::kQUInt4x2) found.values.dtype = DType::uint4;
  return found;
}

}  // namespace layerheat::torch_runtime
