#include "core/sources/onnx/operators.h"

#include <functional>

#include "core/base/name_table.h"
#include "core/model/costs/rules.h"
#include "core/model/graph/names.h"
#include "core/sources/onnx/variants.h"

namespace layerheat::onnx_import {
namespace {

using Translator = std::function<Operation(const Call&)>;

Translator just(Kind kind) {
  return [kind](const Call&) { return Operation{.kind = kind}; };
}
Translator per_output(int operations) {
  return [operations](const Call& call) {
    return rules::elementwise(call.out().elements(), operations);
  };
}
Translator per_input(int operations) {
  return [operations](const Call& call) {
    return rules::reduction(call.in(0).elements(), operations);
  };
}

rules::Window window_of(const Call& call) {
  return {call.integers("kernel_shape"), call.integers("strides"), call.integers("dilations")};
}

Operation convolution(const Call& call) {
  TensorType weight = call.in(1);
  if (call.node->op_type() == "NhwcConv" && weight.rank() > 2)
    std::ranges::rotate(weight.shape->begin() + 1, weight.shape->end() - 1, weight.shape->end());
  return rules::convolution(weight, call.out(), call.has(2), window_of(call));
}

Operation deformable_convolution(const Call& call) {
  const Count samples =
      call.out().elements() / call.out().size(1) * call.in(0).size(1) * call.in(1).span(2);
  return rules::convolution(call.in(1), call.out(), call.has(3), window_of(call))
      .then(rules::interpolation(samples, 2, call.out().rank() - 2));
}

Operation matrix_product(const Call& call) {
  std::int64_t axis = -1;
  if (call.integer("transA") != 0 && call.in(0).rank() > 1)
    axis = call.integer("transBatchA") != 0 ? 0 : -2;
  Count inner = call.in(0).size(axis);
  if (!inner.known() && call.node->op_type() == "MatMul")
    inner = call.in(1).size(call.in(1).rank() == 1 ? 0 : -2);
  return rules::product(call.out().elements(), inner, call.has(2));
}

Operation einsum(const Call& call) {
  std::vector<TensorType> operands;
  operands.reserve(call.inputs.size());
  for (std::size_t slot = 0; slot < call.inputs.size(); ++slot) operands.push_back(call.in(slot));
  return rules::einsum(call.text("equation"), operands);
}

Operation recurrent(const Call& call, rules::Cell cell) {
  const Count directions = call.in(1).size(0);
  const Count weights = (call.in(1).elements() + call.in(2).elements()) / directions;
  const Count hidden = call.integer("hidden_size", call.in(2).size(2).value());
  return Operation{.kind = Kind::recurrent}.then(
      rules::recurrent(cell, call.in(0).span(0, 2), weights, hidden, call.has(3)), directions);
}

Operation global_pool(const Call& call, rules::Pool type) {
  if (call.integer("channels_last") != 0)
    return rules::pool(type, call.out(), {.kernel = {call.in(0).span(1, -1).value()}});
  return rules::adaptive_pool(type, call.in(0), call.out(), call.in(0).rank() - 2);
}

int taps_of(const std::string& mode) {
  if (mode.contains("cubic")) return 4;
  return mode.contains("linear") ? 2 : 1;
}

Operation gather(const Call& call) {
  const TensorType& table = call.in(0);
  const bool numbers = is_float(table.dtype) || bits_of(table.dtype).value() <= 8;
  // A scalar index is a view, like x[i] in PyTorch.
  if (call.in(1).rank() == 0) return {.kind = Kind::view};
  return {.kind = table.rank() == 2 && numbers && call.integer("axis") == 0 ? Kind::embedding
                                                                            : Kind::movement};
}

Operation transpose(const Call& call) {
  Shape permutation = call.integers("perm");
  for (int axis = call.in(0).rank() - 1; call.attribute("perm") == nullptr && axis >= 0; --axis)
    permutation.push_back(axis);
  return rules::transposition(std::move(permutation));
}

Operation scatter(const Call& call) {
  return call.text("reduction", "none") == "none" ? Operation{.kind = Kind::movement}
                                                  : rules::elementwise(call.in(2).elements());
}

Operation skip_norm(const Call& call) {
  const Count elements = call.in(0).elements();
  const bool simplified = call.op.contains("Simplified");
  const bool bias = call.has(simplified ? 3 : 4);
  return (simplified ? rules::rms_norm(elements) : rules::layer_norm(elements))
      .then(rules::elementwise(elements, bias ? 2 : 1));
}

Operation group_norm(const Call& call) {
  const Count elements = call.in(0).elements();
  const int more = (call.integer("activation") != 0 ? rules::silu_operations : 0) +
                   (call.has(3) ? 1 : 0) + (call.has(4) ? 1 : 0);
  return more == 0 ? rules::layer_norm(elements)
                   : rules::layer_norm(elements).then(rules::elementwise(elements, more));
}

Operation fourier(const Call& call) {
  if (call.op == "STFT") {
    const Count length = call.has(3)
                             ? static_cast<std::int64_t>(call.input(3).number().value_or(-1))
                             : call.in(2).size(0);
    return rules::fourier(call.out().span(0, 2), length);
  }
  const auto axis =
      call.has(2) ? call.input(2).number() : call.integer("axis", call.opset >= 20 ? -2 : 1);
  if (!axis) return rules::fourier(Count::unknown(), Count::unknown());
  const Count given = call.in(0).size(static_cast<std::int64_t>(*axis));
  return rules::fourier(
      call.in(0).span(0, -1) / given,
      call.has(1) ? static_cast<std::int64_t>(call.input(1).number().value_or(-1)) : given);
}

Operation region_align(const Call& call) {
  // With no fixed sampling ratio the number of samples follows from each region's size.
  const Count ratio = call.integer("sampling_ratio") > 0 ? call.integer("sampling_ratio") : -1;
  return rules::interpolation(call.out().elements() * ratio * ratio, 2, 2);
}

const NameTable<Translator>& translators() {
  using rules::Cell;
  using rules::Pool;
  static const NameTable<Translator> table{
      {"Conv", convolution},
      {"DeformConv", deformable_convolution},
      {"ConvTranspose",
       [](const Call& c) {
         return rules::transposed_convolution(c.in(0), c.in(1), c.out(), c.has(2), window_of(c));
       }},
      {"MatMul Gemm", matrix_product},
      {"MatMulNBits MatMulBnb4",
       [](const Call& c) {
         return rules::product(c.out().elements(), c.integer("K", -1), c.has(5));
       }},
      {"Einsum", einsum},
      {"Attention QAttention MultiHeadAttention GroupQueryAttention", translate_attention},
      {"RNN", std::bind_back(recurrent, Cell::plain)},
      {"GRU", std::bind_back(recurrent, Cell::gru)},
      {"LSTM", std::bind_back(recurrent, Cell::lstm)},

      {"BatchNormalization",
       [](const Call& c) {
         return c.integer("training_mode") != 0 ? rules::layer_norm(c.in(0).elements())
                                                : rules::batch_norm(c.in(0).elements());
       }},
      {"LayerNormalization InstanceNormalization GroupNormalization",
       [](const Call& c) { return rules::layer_norm(c.in(0).elements()); }},
      {"MeanVarianceNormalization",
       [](const Call& c) { return rules::layer_norm(c.in(0).elements(), false); }},
      {"RMSNormalization SimplifiedLayerNormalization LpNormalization",
       [](const Call& c) { return rules::rms_norm(c.in(0).elements()); }},
      {"SkipLayerNormalization SkipSimplifiedLayerNormalization", skip_norm},
      {"GroupNorm SkipGroupNorm", group_norm},
      {"EmbedLayerNormalization QEmbedLayerNormalization",
       [](const Call& c) {
         return rules::layer_norm(c.out().elements())
             .then(rules::elementwise(c.out().elements(), c.has(1) ? 2 : 1));
       }},
      {"LRN",
       [](const Call& c) {
         return Operation{.kind = Kind::norm}.then(
             rules::elementwise(c.out().elements(), Count(c.integer("size")) + 5));
       }},
      {"Softmax LogSoftmax SoftmaxCrossEntropyLoss",
       [](const Call& c) { return rules::softmax(c.in(0).elements()); }},
      {"BiasSoftmax",
       [](const Call& c) {
         return rules::softmax(c.in(0).elements()).then(rules::elementwise(c.in(0).elements()));
       }},

      {"MaxPool", [](const Call& c) { return rules::pool(Pool::max, c.out(), window_of(c)); }},
      {"AveragePool LpPool",
       [](const Call& c) { return rules::pool(Pool::average, c.out(), window_of(c)); }},
      {"GlobalMaxPool", std::bind_back(global_pool, Pool::max)},
      {"GlobalAveragePool GlobalLpPool", std::bind_back(global_pool, Pool::average)},
      {"ReduceSum ReduceMean ReduceMax ReduceMin ReduceProd ReduceLogSum ArgMax ArgMin CumSum "
       "CumProd Hardmax",
       per_input(1)},
      {"ReduceL1 ReduceL2 ReduceSumSquare ReduceLogSumExp", per_input(2)},
      {"NegativeLogLikelihoodLoss",
       [](const Call& c) { return rules::reduction(c.in(1).elements()); }},

      {"Add Sub Mul Div Mod Pow Neg Abs Sign Floor Ceil Round Reciprocal Sqrt Exp Log Erf Sin Cos "
       "Tan Asin Acos Atan Sinh Cosh Tanh "
       "Asinh Acosh Atanh Sigmoid HardSigmoid Relu LeakyRelu PRelu Elu Selu Celu ThresholdedRelu "
       "Softplus Softsign Shrink Clip "
       "Equal Less LessOrEqual Greater GreaterOrEqual And Or Xor Not BitwiseAnd BitwiseOr "
       "BitwiseXor BitwiseNot BitShift IsNaN IsInf "
       "Where Scale HannWindow HammingWindow BlackmanWindow",
       per_output(1)},
      {"Sum Mean Max Min",
       [](const Call& c) {
         return rules::elementwise(c.out().elements(),
                                   std::ssize(c.inputs) - (c.op == "Mean" ? 0 : 1));
       }},
      {"HardSwish", per_output(rules::hard_swish_operations)},
      {"Swish QuickGelu", per_output(rules::silu_operations)},
      {"Mish", per_output(rules::mish_operations)},
      {"Gelu FastGelu BiasGelu",
       [](const Call& c) {
         return rules::elementwise(c.out().elements(), rules::gelu_operations + (c.has(1) ? 1 : 0));
       }},
      {"BiasSplitGelu", per_output(rules::gelu_operations + 3)},
      {"BiasAdd BiasDropout ImageScaler Affine", per_output(2)},
      {"ScaledTanh ParametricSoftplus", per_output(3)},
      {"RotaryEmbedding", per_output(3)},
      {"QuantizeLinear DequantizeLinear", per_output(rules::quantize_operations)},
      {"DynamicQuantizeLinear", per_output(rules::quantize_operations + 2)},
      {"ScatterND ScatterElements Scatter", scatter},
      {"Col2Im", [](const Call& c) { return rules::elementwise(c.in(0).elements()); }},

      {"Resize Upsample",
       [](const Call& c) { return rules::resize(c.in(0), c.out(), taps_of(c.text("mode"))); }},
      {"GridSample",
       [](const Call& c) {
         return rules::interpolation(c.out().elements(), taps_of(c.text("mode", "linear")),
                                     c.out().rank() - 2);
       }},
      {"AffineGrid",
       [](const Call& c) { return rules::product(c.out().elements(), c.in(0).size(-1)); }},
      {"RoiAlign", region_align},
      {"DFT STFT", fourier},
      {"TopK",
       [](const Call& c) {
         return rules::comparison(c.in(0).elements(), c.out().size(c.integer("axis", -1)));
       }},
      {"Unique",
       [](const Call& c) { return rules::comparison(c.in(0).elements(), c.in(0).elements()); }},
      {"NonMaxSuppression",
       [](const Call& c) { return rules::comparison(c.in(1).elements(), c.in(1).size(-1)); }},
      {"NonZero", [](const Call& c) { return rules::comparison(c.in(0).elements(), 2); }},

      {"Gather", gather},
      {"GatherBlockQuantized",
       [](const Call& c) {
         return Operation{.kind = Kind::embedding}.then(
             rules::elementwise(c.out().elements(), rules::quantize_operations));
       }},
      {"Cast CastLike",
       [](const Call& c) {
         return Operation{.kind = c.in(0).dtype == c.out().dtype ? Kind::view : Kind::movement};
       }},
      {"Concat QLinearConcat ConcatFromSequence Pad Tile GatherElements GatherND Compress "
       "DepthToSpace SpaceToDepth ReverseSequence Trilu "
       "OneHot EyeLike ConstantOfShape Range MaxUnpool CenterCropPad TensorScatter RandomNormal "
       "RandomNormalLike RandomUniform "
       "RandomUniformLike Bernoulli Multinomial MemcpyFromHost MemcpyToHost ConstantFill",
       just(Kind::movement)},
      {"Transpose", transpose},
      {"Reshape Flatten Squeeze Unsqueeze Slice Split Expand Identity Dropout BitCast Crop "
       "DynamicSlice",
       just(Kind::view)},
      {"Shape Size SequenceLength OptionalHasElement", just(Kind::shape)},
      {"Constant", just(Kind::constant)},
      {"If Loop Scan SequenceMap SequenceEmpty SequenceConstruct SequenceInsert SequenceErase "
       "SequenceAt SplitToSequence Optional OptionalGetElement",
       just(Kind::control)},
  };
  return table;
}

/// Translates ONNX Runtime's NCHWc operators. They also compute on the padding channels, so those
/// count.
Operation translate_blocked(const Call& call) {
  if (call.op.starts_with("Reorder")) return {.kind = Kind::movement};
  if (!one_of(call.op, "Conv MaxPool AveragePool GlobalMaxPool GlobalAveragePool Upsample"))
    return {};
  Operation operation = (*translators().find(call.op))(call);
  const int fused = (call.has(3) ? 1 : 0) + (call.text("activation").empty() ? 0 : 1);
  return fused > 0 ? operation.then(rules::elementwise(call.out().elements(), fused)) : operation;
}

}  // namespace

Operation translate(const Call& call) {
  const std::string& domain = call.node->domain();
  if (is_blocked(domain)) return translate_blocked(call);
  if (is_qonnx(domain))
    return is_qonnx_quantizer(call.op)
               ? rules::elementwise(call.out().elements(), Count(2) * rules::quantize_operations)
               : Operation{};
  if (!domain.empty() && domain != "com.microsoft") return {};
  if (const Variant* variant = variant_of(call.op)) {
    Operation operation = translate(as_standard(call, *variant));
    operation.hints.channels_last = call.integer("channels_last") != 0;
    const int extra = variant->extra_operations + (call.op == "FusedConv" && call.has(3) ? 1 : 0);
    return extra > 0 ? operation.then(rules::elementwise(call.out().elements(), extra)) : operation;
  }
  const Translator* translator = translators().find(call.op);
  Operation operation = translator != nullptr ? (*translator)(call) : Operation{};
  operation.hints.causal = operation.kind == Kind::attention && call.integer("is_causal") != 0;
  operation.hints.channels_last = call.integer("channels_last") != 0;
  operation.copies = operation.kind == Kind::view && copies_in_onnx(call.op);
  return operation;
}

bool draws_random(const std::string& op) {
  return one_of(
      op, "RandomNormal RandomNormalLike RandomUniform RandomUniformLike Bernoulli Multinomial");
}

}  // namespace layerheat::onnx_import
