// The operators of training: those that autograd calls, with the gradient of the result first, and
// those of losses and optimizers.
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
  const TensorType& gradient = call.has("grad_output") ? call.tensor("grad_output") : call.in();
  const TensorType& weight = call.tensor("weight");
  Shape wanted = call["output_mask"].integers;
  if (wanted.size() < 2) return rules::convolution({}, {}, false);
  wanted.resize(3);
  const Operation forward =
      call.integer("transposed") != 0
          ? rules::transposed_convolution(call.tensor("input"), weight, gradient, false)
          : rules::convolution(weight, gradient, false);
  Operation operation{.kind = Kind::convolution};
  const int gradients = (wanted[0] != 0 ? 1 : 0) + (wanted[1] != 0 ? 1 : 0);
  if (gradients > 0) operation.then(forward, gradients);
  return wanted[2] != 0 ? operation.then(rules::reduction(gradient.elements())) : operation;
}

/// The operands after the gradient are the queries, the keys and the values.
Operation scaled_attention_gradients(const Call& call) {
  return rules::attention_gradients(
      {call.in(1).span(0, -1), call.in(2).size(-2), call.in(1).size(-1), call.in(3).size(-1)});
}

/// An optimizer's step on a list of tensors.
Translator for_each_tensor(Count operations) {
  return [operations](const Call& call) {
    Count elements = call.arguments.empty() ? Count::unknown() : 0;
    for (const Argument& first : call.arguments | std::views::take(1)) {
      for (const TensorType& tensor : first.tensors) elements += tensor.elements();
    }
    return rules::elementwise(elements, operations);
  };
}

Operation norm_gradients(const Call& call) {
  return Operation{.kind = Kind::norm}.then(rules::layer_norm(call.in().elements()), 2);
}

}  // namespace

const Translator* backward_rule(const std::string& name) {
  static const NameTable<Translator> table{
      {"convolution_backward cudnn_convolution_backward", convolution_gradients},
      {"_scaled_dot_product_flash_attention_backward "
       "_scaled_dot_product_flash_attention_for_cpu_backward "
       "_scaled_dot_product_efficient_attention_backward "
       "_scaled_dot_product_cudnn_attention_backward",
       scaled_attention_gradients},
      {"_foreach_add _foreach_sub _foreach_mul _foreach_div _foreach_neg _foreach_sqrt "
       "_foreach_reciprocal _foreach_pow _foreach_maximum",
       for_each_tensor(1)},
      {"_foreach_addcmul _foreach_addcdiv _foreach_norm _amp_foreach_non_finite_check_and_unscale",
       for_each_tensor(2)},
      {"_foreach_lerp", for_each_tensor(3)},
      {"_fused_adam _fused_adamw _fused_sgd", for_each_tensor(Count::unknown())},
      {"nll_loss nll_loss_nd nll_loss_forward",
       [](const Call& c) { return rules::reduction(c.in(1).elements()); }},
      {"threshold_backward hardtanh_backward leaky_relu_backward hardsigmoid_backward "
       "native_dropout_backward",
       chained(0)},
      {"tanh_backward sigmoid_backward elu_backward softplus_backward hardswish_backward "
       "log_sigmoid_backward mse_loss_backward",
       chained(2)},
      {"silu_backward mish_backward gelu_backward", chained(rules::gelu_operations)},
      {"_softmax_backward_data _log_softmax_backward_data",
       [](const Call& c) { return rules::reduction(c.in().elements(), 4); }},
      {"native_layer_norm_backward native_group_norm_backward native_batch_norm_backward "
       "cudnn_batch_norm_backward miopen_batch_norm_backward _fused_rms_norm_backward",
       norm_gradients},
      {"max_pool2d_with_indices_backward max_pool3d_with_indices_backward "
       "embedding_dense_backward embedding_backward",
       [](const Call& c) { return rules::reduction(c.in().elements()); }},
      {"avg_pool2d_backward avg_pool3d_backward _adaptive_avg_pool2d_backward "
       "_adaptive_avg_pool3d_backward",
       [](const Call& c) { return rules::elementwise(c.out().elements()); }},
      {"select_backward slice_backward diagonal_backward nll_loss_backward _foreach_zero "
       "_foreach_copy",
       [](const Call&) { return Operation{.kind = Kind::movement}; }},
  };
  return table.find(name);
}

}  // namespace layerheat::aten
