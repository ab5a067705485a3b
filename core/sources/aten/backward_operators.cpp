// Cost rules for training: the operators that autograd calls, whose first argument is the result's
// gradient, and the operators of losses and optimizers.
#include <ranges>
#include "core/base/name_table.h"
#include "core/sources/aten/operators.h"

namespace layerheat::aten {
namespace {

using Translator = std::function<Operation(const Call&)>;

/// The derivative takes `operations` per element, and multiplying it by the gradient takes one
/// more.
Translator chained(int operations) {
  return [operations](const Call& call) {
    return rules::elementwise(call.in().elements(), operations + 1);
  };
}

/// The input's gradient and the weight's gradient each cost as much as the forward convolution.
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

/// Counts recurrent layers that a library runs as one call. Each pass is one product per matrix:
/// the forward pass, the data's gradients, or the weights' gradients.
Operation recurrent_passes(const Call& call, const std::vector<TensorType>& weights, int passes) {
  const Count positions = call.in().span(0, -1);
  const Count hidden = call.integer("hidden_size", -1);
  Operation operation{.kind = Kind::recurrent};
  std::vector matrices = weights;
  std::erase_if(matrices, [](const TensorType& each) { return each.rank() == 1; });
  const std::int64_t each = call.integer("proj_size") > 0 ? 3 : 2;
  if (std::ssize(matrices) < each)
    return operation.then(rules::product(Count::unknown(), Count::unknown()));
  for (std::int64_t first = 0; first < std::ssize(matrices); first += each) {
    const auto layer = matrices | std::views::drop(first) | std::views::take(each);
    Count elements = 0;
    for (const TensorType& matrix : layer) elements += matrix.elements();
    const Count gates = layer[0].size(0) / hidden;
    const rules::Cell gated = gates == 4 ? rules::Cell::lstm : rules::Cell::gru;
    operation.then(
        rules::recurrent(gates == 1 ? rules::Cell::plain : gated, positions, elements, hidden,
                         call.integer("has_biases", matrices.size() < weights.size() ? 1 : 0) != 0),
        passes);
  }
  return operation;
}

Operation library_layers(const Call& call) {
  const Shape& wanted = call["output_mask"].integers;
  const bool with_weights = call.op.ends_with("backward") && (wanted.size() < 4 || wanted[3] != 0);
  return recurrent_passes(
      call,
      call.op.contains("mkldnn") ? std::vector{call.in(1), call.in(2)} : call["weight"].tensors,
      with_weights ? 2 : 1);
}

/// Each element of the gradient is distributed over the points that it was interpolated from.
Operation resize_gradients(const Call& call) {
  int taps = call.op.contains("linear") ? 2 : 1;
  if (call.op.contains("cubic")) taps = 4;
  return taps == 1 ? rules::reduction(call.in().elements())
                   : rules::interpolation(call.in().elements(), taps, call.in().rank() - 2);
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
      {"mkldnn_rnn_layer mkldnn_rnn_layer_backward _cudnn_rnn _cudnn_rnn_backward miopen_rnn "
       "miopen_rnn_backward",
       library_layers},
      {"upsample_nearest1d_backward upsample_nearest2d_backward upsample_nearest3d_backward "
       "_upsample_nearest_exact1d_backward _upsample_nearest_exact2d_backward "
       "_upsample_nearest_exact3d_backward upsample_linear1d_backward upsample_bilinear2d_backward "
       "upsample_trilinear3d_backward upsample_bicubic2d_backward _upsample_bilinear2d_aa_backward "
       "_upsample_bicubic2d_aa_backward",
       resize_gradients},
      {"_foreach_add _foreach_sub _foreach_mul _foreach_div _foreach_neg _foreach_sqrt "
       "_foreach_reciprocal _foreach_pow _foreach_maximum _foreach_abs _foreach_acos _foreach_asin "
       "_foreach_atan _foreach_ceil _foreach_clamp_max _foreach_clamp_min _foreach_cos "
       "_foreach_cosh _foreach_erf _foreach_erfc _foreach_exp _foreach_expm1 _foreach_floor "
       "_foreach_frac _foreach_lgamma _foreach_log _foreach_log10 _foreach_log1p _foreach_log2 "
       "_foreach_max _foreach_minimum _foreach_round _foreach_rsqrt _foreach_sigmoid _foreach_sign "
       "_foreach_sin _foreach_sinh _foreach_tan _foreach_tanh _foreach_trunc",
       for_each_tensor(1)},
      {"_foreach_addcmul _foreach_addcdiv _foreach_norm _amp_foreach_non_finite_check_and_unscale",
       for_each_tensor(2)},
      {"_foreach_lerp", for_each_tensor(3)},
      {"_fused_adam _fused_adamw", for_each_tensor(rules::adam_operations)},
      {"_fused_sgd", for_each_tensor(rules::sgd_operations)},
      {"nll_loss nll_loss_nd nll_loss_forward nll_loss2d_forward",
       [](const Call& c) { return rules::reduction(c.in(1).elements()); }},
      {"threshold_backward hardtanh_backward leaky_relu_backward hardsigmoid_backward "
       "native_dropout_backward hardshrink_backward softshrink_backward",
       chained(0)},
      {"tanh_backward sigmoid_backward elu_backward softplus_backward hardswish_backward "
       "log_sigmoid_backward glu_backward logit_backward _prelu_kernel_backward",
       chained(2)},
      {"mse_loss_backward smooth_l1_loss_backward huber_loss_backward "
       "binary_cross_entropy_backward",
       [](const Call& c) { return rules::elementwise(c.in(1).elements(), 3); }},
      {"silu_backward mish_backward gelu_backward", chained(rules::gelu_operations)},
      {"_softmax_backward_data _log_softmax_backward_data",
       [](const Call& c) { return rules::reduction(c.in().elements(), 4); }},
      {"native_layer_norm_backward native_group_norm_backward native_batch_norm_backward "
       "cudnn_batch_norm_backward miopen_batch_norm_backward _fused_rms_norm_backward "
       "batch_norm_backward _weight_norm_interface_backward",
       norm_gradients},
      {"max_pool2d_with_indices_backward max_pool3d_with_indices_backward "
       "embedding_dense_backward embedding_backward adaptive_max_pool2d_backward "
       "adaptive_max_pool3d_backward unfold_backward reflection_pad1d_backward "
       "reflection_pad2d_backward reflection_pad3d_backward replication_pad1d_backward "
       "replication_pad2d_backward replication_pad3d_backward",
       [](const Call& c) { return rules::reduction(c.in().elements()); }},
      {"avg_pool2d_backward avg_pool3d_backward _adaptive_avg_pool2d_backward "
       "_adaptive_avg_pool3d_backward adaptive_avg_pool3d_backward",
       [](const Call& c) { return rules::elementwise(c.out().elements()); }},
      {"select_backward slice_backward diagonal_backward nll_loss_backward nll_loss2d_backward "
       "masked_scatter_backward _foreach_zero "
       "_foreach_copy _foreach_clone",
       [](const Call&) { return Operation{.kind = Kind::movement}; }},
  };
  return table.find(name);
}

}  // namespace layerheat::aten
