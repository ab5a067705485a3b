// PyTorch's rules for the shapes of results.
#include <algorithm>
#include <functional>

#include "core/base/name_table.h"
#include "core/model/graph/limits.h"
#include "core/sources/aten/operators.h"
#include "core/sources/aten/recorded.h"

namespace layerheat::aten {
namespace {

using Sizes = std::optional<Shape>;
using SizeRule = std::function<Sizes(const Call&)>;

constexpr std::int64_t largest_size = std::int64_t{1} << 30U;

bool is_modest(const Shape& values) {
  return std::ranges::all_of(
      values, [](std::int64_t value) { return value >= -largest_size && value <= largest_size; });
}

Sizes broadcast(const Sizes& a, const Sizes& b) {
  if (!a || !b) return std::nullopt;
  Shape sizes = a->size() >= b->size() ? *a : *b;
  const Shape& shorter = a->size() >= b->size() ? *b : *a;
  for (std::size_t back = 1; back <= shorter.size(); ++back) {
    if (std::int64_t& size = sizes[sizes.size() - back]; size == 1)
      size = shorter[shorter.size() - back];
  }
  return sizes;
}

/// Returns the shape with its last `dropped` axes replaced by `more`.
Sizes with_ending(const TensorType& type, int dropped, const Shape& more) {
  if (type.rank() < dropped) return std::nullopt;
  Shape sizes(type.shape->begin(), type.shape->end() - dropped);
  sizes.insert(sizes.end(), more.begin(), more.end());
  return sizes;
}

Sizes with_size(const TensorType& type, std::int64_t axis, Count size) {
  if (axis < -type.rank() || axis >= type.rank()) return std::nullopt;
  Shape sizes = *type.shape;
  sizes[static_cast<std::size_t>(axis < 0 ? axis + type.rank() : axis)] = size.value();
  return sizes;
}

Sizes matrix_product(const TensorType& a, const TensorType& b) {
  if (a.rank() < 1 || b.rank() < 1) return std::nullopt;
  Sizes sizes = broadcast(with_ending(a, std::min(a.rank(), 2), {}),
                          with_ending(b, std::min(b.rank(), 2), {}));
  if (a.rank() > 1) sizes->push_back(a.size(-2).value());
  if (b.rank() > 1) sizes->push_back(b.size(-1).value());
  return sizes;
}

/// Returns the output sizes of a sliding window on each of the input's last axes.
Sizes window_outputs(const Call& call, const Shape& kernel, const Shape& stride, bool transposed) {
  const Shape& padding = call["padding"].integers;
  const bool unrecorded = stride.empty() || padding.empty() || call["dilation"].text == "?";
  const Shape& extra = call["output_padding"].integers;
  const Shape& dilation = call["dilation"].integers;
  if (unrecorded || !call.in().complete() || call.in().rank() <= std::ssize(kernel) ||
      !std::ranges::all_of(std::array{kernel, stride, padding, extra, dilation, *call.in().shape},
                           is_modest))
    return std::nullopt;
  Shape sizes;
  for (std::size_t axis = 0; axis < kernel.size(); ++axis) {
    const auto at = [&](const Shape& values, std::int64_t otherwise) {
      return values.empty() ? otherwise : values[std::min(axis, values.size() - 1)];
    };
    const std::int64_t size =
        call.in().size(static_cast<std::int64_t>(axis) - std::ssize(kernel)).value();
    const std::int64_t step = std::max<std::int64_t>(at(stride, 1), 1);
    const std::int64_t reach = (at(dilation, 1) * (kernel[axis] - 1)) + 1;
    const std::int64_t pad = at(padding, 0);
    std::int64_t windows =
        ((size + (2 * pad) - reach + (call.integer("ceil_mode") != 0 ? step - 1 : 0)) / step) + 1;
    // No window starts in the padding on the right.
    if (call.integer("ceil_mode") != 0 && (windows - 1) * step >= size + pad) --windows;
    sizes.push_back(std::max<std::int64_t>(
        transposed ? ((size - 1) * step) - (2 * pad) + reach + at(extra, 0) : windows, -1));
  }
  return sizes;
}

Sizes convolved(const Call& call) {
  const TensorType& weight = call.tensor("weight");
  if (weight.rank() < 3) return std::nullopt;
  const bool transposed = call.op.contains("transpose") || call.integer("transposed") != 0;
  Sizes sizes = window_outputs(call, {weight.shape->begin() + 2, weight.shape->end()},
                               call["stride"].integers, transposed);
  if (!sizes) return std::nullopt;
  sizes->insert(
      sizes->begin(),
      (transposed ? weight.size(1) * call.integer("groups", -1) : weight.size(0)).value());
  return with_ending(call.in(), weight.rank() - 1, *sizes);
}

int axes_in_name(const Call& call) {
  return call.op.contains("3d") ? 3 : 2 - (call.op.contains("1d") ? 1 : 0);
}

Sizes pooled(const Call& call) {
  Shape kernel = call["kernel_size"].integers;
  if (kernel.empty()) return std::nullopt;
  kernel.resize(static_cast<std::size_t>(axes_in_name(call)), kernel[0]);
  const Sizes sizes = window_outputs(
      call, kernel, call["stride"].integers.empty() ? kernel : call["stride"].integers, false);
  return sizes ? with_ending(call.in(), axes_in_name(call), *sizes) : std::nullopt;
}

Sizes resized(const Call& call) {
  Shape sizes = call["output_size"].integers;
  if (sizes.empty()) return std::nullopt;
  sizes.resize(static_cast<std::size_t>(axes_in_name(call)), sizes[0]);
  return with_ending(call.in(), axes_in_name(call), sizes);
}

Sizes reduced(const Call& call) {
  if (call.has("other")) return broadcast(call.in(0).shape, call.in(1).shape);
  if (!call.in().shape || call["dim"].text == "?") return std::nullopt;
  const Shape& axes = call["dim"].integers;
  Shape sizes;
  for (int axis = 0; axis < call.in().rank(); ++axis) {
    const bool goes =
        axes.empty() ||
        std::ranges::count(axes, axis) + std::ranges::count(axes, axis - call.in().rank()) > 0;
    if (!goes || call.integer("keepdim") != 0)
      sizes.push_back(goes ? 1 : call.in().size(axis).value());
  }
  return sizes;
}

Sizes joined_along(const Call& call) {
  if (call["dim"].integers.empty()) return std::nullopt;
  const std::int64_t axis = call.integer("dim");
  std::vector<TensorType> parts = call["tensors"].tensors;
  if (call.op.ends_with("stack")) {
    const int rank = call.in().rank();
    if (rank < 0 || axis > rank || axis < -rank - 1) return std::nullopt;
    Shape sizes = *call.in().shape;
    sizes.insert(sizes.begin() + (axis < 0 ? axis + rank + 1 : axis), std::ssize(parts));
    return sizes;
  }
  std::erase_if(parts, [](const TensorType& part) { return part.shape == Shape{0}; });
  Count length = 0;
  for (const TensorType& part : parts) length += part.size(axis);
  return parts.empty() ? std::nullopt : with_size(parts[0], axis, length);
}

Sizes padded(const Call& call) {
  const Shape& pads = call["pad"].integers;
  if (pads.empty() || !is_modest(pads) || !call.in().complete() || !is_modest(*call.in().shape) ||
      std::ssize(pads) / 2 > call.in().rank())
    return std::nullopt;
  Shape sizes = *call.in().shape;
  for (std::size_t pair = 0; pair < pads.size() / 2; ++pair)
    sizes[sizes.size() - 1 - pair] += pads[2 * pair] + pads[(2 * pair) + 1];
  return sizes;
}

Sizes repeated(const Call& call) {
  Shape sizes = call["repeats"].integers;
  if (sizes.empty() || call.in().rank() < 0 || std::ssize(sizes) < call.in().rank())
    return std::nullopt;
  for (int back = 1; back <= call.in().rank(); ++back)
    *(sizes.end() - back) = (call.in().size(-back) * *(sizes.end() - back)).value();
  return sizes;
}

Sizes reshaped(const Call& call) {
  Shape sizes = call["size"].integers;
  // A single number may instead be the dtype in `view(dtype)`.
  if (sizes.empty() || (sizes.size() == 1 && sizes[0] != -1 && call.in().elements() != sizes[0]))
    return std::nullopt;
  if (const auto open = std::ranges::find(sizes, -1); open != sizes.end()) {
    *open = 1;
    *open = (call.in().elements() / TensorType{{}, sizes}.elements()).value();
  }
  return sizes;
}

Sizes recurrent_output(const Call& call) {
  const std::vector<TensorType>& states = call["hx"].tensors;
  const Count width = (states.empty() ? Count::unknown() : states[0].size(-1)) *
                      (call.integer("bidirectional") != 0 ? 2 : 1);
  return with_ending(call.in(), 1, {width.value()});
}

/// Queries may be broadcast over the batch, and keys over groups of heads.
Sizes attention_output(const Call& call) {
  const Sizes queries = with_ending(call.in(), 1, {call.in(2).size(-1).value()});
  return broadcast(queries, with_ending(call.in(1), 2, {1, 1}));
}

SizeRule like(std::size_t operand) {
  return [operand](const Call& call) { return call.in(operand).shape; };
}

const SizeRule* size_rule(const std::string& name) {
  static const NameTable<SizeRule> table{
      {"conv1d conv2d conv3d convolution _convolution conv_transpose1d conv_transpose2d "
       "conv_transpose3d cudnn_convolution "
       "cudnn_convolution_relu cudnn_convolution_add_relu mkldnn_convolution miopen_convolution",
       convolved},
      {"linear _weight_int8pack_mm",
       [](const Call& c) {
         return with_ending(c.in(), 1,
                            c.in(1).rank() == 1 ? Shape() : Shape{c.in(1).size(0).value()});
       }},
      {"matmul linalg_matmul mm bmm mv dot vdot _int_mm _scaled_mm",
       [](const Call& c) { return matrix_product(c.in(0), c.in(1)); }},
      {"addmm addmv baddbmm _addmm_activation",
       [](const Call& c) { return matrix_product(c.in(1), c.in(2)); }},
      {"_grouped_mm",
       [](const Call& c) {
         return c.in(1).rank() == 3 ? with_ending(c.in(), 1, {c.in(1).size(-1).value()})
                                    : std::nullopt;
       }},
      {"outer ger",
       [](const Call& c) { return with_ending(c.in(), 0, {c.in(1).size(0).value()}); }},
      {"scaled_dot_product_attention _scaled_dot_product_attention_math "
       "_scaled_dot_product_flash_attention "
       "_scaled_dot_product_flash_attention_for_cpu _scaled_dot_product_efficient_attention "
       "_scaled_dot_product_cudnn_attention",
       attention_output},
      {"lstm gru rnn_tanh rnn_relu lstm_cell gru_cell rnn_tanh_cell rnn_relu_cell",
       recurrent_output},
      {"max_pool1d max_pool2d max_pool3d max_pool1d_with_indices max_pool2d_with_indices "
       "max_pool3d_with_indices avg_pool1d avg_pool2d avg_pool3d",
       pooled},
      {"adaptive_avg_pool1d adaptive_avg_pool2d adaptive_avg_pool3d _adaptive_avg_pool2d "
       "_adaptive_avg_pool3d "
       "adaptive_max_pool1d adaptive_max_pool2d adaptive_max_pool3d upsample_nearest1d "
       "upsample_nearest2d upsample_nearest3d "
       "upsample_linear1d upsample_bilinear2d upsample_trilinear3d upsample_bicubic2d",
       resized},
      {"sum mean prod amax amin argmax argmin all any logsumexp max min var std linalg_vector_norm "
       "norm",
       reduced},
      {"cat concat stack", joined_along},
      {"cross_entropy_loss nll_loss nll_loss_nd nll_loss_forward mse_loss l1_loss smooth_l1_loss",
       [](const Call& c) { return c.integer("reduction") > 0 ? Sizes(Shape()) : std::nullopt; }},
      {"pad constant_pad_nd", padded},
      {"repeat", repeated},
      {"view reshape _unsafe_view", reshaped},
      {"embedding",
       [](const Call& c) { return with_ending(c.in(1), 0, {c.in().size(1).value()}); }},
      {"embedding_backward embedding_dense_backward",
       [](const Call& c) { return Shape{c.integer("num_weights", -1), c.in().size(-1).value()}; }},
      {"index_select",
       [](const Call& c) {
         return with_size(c.in(), c.integer("dim", largest_size), c.in(1).elements());
       }},
      {"topk",
       [](const Call& c) {
         return with_size(c.in(), c.integer("dim", largest_size), c.integer("k", -1));
       }},
      {"glu",
       [](const Call& c) {
         return with_size(c.in(), c.integer("dim", largest_size),
                          c.in().size(c.integer("dim")) / 2);
       }},
      {"gather nll_loss_backward max_pool2d_with_indices_backward max_pool3d_with_indices_backward "
       "avg_pool2d_backward avg_pool3d_backward "
       "_adaptive_avg_pool2d_backward _adaptive_avg_pool3d_backward mse_loss_backward",
       like(1)},
      {"_flash_attention_forward _efficient_attention_forward _cudnn_attention_forward "
       "flash_attn::_flash_attn_forward flash_attn::_flash_attn_varlen_forward "
       "torch_attn::_varlen_attn",
       attention_output},
      {"batch_norm_elemt _fused_dropout _masked_scale", like(0)},
      {"_native_multi_head_attention _transformer_encoder_layer_fwd softmax _softmax _safe_softmax "
       "log_softmax _log_softmax "
       "_softmax_backward_data _log_softmax_backward_data cumsum cumprod sort argsort clone "
       "contiguous to _to_copy type_as copy detach alias "
       "fill zero normal uniform bernoulli exponential zeros_like ones_like full_like empty_like "
       "rand_like randn_like dropout feature_dropout "
       "alpha_dropout native_dropout flip roll tril triu scatter scatter_add scatter_reduce "
       "index_put _index_put_impl index_add index_copy "
       "index_fill masked_scatter slice_scatter select_scatter prelu _prelu_kernel channel_shuffle",
       like(0)}};
  return table.find(name);
}

std::vector<TensorType> operands_of(const Call& call) {
  std::vector<TensorType> all;
  for (const Argument& argument : call.arguments)
    all.insert(all.end(), argument.tensors.begin(), argument.tensors.end());
  return all;
}

bool is_whole(DType dtype) {
  return dtype != DType::unknown && !is_float(dtype) && dtype != DType::complex64 &&
         dtype != DType::complex128;
}

/// Returns the result type of a reduction, a softmax or the like. `dtype` is recorded as its number
/// in c10::ScalarType.
DType result_type(const Call& call, const std::string& name) {
  using enum DType;
  constexpr std::array numbered{uint8,   int8,    int16,   int32,     int64,      float16,
                                float32, float64, unknown, complex64, complex128, boolean,
                                unknown, unknown, unknown, bfloat16};
  if (const auto number = static_cast<std::size_t>(call.integer("dtype", -1));
      !call["dtype"].integers.empty())
    return number < numbered.size() ? numbered.at(number) : unknown;
  if (call.integer("half_to_float") != 0) return float32;
  if (one_of(name, "all any")) return boolean;
  if (name.ends_with("_mm") && name != "_grouped_mm") return unknown;
  const bool widens = one_of(name, "sum prod cumsum cumprod") && is_whole(call.in().dtype) &&
                      !call.op.ends_with('_');
  return widens || one_of(name, "argmax argmin argsort") ? int64 : call.in().dtype;
}

/// Promotes types as PyTorch does: floats win over integers, and otherwise a scalar does not widen
/// a tensor.
TensorType elementwise_result(const Call& call, const std::string& name) {
  TensorType result{.shape = Shape()};
  std::tuple<bool, bool, std::int64_t> strongest;
  const std::vector<TensorType> operands = operands_of(call);
  for (const TensorType& operand : operands) {
    result.shape = broadcast(result.shape, operand.shape);
    const std::tuple strength(is_float(operand.dtype), operand.rank() != 0,
                              bits_of(operand.dtype).value());
    if (strength > strongest) result.dtype = operand.dtype;
    strongest = std::max(strongest, strength);
  }
  if (std::get<0>(strongest) && !std::get<1>(strongest) && result.rank() > 0)
    result.dtype = DType::float32;
  if (is_whole(result.dtype)) {
    const auto is_real = [](const Argument& each) { return each.text.contains('.'); };
    if (std::ranges::any_of(call.arguments, is_real) ||
        one_of(name,
               "div divide true_divide reciprocal sqrt rsqrt exp exp2 expm1 log log2 log10 log1p "
               "logit "
               "sigmoid erf erfc erfinv sin cos tan sinh cosh tanh asin acos atan atan2 asinh "
               "acosh atanh"))
      result.dtype = DType::float32;
    // The rounding mode, a string, is not recorded.
    if (one_of(name, "div divide") && call.arguments.size() > 2) result.dtype = DType::unknown;
  }
  if (one_of(name, "eq ne lt le gt ge isnan isinf isfinite isclose") ||
      name.starts_with("logical_"))
    result.dtype = DType::boolean;
  return operands.empty() ? TensorType() : result;
}

std::vector<TensorType> written_arguments(const Call& call, std::string_view uses) {
  std::vector<TensorType> outputs;
  for (std::size_t place = 0; place < std::min(uses.size(), call.arguments.size()); ++place) {
    if (uses[place] == 'w' || uses[place] == 'b')
      outputs.insert(outputs.end(), call.arguments[place].tensors.begin(),
                     call.arguments[place].tensors.end());
  }
  if (outputs.empty()) outputs.emplace_back();
  return outputs;
}

std::vector<TensorType> wanted_gradients(const Call& call) {
  const Shape& wanted = call["output_mask"].integers;
  if (wanted.size() < 2) return {TensorType()};
  const TensorType& weight = call.tensor("weight");
  const std::array all{call.tensor("input"), weight,
                       TensorType{weight.dtype, Shape{call.tensor("grad_output").size(1).value()}}};
  std::vector<TensorType> outputs;
  for (std::size_t place = 0; place < std::min(wanted.size(), all.size()); ++place) {
    if (wanted[place] != 0) outputs.push_back(all.at(place));
  }
  return outputs;
}

}  // namespace

std::vector<TensorType> outputs_of(const Call& call) {
  const std::string name = plain_name(call.op);
  if (const std::string_view uses = argument_uses(call.op); !uses.empty())
    return written_arguments(call, uses);
  if (name.ends_with("convolution_backward")) return wanted_gradients(call);
  if (name.starts_with("_scaled_dot_product") && name.ends_with("_backward"))
    return {call.in(1), call.in(2), call.in(3)};
  if (name.contains("_foreach_") && name != "_foreach_norm" && !call.arguments.empty())
    return call.arguments[0].tensors;
  if (const SizeRule* rule = size_rule(name)) {
    const TensorType result{result_type(call, name), (*rule)(call)};
    return {result.rank() <= most_rank ? result : TensorType()};
  }
  if (name == "where")
    return {call.arguments.size() > 1 ? elementwise_result(call, name) : TensorType()};
  const Kind kind = translate({.op = call.op}).kind;
  const bool reshapes = one_of(name, "kron diff col2im addr index_reduce") ||
                        name.ends_with("_window") || name.contains("quant") ||
                        name.starts_with("_foreach") || name.starts_with("_fused_") ||
                        name.starts_with("_unsafe");
  if (kind == Kind::norm && !name.starts_with("_weight_norm")) return {call.in()};
  if (kind == Kind::elementwise && call.op.ends_with('_') && !call.op.ends_with("__") && !reshapes)
    return {call.in()};
  return {kind == Kind::elementwise && !reshapes ? elementwise_result(call, name) : TensorType()};
}

}  // namespace layerheat::aten
