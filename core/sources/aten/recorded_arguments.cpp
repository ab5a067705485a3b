#include "core/base/name_table.h"
#include "core/sources/aten/operators.h"
#include "core/sources/aten/recorded.h"

namespace layerheat::aten {
namespace {

/// Returns the names of the first arguments in an operator's schema.
const std::string_view* argument_names(const std::string& op) {
  static const NameTable<std::string_view> table{
      {"conv1d conv2d conv3d cudnn_convolution_relu",
       "input weight bias stride padding dilation groups"},
      {"convolution _convolution",
       "input weight bias stride padding dilation transposed output_padding groups"},
      {"conv_transpose1d conv_transpose2d conv_transpose3d",
       "input weight bias stride padding output_padding groups dilation"},
      {"cudnn_convolution", "input weight padding stride dilation groups"},
      {"mkldnn_convolution miopen_convolution", "input weight bias padding stride dilation groups"},
      {"cudnn_convolution_add_relu",
       "input weight other alpha bias stride padding dilation groups"},
      {"convolution_backward",
       "grad_output input weight bias_sizes stride padding dilation transposed output_padding "
       "groups output_mask"},
      {"cudnn_convolution_backward", "input grad_output weight"},
      {"linear", "input weight bias"},
      {"mm bmm matmul mv dot _int_mm", "self other"},
      {"addmm addmv baddbmm addbmm _addmm_activation", "self mat1 mat2 beta alpha"},
      {"scaled_dot_product_attention _scaled_dot_product_attention_math",
       "query key value attn_mask dropout_p is_causal"},
      {"_scaled_dot_product_flash_attention", "query key value dropout_p is_causal"},
      {"_scaled_dot_product_flash_attention_for_cpu",
       "query key value dropout_p is_causal attn_mask"},
      {"_scaled_dot_product_efficient_attention _scaled_dot_product_cudnn_attention",
       "query key value attn_bias compute_log_sumexp dropout_p is_causal"},
      {"_flash_attention_forward",
       "query key value cum_seq_q cum_seq_k max_q max_k dropout_p is_causal return_debug_mask "
       "scale window_size_left window_size_right seqused_k alibi_slopes block_table"},
      {"_efficient_attention_forward",
       "query key value bias cu_seqlens_q cu_seqlens_k max_seqlen_q max_seqlen_k dropout_p "
       "custom_mask_type compute_log_sumexp scale seqlen_k"},
      {"_cudnn_attention_forward",
       "query key value attn_bias cum_seq_q cum_seq_k max_q max_k compute_log_sumexp dropout_p "
       "is_causal"},
      {"_flash_attention_backward",
       "grad_out query key value out logsumexp cum_seq_q cum_seq_k max_q max_k"},
      {"_efficient_attention_backward",
       "grad_out query key value bias out cu_seqlens_q cu_seqlens_k max_seqlen_q max_seqlen_k"},
      {"_cudnn_attention_backward",
       "grad_out query key value out logsumexp philox_seed philox_offset attn_bias cum_seq_q "
       "cum_seq_k max_q max_k"},
      {"flash_attn::_flash_attn_forward",
       "q k v dropout_p softmax_scale causal window_size_left window_size_right softcap "
       "alibi_slopes"},
      {"flash_attn::_flash_attn_varlen_forward",
       "q k v cu_seqlens_q cu_seqlens_k max_seqlen_q max_seqlen_k dropout_p softmax_scale causal "
       "window_size_left window_size_right softcap alibi_slopes return_softmax block_table "
       "leftpad_k seqused_k"},
      {"flash_attn::_flash_attn_varlen_backward",
       "dout q k v out softmax_lse dq dk dv cu_seqlens_q cu_seqlens_k max_seqlen_q max_seqlen_k"},
      {"torch_attn::_varlen_attn", "query key value cu_seq_q cu_seq_k max_q max_k is_causal"},
      {"torch_attn::_varlen_attn_backward",
       "grad_out query key value out lse cu_seq_q cu_seq_k max_q max_k"},
      {"_thnn_fused_lstm_cell _thnn_fused_gru_cell", "input_gates hidden_gates hx input_bias"},
      {"batch_norm_elemt", "input weight"},
      {"_native_multi_head_attention",
       "query key value embed_dim num_head qkv_weight qkv_bias proj_weight proj_bias mask"},
      {"_transformer_encoder_layer_fwd",
       "src embed_dim num_heads qkv_weight qkv_bias proj_weight proj_bias use_gelu norm_first eps "
       "norm_weight_1 norm_bias_1 norm_weight_2 norm_bias_2 ffn_weight_1 ffn_bias_1 ffn_weight_2 "
       "ffn_bias_2 mask"},
      {"lstm gru rnn_tanh rnn_relu",
       "input hx params has_biases num_layers dropout train bidirectional batch_first"},
      {"lstm_cell gru_cell rnn_tanh_cell rnn_relu_cell", "input hx w_ih w_hh b_ih b_hh"},
      {"batch_norm native_batch_norm cudnn_batch_norm miopen_batch_norm _native_batch_norm_legit "
       "_native_batch_norm_legit_functional",
       "input weight bias running_mean running_var training"},
      {"instance_norm", "input weight bias running_mean running_var use_input_stats"},
      {"layer_norm native_layer_norm", "input normalized_shape weight bias"},
      {"group_norm", "input num_groups weight bias"},
      {"native_group_norm", "input weight bias"},
      {"max_pool1d max_pool2d max_pool3d max_pool1d_with_indices max_pool2d_with_indices "
       "max_pool3d_with_indices",
       "self kernel_size stride padding dilation ceil_mode"},
      {"avg_pool1d avg_pool2d avg_pool3d", "self kernel_size stride padding ceil_mode"},
      {"adaptive_avg_pool1d adaptive_avg_pool2d adaptive_avg_pool3d _adaptive_avg_pool2d "
       "_adaptive_avg_pool3d "
       "adaptive_max_pool1d adaptive_max_pool2d adaptive_max_pool3d upsample_nearest1d "
       "upsample_nearest2d upsample_nearest3d "
       "upsample_linear1d upsample_bilinear2d upsample_trilinear3d upsample_bicubic2d",
       "self output_size"},
      {"amax amin argmax argmin all any logsumexp max min", "self dim keepdim"},
      {"sum mean prod", "self dim keepdim dtype"},
      {"var std", "self dim correction keepdim"},
      {"linalg_vector_norm norm", "self ord dim keepdim dtype"},
      {"dropout feature_dropout alpha_dropout native_dropout", "input p train"},
      {"cat concat stack", "tensors dim"},
      {"index_select gather", "self dim index"},
      {"scatter scatter_add scatter_reduce", "self dim index src"},
      {"index_add", "self dim index source"},
      {"index_put _index_put_impl", "self indices values accumulate"},
      {"cross_entropy_loss nll_loss nll_loss_nd nll_loss_forward", "self target weight reduction"},
      {"mse_loss l1_loss smooth_l1_loss", "self target reduction"},
      {"embedding", "weight indices"},
      {"embedding_backward embedding_dense_backward", "grad_output indices num_weights"},
      {"pad constant_pad_nd", "self pad"},
      {"repeat", "self repeats"},
      {"view reshape _unsafe_view", "self size"},
      {"topk", "self k dim"},
      {"sort argsort glu", "self dim"},
      {"_softmax _log_softmax", "self dim half_to_float"},
      {"softmax log_softmax _safe_softmax cumsum cumprod", "self dim dtype"},
      {"permute", "self dims"},
      {"transpose", "self dim0 dim1"},
      {"grid_sampler grid_sampler_2d", "input grid interpolation_mode"},
      {"tensordot", "self other dims_self dims_other"},
      {"einsum", "equation tensors"}};
  return table.find(plain_name(op));
}

}  // namespace

Call recorded_call(std::string op, std::vector<Argument> arguments) {
  const std::string name = plain_name(op);
  Call call{std::move(op), std::move(arguments)};
  const std::string_view* known = argument_names(call.op);
  std::vector<std::string> names = split(known != nullptr ? *known : "", ' ');
  const auto is_tensor = [&](std::size_t place) {
    return place < call.arguments.size() && !call.arguments[place].tensors.empty();
  };
  // The overloads that share a name.
  if (one_of(name, "max min") && is_tensor(1)) names = {"self", "other"};
  if (one_of(name, "sum mean prod") && call.arguments.size() == 2) names = {"self", "dtype"};
  if (one_of(name, "var std") && call.arguments.size() == 2) names = {"self", "unbiased"};
  if (one_of(name, "sort argsort") && call.arguments.size() == 4) names = {"self", "stable", "dim"};
  if (one_of(name, "lstm gru rnn_tanh rnn_relu") && is_tensor(3))
    names.insert(names.begin() + 1, "batch_sizes");
  // Compiled code also passes an `out` tensor.
  if (one_of(name, "mm bmm addmm baddbmm _int_mm") && call.arguments.size() > names.size())
    call.arguments.resize(names.size());
  for (std::size_t place = 0; place < std::min(names.size(), call.arguments.size()); ++place)
    call.arguments[place].name = names[place];
  if (call.arguments.empty()) return call;
  // A nested tensor is recorded as if it were None.
  Argument& first = call.arguments[0];
  if (first.tensors.empty() && first.integers.empty() && first.text.empty() && name != "einsum")
    first.tensors.emplace_back();
  // An empty last tensor, in a call whose input is not empty, is the `out` argument.
  const std::vector<TensorType>& last = call.arguments.back().tensors;
  if (last.size() == 1 && last[0].shape == Shape{0} && call.in().elements().value() > 1)
    call.arguments.pop_back();
  return call;
}

bool reads_values(const std::string& op) {
  const std::string_view* names = argument_names(op);
  if (names == nullptr) return op.contains("fft") || op.contains("cosine");
  return std::ranges::any_of(std::array{"stride", "is_causal", "training", "use_input_stats",
                                        "train", "accumulate", "embed_dim", "interpolation_mode"},
                             [&](const char* value) { return one_of(value, *names); });
}

}  // namespace layerheat::aten
