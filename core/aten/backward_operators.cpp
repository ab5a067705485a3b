// The operators that autograd calls. The first operand of each is the gradient of the result.
#include "core/aten/operators.h"
#include "core/base/name_table.h"

namespace layerheat::aten {
namespace {

using Translator = std::function<Operation(const Call&)>;

/// The derivative takes `operations`, and its product with the gradient one more.
Translator chained(int operations) {
  return [operations](const Call& call) {
    return rules::elementwise(call.in().elements(), operations + 1);
  };
}

/// The gradients of the input and of the weight each cost what the convolution did.
Operation convolution_gradients(const Call& call) {
  const TensorType& gradient = call.in();
  const TensorType& weight = call.tensor("weight");
  const Shape& wanted = call["output_mask"].integers;
  if (wanted.size() != 3) return {};
  const Operation forward =
      call.integer("transposed") != 0
          ? rules::transposed_convolution(call.tensor("input"), weight, gradient, false)
          : rules::convolution(weight, gradient, false);
  Operation operation{.kind = Kind::convolution};
  if (wanted[0] + wanted[1] > 0) operation.then(forward, wanted[0] + wanted[1]);
  return wanted[2] != 0 ? operation.then(rules::reduction(gradient.elements())) : operation;
}

Operation norm_gradients(const Call& call) {
  return Operation{.kind = Kind::norm}.then(rules::layer_norm(call.in().elements()), 2);
}

}  // namespace

const Translator* backward_rule(const std::string& name) {
  static const NameTable<Translator> table{
      {"convolution_backward", convolution_gradients},
      {"threshold_backward hardtanh_backward leaky_relu_backward hardsigmoid_backward "
       "native_dropout_backward",
       chained(0)},
      {"tanh_backward sigmoid_backward elu_backward softplus_backward hardswish_backward "
       "log_sigmoid_backward mse_loss_backward",
       chained(2)},
      {"silu_backward mish_backward gelu_backward", chained(rules::gelu_operations)},
      {"_softmax_backward_data _log_softmax_backward_data",
       [](const Call& c) { return rules::reduction(c.in().elements(), 4); }},
      {"native_layer_norm_backward native_group_norm_backward native_batch_norm_backward",
       norm_gradients},
      {"max_pool2d_with_indices_backward max_pool3d_with_indices_backward "
       "embedding_dense_backward",
       [](const Call& c) { return rules::reduction(c.in().elements()); }},
      {"avg_pool2d_backward avg_pool3d_backward _adaptive_avg_pool2d_backward "
       "_adaptive_avg_pool3d_backward",
       [](const Call& c) { return rules::elementwise(c.out().elements()); }},
      {"select_backward slice_backward diagonal_backward",
       [](const Call&) { return Operation{.kind = Kind::movement}; }},
  };
  return table.find(name);
}

}  // namespace layerheat::aten
