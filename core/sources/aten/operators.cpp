#include "core/sources/aten/operators.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/base/name_table.h"
#include "core/model/graph/names.h"

namespace layerheat::aten {
namespace {

using Translator = std::function<Operation(const Call&)>;
using rules::Pool;

Translator just(Kind kind) {
  return [kind](const Call&) { return Operation{.kind = kind}; };
}
template <class Variant>
Translator with(Operation (*rule)(const Call&, Variant), Variant variant) {
  return [rule, variant](const Call& call) { return rule(call, variant); };
}
Translator per_output(int operations) {
  return [operations](const Call& call) {
    return rules::elementwise(call.out().elements(), operations);
  };
}
Translator per_input(int operations) {
  return
      [operations](const Call& call) { return rules::reduction(call.in().elements(), operations); };
}

/// The N of an operator named …Nd.
int spatial_axes(const Call& call) {
  for (const int axes : {1, 2, 3}) {
    if (call.op.contains(std::to_string(axes) + "d")) return axes;
  }
  return call.in().rank() - 2;
}

/// The weight and then the bias, whether they are arguments or lie in a packed object.
std::vector<TensorType> weights_of(const Call& call) {
  const auto packed = std::ranges::find_if(call.arguments, &Argument::packed);
  std::vector<TensorType> weights =
      packed != call.arguments.end() ? packed->tensors : call["weight"].tensors;
  if (weights.empty()) weights.emplace_back();
  if (call.has("bias")) weights.push_back(call.tensor("bias"));
  return weights;
}

/// Quantized operators name what they fuse: conv2d_add_relu.
Operation with_fused(Operation operation, const Call& call) {
  const std::string tail = bare_operator(call.op);
  const int fused =
      (tail.contains("_relu") || tail.contains("_tanh") || call.integer("clamps") != 0 ? 1 : 0) +
      (tail.contains("_add") && !tail.starts_with("_add") ? 1 : 0);
  return fused > 0 ? operation.then(rules::elementwise(call.out().elements(), fused)) : operation;
}

Operation convolution(const Call& call) {
  auto weights = weights_of(call);
  const rules::Window window{.stride = call["stride"].integers,
                             .dilation = call["dilation"].integers};
  TensorType& weight = weights[0];
  if (call.op.ends_with("conv1d") || call.op.contains("conv1d_") ||
      call.op.ends_with("transpose1d")) {
    if (weight.rank() == 4)
      // A 1-D kernel is packed as a 2-D kernel of height 1.
      weight.shape->erase(weight.shape->begin() + 2);
  }
  if (call.op.contains("transpose") || call.integer("transposed") != 0) {
    return with_fused(
        rules::transposed_convolution(call.in(), weight, call.out(), weights.size() > 1, window),
        call);
  }
  return with_fused(rules::convolution(weight, call.out(), weights.size() > 1, window), call);
}

Operation deformable_convolution(const Call& call) {
  const Count samples = call.out().elements() / call.out().size(1) * call.in().size(1) *
                        call.tensor("weight").span(2);
  const rules::Window window{.stride = {call.integer("stride_h"), call.integer("stride_w")},
                             .dilation = {call.integer("dilation_h"), call.integer("dilation_w")}};
  return rules::convolution(call.tensor("weight"), call.out(), true, window)
      .then(rules::interpolation(samples, 2, 2));
}

Operation linear(const Call& call) {
  return with_fused(
      rules::product(call.out().elements(), call.in().size(-1), weights_of(call).size() > 1), call);
}

Operation bilinear(const Call& call) {
  const Count outputs = call.out().elements();
  return rules::product(outputs * call.in(1).size(-1), call.in(0).size(-1))
      .then(rules::product(outputs, call.in(1).size(-1), call.has("bias")));
}

/// Returns the number of experts that get rows. A live call records where each expert's rows end.
/// Otherwise the rows are assumed to spread over as many experts as possible.
Count experts_with_rows(const Call& call) {
  const Shape& ends = call["offs_values"].integers;
  if (ends.empty()) return std::min(call.in(0).size(0).value(), call.in(1).size(0).value());
  std::int64_t experts = 0;
  for (std::int64_t before = 0; const std::int64_t end : ends)
    experts += end > std::exchange(before, end) ? 1 : 0;
  return experts;
}

/// If both operands are matrices, as for the gradient of experts' weights, each group takes a part
/// of the inner axis and has its own result.
Operation grouped_product(const Call& call) {
  const bool divides_inner = call.in(0).rank() == 2 && call.in(1).rank() == 2;
  Operation operation = rules::product(
      divides_inner ? call.in(0).size(0) * call.in(1).size(1) : call.out().elements(),
      call.in().size(-1));
  if (call.in(0).rank() == 2 && call.in(1).rank() == 3)
    operation.partial = {1, call.in(1).span(1) * experts_with_rows(call)};
  return operation;
}

/// With beta = 0, `addmm` and similar operators ignore their first operand.
Operation product_with_sum(const Call& call, Count inner) {
  const bool adds = call.integer("beta", 1) != 0 && parse_real(call["beta"].text) != 0.0;
  Operation operation = rules::product(call.out().elements(), inner, adds);
  if (!adds) operation.partial = {0, 0};
  return operation;
}

/// A gather reads no more of its table than it returns.
Operation gathering(const Call& call) {
  Operation operation{.kind = Kind::movement};
  if (call.out().elements().known() && call.out().elements().value() < call.in().elements().value())
    operation.partial = {0, call.out().elements()};
  return operation;
}

Operation tensor_dot(const Call& call) {
  Count inner = call.in().shape ? 1 : -1;
  for (const auto axis : call["dims_self"].integers) inner *= call.in().size(axis);
  return rules::product(call.out().elements(), inner);
}

Operation pool(const Call& call, Pool type) {
  Shape kernel = call["kernel_size"].integers;
  if (kernel.size() == 1)
    kernel.resize(static_cast<std::size_t>(std::max(spatial_axes(call), 1)), kernel[0]);
  const Shape& stride = call["stride"].integers;
  return rules::pool(type, call.out(),
                     {kernel, stride.empty() ? kernel : stride, call["dilation"].integers});
}

Operation adaptive_pool(const Call& call, Pool type) {
  return rules::adaptive_pool(type, call.in(), call.out(), spatial_axes(call));
}

Operation batch_norm(const Call& call) {
  const bool own_statistics = call.integer("training") != 0 || call.integer("use_input_stats") != 0;
  return with_fused(own_statistics ? rules::layer_norm(call.in().elements(), call.has("weight"))
                                   : rules::batch_norm(call.in().elements()),
                    call);
}

int taps_of(const Call& call) {
  const std::string words = call.op + call["mode"].text;
  if (words.contains("lanczos")) return 6;
  if (words.contains("cubic")) return 4;
  return words.contains("linear") ? 2 : 1;
}

Operation grid_sample(const Call& call) {
  const std::int64_t mode = call.integer("interpolation_mode");
  return rules::interpolation(call.out().elements(), mode == 0 ? 2 : static_cast<int>(mode * mode),
                              call.out().rank() - 2);
}

Operation region_align(const Call& call) {
  const Count ratio = call.integer("sampling_ratio") > 0 ? call.integer("sampling_ratio") : -1;
  return rules::interpolation(call.out().elements() * ratio * ratio, 2, 2);
}

Operation fourier(const Call& call) {
  if (call.op.ends_with("stft")) {
    const TensorType& frames = call.op.ends_with("istft") ? call.in() : call.out();
    const int last = is_complex(frames.dtype) ? -1 : -2;
    return rules::fourier(frames.span(0, last - 1) * frames.size(last), call.integer("n_fft", -1));
  }
  // A real transform keeps half of its spectrum, so the full length is that of its real tensor.
  const TensorType& full =
      call.op.contains("_rfft") || call.op.contains("r2c") || call.op.contains("ihfft")
          ? call.in()
          : call.out();
  Shape axes = call["dim"].integers;
  if (axes.empty()) axes = call.op.ends_with('2') ? Shape{-2, -1} : Shape{-1};
  Count length = 1;
  for (const auto axis : axes) length *= full.size(axis);
  if (call.op.ends_with('n') && call["dim"].integers.empty()) length = full.elements();
  return rules::fourier(full.elements() / length, call.integer("n", length.value()));
}

Operation sort(const Call& call) {
  return rules::comparison(call.in().elements(), call.op.contains("topk")
                                                     ? call.integer("k", -1)
                                                     : call.in().size(call.integer("dim", -1)));
}

/// max(x), max(x, dim) and max(x, y) share a name.
Operation extreme(const Call& call) {
  return call.has("other") ? rules::elementwise(call.out().elements())
                           : rules::reduction(call.in().elements());
}

Operation transposition(const Call& call) {
  const int rank = call.in().rank();
  Shape order(static_cast<std::size_t>(std::max(rank, 0)));
  for (std::int64_t axis = 0; auto& place : order) place = axis++;
  const auto place = [&](const char* name) {
    return static_cast<std::size_t>((call.integer(name) + rank) % rank);
  };
  if (call.op.contains("permute")) return rules::transposition(call["dims"].integers);
  if (rank > 0 && place("dim0") < order.size() && place("dim1") < order.size())
    std::swap(order[place("dim0")], order[place("dim1")]);
  return rules::transposition(std::move(order));
}

Operation copy_or_view(const Call& call) {
  return {.kind = call.aliases ? Kind::view : Kind::movement};
}

Operation dropout(const Call& call) {
  return call.integer("train") != 0 && !call.aliases ? rules::elementwise(call.out().elements(), 2)
                                                     : Operation{.kind = Kind::view};
}

Operation accumulate(const Call& call) {
  const bool adds =
      call.integer("accumulate") != 0 || !call["reduce"].text.empty() || call.op.contains("_add");
  const char* source = call.has("values") ? "values" : "source";
  return adds ? rules::elementwise(call.tensor(call.has(source) ? source : "index").elements())
              : Operation{.kind = Kind::movement};
}

Operation distances(const Call& call) {
  return rules::reduction(
      call.out().elements() *
          call.in().size(call.op.contains("cosine") ? call.integer("dim", 1) : -1),
      call.op.contains("cosine") ? 6 : 3);
}

const NameTable<Translator>& translators() {
  using rules::Cell;
  static const NameTable<Translator> table{
      {"_convolution convolution _convolution_mode conv1d conv2d conv3d conv_transpose1d "
       "conv_transpose2d conv_transpose3d conv1d_relu "
       "conv2d_relu conv3d_relu conv2d_add conv2d_add_relu conv1d_dynamic conv2d_dynamic "
       "conv3d_dynamic mkldnn_convolution miopen_convolution cudnn_convolution "
       "cudnn_convolution_relu cudnn_convolution_add_relu conv2d_clamp_run "
       "conv2d_transpose_clamp_run cudnn_convolution_transpose miopen_convolution_transpose "
       "miopen_convolution_relu miopen_convolution_add_relu miopen_depthwise_convolution "
       "_conv_depthwise2d conv_depthwise3d",
       convolution},
      {"torchvision::deform_conv2d", deformable_convolution},
      {"linear linear_relu linear_leaky_relu linear_tanh linear_dynamic linear_relu_dynamic "
       "linear_dynamic_fp16 linear_relu_dynamic_fp16 "
       "mkldnn_linear linear_clamp_run _weight_int8pack_mm _weight_int4pack_mm "
       "_weight_int4pack_mm_for_cpu _weight_int4pack_mm_with_scales_and_zeros "
       "_dyn_quant_matmul_4bit _mixed_dtypes_linear",
       linear},
      {"matmul linalg_matmul mm bmm mv dot vdot inner _int_mm _scaled_mm _scaled_mm_v2 "
       "_sparse_mm _sparse_sparse_matmul smm hspmm",
       [](const Call& c) { return rules::product(c.out().elements(), c.in().size(-1)); }},
      {"bitsandbytes::gemm_4bit bitsandbytes::gemv_4bit bitsandbytes::int8_scaled_mm "
       "bitsandbytes::int8_linear_matmul bitsandbytes::int8_mixed_scaled_mm",
       linear},
      {"bitsandbytes::dequantize_4bit bitsandbytes::dequantize_blockwise "
       "bitsandbytes::int8_vectorwise_quant torchao::quantize_affine torchao::dequantize_affine",
       per_output(rules::quantize_operations)},
      {"_grouped_mm _scaled_grouped_mm _scaled_grouped_mm_v2 transformers::grouped_mm_fallback",
       grouped_product},
      {"addmm addmv baddbmm _addmm_activation _sparse_addmm sspaddmm sparse_sampled_addmm",
       [](const Call& c) { return product_with_sum(c, c.in(1).size(-1)); }},
      {"addbmm",
       [](const Call& c) { return product_with_sum(c, c.in(1).size(0) * c.in(1).size(-1)); }},
      {"bilinear", bilinear},
      {"tensordot", tensor_dot},
      {"linalg_vecdot",
       [](const Call& c) {
         return rules::product(c.out().elements(), c.in().size(c.integer("dim", -1)));
       }},
      {"affine_grid_generator cudnn_affine_grid_generator",
       [](const Call& c) { return rules::product(c.out().elements(), c.in().size(-1)); }},
      {"einsum",
       [](const Call& c) { return rules::einsum(c["equation"].text, c["tensors"].tensors); }},
      {"scaled_dot_product_attention _scaled_dot_product_flash_attention "
       "_scaled_dot_product_flash_attention_for_cpu "
       "_scaled_dot_product_efficient_attention _scaled_dot_product_cudnn_attention "
       "_scaled_dot_product_attention_math _triton_scaled_dot_attention",
       scaled_attention},
      {"higher_order::flex_attention",
       [](const Call& c) {
         return scaled_attention(c).then(rules::elementwise(Count::unknown()));
       }},
      {"_native_multi_head_attention _triton_multi_head_attention", multi_head_attention},
      {"_transformer_encoder_layer_fwd", encoder_layer},
      {"lstm lstm_cell quantized_lstm quantized_lstm_cell_dynamic",
       with(recurrent_layers, Cell::lstm)},
      {"gru gru_cell quantized_gru quantized_gru_cell_dynamic", with(recurrent_layers, Cell::gru)},
      {"rnn_tanh rnn_relu rnn_tanh_cell rnn_relu_cell quantized_rnn_tanh_cell_dynamic "
       "quantized_rnn_relu_cell_dynamic",
       with(recurrent_layers, Cell::plain)},

      {"batch_norm native_batch_norm cudnn_batch_norm miopen_batch_norm _native_batch_norm_legit "
       "_native_batch_norm_legit_no_training _native_batch_norm_legit_functional "
       "_batch_norm_no_update batch_norm1d batch_norm2d batch_norm3d batch_norm_relu "
       "batch_norm2d_relu batch_norm3d_relu",
       batch_norm},
      {"instance_norm",
       [](const Call& c) {
         return c.integer("use_input_stats", 1) != 0
                    ? rules::layer_norm(c.in().elements(), c.has("weight"))
                    : rules::batch_norm(c.in().elements());
       }},
      {"layer_norm native_layer_norm group_norm native_group_norm",
       [](const Call& c) { return rules::layer_norm(c.in().elements(), c.has("weight")); }},
      {"rms_norm _fused_rms_norm _weight_norm _weight_norm_interface",
       [](const Call& c) { return rules::rms_norm(c.in().elements()); }},
      {"softmax _softmax _masked_softmax _safe_softmax log_softmax _log_softmax special_softmax "
       "special_log_softmax cross_entropy_loss",
       [](const Call& c) { return rules::softmax(c.in().elements()); }},

      {"max_pool1d max_pool2d max_pool3d max_pool1d_with_indices max_pool2d_with_indices "
       "max_pool3d_with_indices quantized_max_pool2d",
       with(pool, Pool::max)},
      {"avg_pool1d avg_pool2d avg_pool3d", with(pool, Pool::average)},
      {"adaptive_max_pool1d adaptive_max_pool2d adaptive_max_pool3d",
       with(adaptive_pool, Pool::max)},
      {"adaptive_avg_pool1d adaptive_avg_pool2d adaptive_avg_pool3d _adaptive_avg_pool2d "
       "_adaptive_avg_pool3d",
       with(adaptive_pool, Pool::average)},
      {"sum nansum mean nanmean prod amax amin argmax argmin all any cumsum cumprod cummax cummin "
       "count_nonzero bincount histc trace equal _is_all_true _is_any_true",
       per_input(1)},
      {"norm linalg_norm linalg_vector_norm frobenius_norm logsumexp logcumsumexp aminmax",
       per_input(2)},
      {"mse_loss l1_loss smooth_l1_loss huber_loss allclose binary_cross_entropy "
       "binary_cross_entropy_with_logits",
       per_input(3)},
      {"var std var_mean std_mean", per_input(4)},
      {"max min", extreme},
      {"cdist _cdist_forward pairwise_distance cosine_similarity", distances},
      {"embedding_bag _embedding_bag _embedding_bag_forward_only embedding_bag_byte "
       "embedding_bag_4bit",
       [](const Call& c) {
         return Operation{.kind = Kind::embedding}.then(
             rules::reduction(c.tensor("indices").elements() * c.out().size(-1)));
       }},

      {"add sub rsub subtract mul multiply div divide true_divide floor_divide remainder fmod pow "
       "float_power square neg negative abs absolute sign sgn floor "
       "ceil round trunc frac reciprocal sqrt rsqrt exp exp2 expm1 log log2 log10 log1p logit erf "
       "erfc erfinv lgamma digamma sin cos tan asin acos "
       "atan atan2 sinh cosh tanh asinh acosh atanh sinc hypot angle sigmoid log_sigmoid "
       "hardsigmoid relu relu6 leaky_relu prelu _prelu_kernel rrelu elu "
       "selu celu threshold hardtanh softplus softshrink hardshrink clamp clamp_min clamp_max clip "
       "maximum minimum fmax fmin copysign eq ne lt le gt ge "
       "logical_and logical_or logical_xor logical_not bitwise_and bitwise_or bitwise_xor "
       "bitwise_not bitwise_left_shift bitwise_right_shift and or "
       "xor iand ior ixor lshift rshift isnan isinf isfinite isneginf isposinf nan_to_num "
       "masked_fill outer ger kron diff add_scalar mul_scalar special_expit "
       "special_erf hann_window hamming_window blackman_window",
       per_output(1)},
      {"greater greater_equal less less_equal not_equal arcsin arccos arctan arctan2 arcsinh "
       "arccosh arctanh fix deg2rad rad2deg heaviside signbit gcd lcm ldexp nextafter i0",
       per_output(1)},
      {"isin",
       [](const Call& c) {
         return rules::comparison(
             c.out().elements(), c.has("test_elements") ? c.tensor("test_elements").elements() : 2);
       }},
      {"where",
       [](const Call& c) {
         return c.arguments.size() > 1 ? rules::elementwise(c.out().elements())
                                       : rules::comparison(c.in().elements(), 2);
       }},
      {"add_relu _add_relu mul_relu addcmul addcdiv addr glu xlogy", per_output(2)},
      {"lerp logaddexp isclose cross linalg_cross polar", per_output(3)},
      {"silu", per_output(rules::silu_operations)},
      {"hardswish", per_output(rules::hard_swish_operations)},
      {"mish", per_output(rules::mish_operations)},
      {"gelu", per_output(rules::gelu_operations)},
      {"quantize_per_tensor quantize_per_channel dequantize dequantize_per_tensor "
       "dequantize_per_channel",
       per_output(rules::quantize_operations)},
      {"quantize_per_tensor_dynamic fake_quantize_per_tensor_affine "
       "fake_quantize_per_channel_affine _fake_quantize_learnable_per_tensor_affine "
       "_fake_quantize_learnable_per_channel_affine fused_moving_avg_obs_fake_quant",
       per_output(2 * rules::quantize_operations)},
      {"dropout feature_dropout alpha_dropout feature_alpha_dropout native_dropout", dropout},
      {"scatter scatter_add scatter_reduce index_put _index_put_impl _unsafe_index_put index_add "
       "index_reduce",
       accumulate},
      {"col2im", [](const Call& c) { return rules::elementwise(c.in().elements()); }},

      {"interpolate upsample_nearest1d upsample_nearest2d upsample_nearest3d "
       "_upsample_nearest_exact1d _upsample_nearest_exact2d _upsample_nearest_exact3d "
       "upsample_linear1d upsample_bilinear2d upsample_trilinear3d upsample_bicubic2d "
       "_upsample_bilinear2d_aa _upsample_bicubic2d_aa _upsample_lanczos2d_aa __interpolate",
       [](const Call& c) { return rules::resize(c.in(), c.out(), taps_of(c)); }},
      {"grid_sampler grid_sampler_2d grid_sampler_3d", grid_sample},
      {"torchvision::roi_align", region_align},
      {"stft istft fft_fft fft_ifft fft_rfft fft_irfft fft_hfft fft_ihfft fft_fft2 fft_ifft2 "
       "fft_rfft2 fft_irfft2 fft_fftn fft_ifftn fft_rfftn fft_irfftn "
       "_fft_r2c _fft_c2r _fft_c2c",
       fourier},
      {"sort argsort topk kthvalue median mode", sort},
      {"_unique _unique2 unique_dim unique_consecutive",
       [](const Call& c) { return rules::comparison(c.in().elements(), c.in().elements()); }},
      {"torchvision::nms",
       [](const Call& c) { return rules::comparison(c.in(1).elements(), c.in(1).elements()); }},
      {"bucketize",
       [](const Call& c) { return rules::comparison(c.in().elements(), c.in(1).size(-1)); }},
      {"searchsorted",
       [](const Call& c) { return rules::comparison(c.out().elements(), c.in().size(-1)); }},
      {"nonzero nonzero_numpy argwhere",
       [](const Call& c) { return rules::comparison(c.in().elements(), 2); }},

      {"embedding embedding_byte embedding_4bit", just(Kind::embedding)},
      {"to _to_copy type_as contiguous cpu cuda resolve_conj resolve_neg to_dense to_mkldnn "
       "as_tensor to_sparse _to_sparse to_sparse_csr to_sparse_csc coalesce sparse_coo_tensor "
       "sparse_csr_tensor _autocast_to_reduced_precision _autocast_to_full_precision",
       copy_or_view},
      {"gather index _unsafe_index index_select take take_along_dim", gathering},
      {"cat concat concatenate cat_relu stack hstack vstack dstack column_stack clone copy "
       "lift_fresh_copy pad constant_pad_nd reflection_pad1d "
       "reflection_pad2d reflection_pad3d replication_pad1d replication_pad2d replication_pad3d "
       "_pad_circular repeat repeat_interleave tile roll flip "
       "fliplr flipud rot90 "
       "masked_select masked_scatter index_copy index_fill slice_scatter "
       "select_scatter diagonal_scatter pixel_shuffle pixel_unshuffle channel_shuffle im2col "
       "max_unpool2d max_unpool3d tril triu diag diag_embed one_hot "
       "complex int_repr fft_fftshift fft_ifftshift zeros ones full empty empty_strided eye arange "
       "range linspace tensor scalar_tensor zeros_like "
       "ones_like full_like empty_like new_zeros new_ones new_full new_empty new_empty_strided "
       "fill zero fill_diagonal resize rand randn randint randperm rand_like "
       "randn_like randint_like normal uniform bernoulli exponential multinomial "
       "_pack_padded_sequence _pad_packed_sequence pad_sequence",
       just(Kind::movement)},
      {"set random tril_indices triu_indices as_strided_scatter _efficientzerotensor block_diag "
       "cartesian_prod _nested_tensor_from_mask to_padded_tensor conj_physical "
       "_convert_weight_to_int4pack _convert_weight_to_int4pack_for_cpu",
       just(Kind::movement)},
      {"mH adjoint hsplit vsplit dsplit _conj indices _indices values _values crow_indices "
       "col_indices _add_batch_dim _remove_batch_dim",
       just(Kind::view)},
      {"export::access_subclass_inner_tensor", just(Kind::view)},
      {"permute transpose", transposition},
      {"view view_as _unsafe_view reshape reshape_as _reshape_alias flatten unflatten ravel "
       "squeeze unsqueeze t numpy_T mT swapaxes swapdims movedim "
       "moveaxis slice select narrow split split_with_sizes unsafe_split unsafe_split_with_sizes "
       "tensor_split chunk unsafe_chunk ConstantChunk unbind expand "
       "expand_as broadcast_to broadcast_tensors meshgrid unfold diagonal as_strided alias detach "
       "data requires_grad lift_fresh real imag conj "
       "view_as_real view_as_complex atleast_1d atleast_2d atleast_3d",
       just(Kind::view)},
      {"NumToTensor _shape_as_tensor size sym_size sym_numel sym_stride item _local_scalar_dense "
       "is_nonzero result_type",
       just(Kind::shape)},
  };
  return table;
}

const Translator* rule_for(const std::string& op) {
  const std::string name = plain_name(op);
  const Translator* translator = translators().find(name);
  if (translator == nullptr) translator = backward_rule(name);
  if (translator == nullptr) translator = server_rule(name);
  return translator != nullptr ? translator : gpu_rule(name);
}

}  // namespace

std::string plain_name(const std::string& op) {
  if (!one_of(namespace_of(op), "aten prim quantized quantized_decomposed prepacked")) return op;
  std::string name = normalized_operator(op);
  if (name.ends_with("_copy") && name != "_foreach_copy" && translators().find(name) == nullptr)
    name.resize(name.size() - 5);
  return name;
}

bool has_rule(const std::string& op) { return rule_for(op) != nullptr; }

bool is_random(const Call& call) {
  const std::string name = plain_name(call.op);
  return name.starts_with("rand") ||
         one_of(name, "normal uniform bernoulli exponential multinomial poisson") ||
         (name.contains("dropout") && call.integer("train") != 0);
}

Operation translate(const Call& call) {
  const Translator* translator = rule_for(call.op);
  Operation operation = translator != nullptr ? (*translator)(call) : Operation{};
  count_sparse(call, operation);
  count_complex(call, operation);
  operation.copies = operation.kind == Kind::view && call.copies;
  const bool mutates =
      (call.op.ends_with('_') && !call.op.ends_with("__")) || call.op.contains("::__i");
  operation.in_place = writes_memory(operation.kind) &&
                       (call.aliases || (mutates && !call.op.ends_with("interpolate")));
  operation.hints = {.causal = call.integer("is_causal") != 0 || call.integer("causal") != 0,
                     .channels_last = call.channels_last,
                     .batch_first = call.integer("batch_first") != 0};
  return operation;
}

}  // namespace layerheat::aten
