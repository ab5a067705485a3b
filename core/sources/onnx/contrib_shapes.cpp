// The output types of ONNX Runtime's own operators (com.microsoft).
#include <algorithm>

#include "core/base/name_table.h"
#include "core/sources/onnx/shapes.h"
#include "core/sources/onnx/variants.h"

namespace layerheat::onnx_import {
namespace {

constexpr int standard_opset = 21;

TensorType sized(DType dtype, std::initializer_list<Count> sizes) {
  TensorType type{dtype, Shape{}};
  for (const Count size : sizes) type.shape->push_back(size.value());
  return type;
}

TensorType with_last(TensorType type, Count size) {
  if (type.rank() > 0) type.shape->back() = size.value();
  return type;
}

/// Brings an operand of a variant into the layout that the standard operator has.
void standardize(const Call& call, std::size_t slot, Value& value) {
  if (value.type.rank() < 2) return;
  Shape& shape = *value.type.shape;
  const bool channels_last =
      call.op.starts_with("Nhwc") || (slot == 0 && call.integer("channels_last") != 0);
  if (channels_last) std::ranges::rotate(shape.begin() + 1, shape.end() - 1, shape.end());
  if (call.op.contains("MatMul") && slot < 2) {
    if (call.integer(slot == 0 ? "transBatchA" : "transBatchB") != 0)
      std::ranges::rotate(shape.begin(), shape.begin() + 1, shape.end() - 1);
    if (call.integer(slot == 0 ? "transA" : "transB") != 0)
      std::swap(shape.back(), shape[shape.size() - 2]);
  }
}

DType variant_dtype(const Call& call) {
  if (call.op == "MatMulIntegerToFloat") return call.in(2).dtype;
  if (call.op == "MatMulInteger16") return DType::int32;
  if (call.op == "QGemm") return call.has(8) ? call.in(8).dtype : DType::float32;
  if (call.op == "GemmFloat8") return dtype_from_onnx(call.integer("dtype", 1));
  return call.in(call.op == "QLinearWhere" ? 1 : 0).dtype;
}

void by_standard(Call& call, const Variant& variant) {
  Call standard = as_standard(call, variant);
  if (standard.op == "MatMul") standard.inputs.resize(2);
  std::vector<Value> operands(standard.inputs.size());
  for (std::size_t slot = 0; slot < operands.size(); ++slot) {
    if (!standard.has(slot)) continue;
    operands[slot] = standard.input(slot);
    standardize(call, slot, operands[slot]);
    standard.inputs[slot] = &operands[slot];
  }
  infer_by_schema(standard, "", standard.op == "ReduceMean" ? 13 : standard_opset);
  standard.opset = standard_opset;
  complete(standard);
  call.outputs = standard.outputs;
  TensorType& result = call.outputs[0].type;
  result.dtype = variant_dtype(call);
  if ((call.op.starts_with("Nhwc") || call.integer("channels_last") != 0) && result.rank() > 2) {
    std::ranges::rotate(result.shape->begin() + 1, result.shape->begin() + 2, result.shape->end());
  }
}

void same_as_input(Call& call) { call.set(0, call.in(0)); }

void layer_norm(Call& call) {
  TensorType statistics{DType::float32, call.in(0).shape};
  if (statistics.rank() > 0) {
    const auto first =
        static_cast<std::ptrdiff_t>(axis_in(call.integer("axis", -1), statistics.rank()));
    std::fill(statistics.shape->begin() + first, statistics.shape->end(), 1);
  }
  call.set(0, call.in(0));
  call.set(1, statistics);
  call.set(2, statistics);
  call.set(3, call.in(0));  // The Skip variants also output the sum before the norm.
}

void embed_layer_norm(Call& call) {
  const DType dtype = call.op.starts_with('Q') ? DType::float32 : call.in(2).dtype;
  call.set(0, sized(dtype, {call.in(0).size(0), call.in(0).size(1), call.in(2).size(1)}));
  call.set(1, sized(DType::int32, {call.in(0).size(0)}));
  call.set(2, call.out());
}

void packed_attention_types(Call& call) {
  const bool quantized = call.op == "QAttention";
  const Shape widths = call.integers("qkv_hidden_sizes");
  const Count width = widths.size() == 3 ? widths[2] : call.in(1).size(1) / 3;
  const Count heads = call.integer("num_heads");
  const DType dtype = quantized ? call.in(2).dtype : call.in(0).dtype;
  const std::size_t past = quantized ? 8 : 4;
  Count length = call.in(0).size(1);
  if (call.has(past))
    length = call.in(past).size(3) + (call.integer("past_present_share_buffer") != 0 ? 0 : length);
  call.set(0, with_last({dtype, call.in(0).shape}, width));
  call.set(1, sized(dtype, {2, call.in(0).size(0), heads, length, width / heads}));
}

void multi_head_attention_types(Call& call) {
  const TensorType& query = call.in(0);
  const Count heads = call.integer("num_heads");
  const Count key_width = query.rank() == 5 ? query.size(4) : query.size(2) / heads;
  Count value_width = key_width;
  if (call.has(2))
    value_width = call.in(2).rank() == 4 ? call.in(2).size(3) : call.in(2).size(2) / heads;
  Count length = call.has(1) ? call.in(1).size(call.in(1).rank() == 4 ? 2 : 1) : query.size(1);
  if (call.has(6)) length = call.in(6).size(2) + (call.has(8) ? 0 : length);
  call.set(0, sized(query.dtype, {query.size(0), query.size(1), heads * value_width}));
  call.set(1, sized(query.dtype, {query.size(0), heads, length, key_width}));
  call.set(2, sized(query.dtype, {query.size(0), heads, length, value_width}));
}

void group_query_attention_types(Call& call) {
  const TensorType& query = call.in(0);
  const Count heads = call.integer("num_heads");
  const Count shared_heads = call.integer("kv_num_heads");
  const Count width = query.size(2) / (call.has(1) ? heads : heads + (shared_heads * 2));
  const Count past = call.has(3) ? call.in(3).size(2) : 0;
  // If the past is already as long as the total length, the cache is updated in place.
  const auto total = call.input(6).number();
  const Count length = total && past.known()
                           ? std::max(static_cast<std::int64_t>(*total), past.value())
                           : Count::unknown();
  call.set(0, with_last(query, heads * width));
  call.set(1, sized(query.dtype, {query.size(0), shared_heads, length, width}));
  call.set(2, sized(query.dtype, {query.size(0), shared_heads, length, width}));
}

void block_gather(Call& call) {
  if (!call.in(0).shape || !call.in(1).shape) return;
  Shape shape = *call.in(0).shape;
  if (call.in(0).dtype == DType::uint8 && !shape.empty())
    shape.back() *= 8 / std::clamp<std::int64_t>(call.integer("bits", 4), 1, 8);
  const auto axis =
      static_cast<std::ptrdiff_t>(axis_in(call.integer("gather_axis"), call.in(0).rank()));
  shape.insert(shape.erase(shape.begin() + axis), call.in(1).shape->begin(),
               call.in(1).shape->end());
  call.set(0, {call.in(2).dtype, shape});
}

void quantized_concat(Call& call) {
  Call standard = call;
  standard.op = "Concat";
  standard.inputs.clear();
  for (std::size_t slot = 2; slot < call.inputs.size(); slot += 3)
    standard.inputs.push_back(call.inputs[slot]);
  infer_by_schema(standard, "", standard_opset);
  call.outputs = standard.outputs;
}

void twice_the_input(Call& call) {
  call.set(0, call.in(0));
  call.set(1, {call.op == "BiasDropout" ? DType::boolean : call.in(0).dtype, call.in(0).shape});
}

void blocked(Call& call) {
  if (call.in(0).rank() < 3) return;
  Shape shape = *call.in(0).shape;
  const bool channels_last = call.integer("channels_last") != 0;
  if (call.op == "ReorderInput") {
    if (channels_last) std::ranges::rotate(shape.begin() + 1, shape.end() - 1, shape.end());
    if (call.padded_channels.known()) shape[1] = call.padded_channels.value();
  } else if (call.op == "ReorderOutput") {
    shape[1] = call.integer("channels", -1);
    if (channels_last) std::ranges::rotate(shape.begin() + 1, shape.begin() + 2, shape.end());
  } else if (call.op == "Upsample") {
    for (auto [size, scale] : std::views::zip(shape, call.integers("scales")))
      size = (Count(size) * scale).value();
  } else {
    call.opset = standard_opset;
    if (infer_by_schema(call, "", standard_opset)) complete(call);
    return;
  }
  call.set(0, {call.in(0).dtype, shape});
}

}  // namespace

bool infer_contrib(Call& call) {
  static const NameTable<void (*)(Call&)> table{
      {"Gelu FastGelu BiasGelu QuickGelu RotaryEmbedding BiasSoftmax BiasAdd GroupNorm Inverse "
       "ImageScaler Affine Scale ScaledTanh ParametricSoftplus ThresholdedRelu",
       same_as_input},
      {"SkipGroupNorm BiasDropout", twice_the_input},
      {"LayerNormalization SimplifiedLayerNormalization SkipLayerNormalization "
       "SkipSimplifiedLayerNormalization",
       layer_norm},
      {"EmbedLayerNormalization QEmbedLayerNormalization", embed_layer_norm},
      {"Attention QAttention", packed_attention_types},
      {"MultiHeadAttention", multi_head_attention_types},
      {"GroupQueryAttention", group_query_attention_types},
      {"MatMulNBits MatMulBnb4",
       [](Call& each) { each.set(0, with_last(each.in(0), each.integer("N", -1))); }},
      {"BiasSplitGelu",
       [](Call& each) { each.set(0, with_last(each.in(0), each.in(0).size(-1) / 2)); }},
      {"GatherBlockQuantized", block_gather},
      {"QLinearConcat", quantized_concat},
      {"QuantizeLinear DequantizeLinear GridSample Trilu GatherND Pad",
       [](Call& each) { infer_by_schema(each, "", standard_opset); }},
  };
  const std::string& domain = call.node->domain();
  if (is_blocked(domain)) blocked(call);
  if (is_qonnx(domain) && is_qonnx_quantizer(call.op)) same_as_input(call);
  if (!domain.empty() && domain != "com.microsoft") return false;
  if (const Variant* variant = variant_of(call.op)) {
    by_standard(call, *variant);
    return true;
  }
  const auto* rule = table.find(call.op);
  if (rule != nullptr) (*rule)(call);
  return rule != nullptr;
}

}  // namespace layerheat::onnx_import
