#include "core/sources/onnx/stored.h"

#include <algorithm>

#include "core/base/name_table.h"
#include "core/sources/onnx/call.h"
#include "core/sources/onnx/payloads.h"
#include "core/sources/onnx/variants.h"

namespace layerheat::onnx_import {
namespace {

/// Returns how an operator uses an input: w weight or bias, b buffer, a attribute, . operand, or >
/// passed through, so that the output's use decides. The table has one letter per input, and the
/// last letter repeats.
char slot_letter(const std::string& op, int slot) {
  static const NameTable<std::string_view> table{
      {"Conv ConvTranspose LayerNormalization SimplifiedLayerNormalization RMSNormalization "
       "InstanceNormalization "
       "GroupNormalization GroupNorm PRelu BiasGelu FastGelu BiasSplitGelu",
       ".w"},
      {"MatMul Gemm Einsum", "w"},
      {"DeformConv", ".w.w."},
      {"LSTM GRU RNN", ".wwwa..w"},
      {"BatchNormalization", ".wwb"},
      {"SkipLayerNormalization SkipSimplifiedLayerNormalization", "..w"},
      {"SkipGroupNorm", ".ww.w"},
      {"BiasAdd", ".w."},
      {"EmbedLayerNormalization", "..wwwww."},
      {"QEmbedLayerNormalization", "..wwwww.b"},
      {"QAttention", ".wwbb.bb."},
      {"MultiHeadAttention", "...w."},
      {"GroupQueryAttention", ".....aab"},
      {"RotaryEmbedding", ".b"},
      {"MatMulNBits MatMulBnb4", ".wbbaw"},
      {"GatherBlockQuantized", "wab"},
      {"QuantizeLinear DequantizeLinear Quant IntQuant FloatQuant BipolarQuant Trunc", ">b"},
      {"Identity Cast Transpose Flatten Concat", ">"},
      {"DynamicSlice CastLike Reshape Squeeze Unsqueeze Slice Split Expand Tile Gather", ">a"},
      {"Resize Upsample Clip Pad Dropout TopK CumSum Trilu DFT", ".a"},
      {"NonMaxSuppression", "..a"},
      {"Range OneHot ConstantOfShape Shape Size", "a"},
  };
  const auto* letters = table.find(op);
  return letters == nullptr
             ? '.'
             : (*letters)[std::min(static_cast<std::size_t>(slot), letters->size() - 1)];
}

char slot_letter(const onnx::NodeProto& node, int slot) {
  const std::string& op = node.op_type();
  if (op == "QLinearConcat") return slot % 3 == 2 ? '.' : 'b';
  if (op == "Attention")
    return Call{.node = &node}.attribute("num_heads") != nullptr && (slot == 1 || slot == 2) ? 'w'
                                                                                             : '.';
  const Variant* variant = variant_of(op);
  if (variant == nullptr) return slot_letter(op, slot);
  const auto place = std::ranges::find(variant->slots, slot);
  return place == variant->slots.end()
             ? 'b'
             : slot_letter(variant->standard, static_cast<int>(place - variant->slots.begin()));
}

DType narrow_integer(std::int64_t bits) {
  if (bits == 2) return DType::uint2;
  return bits == 4 ? DType::uint4 : DType::uint8;
}

}  // namespace

StoredTensors::StoredTensors(const Source& source)
    : by_value_(source.value_names.size()),
      producers_(source.value_names.size()),
      last_readers_(source.value_names.size()),
      uses_(source.value_names.size(), Use::none),
      fixed_(source.value_names.size()) {
  collect(source.model.graph());
  for (const onnx::NodeProto* node : nodes_ | std::views::reverse) {
    note_uses(*node);
    note_quantization(*node);
    note_blocked_channels(*node);
  }
  for (const auto& output : source.model.graph().output())
    last_readers_[index_of(output.name())] = nullptr;
  for (Stored& stored : stored_) {
    const Use use = uses_[stored.value];
    const bool in_node = producers_[stored.value] != nullptr;
    if (use == Use::weight) {
      stored.role = Role::param;
    } else if (use == Use::buffer) {
      stored.role = Role::buffer;
    } else if (is_float(stored.type.dtype) && use != Use::attribute) {
      stored.role = in_node ? Role::buffer : Role::param;
    }
  }
}

void StoredTensors::collect(const onnx::GraphProto& graph) {
  for (const auto& tensor : graph.initializer()) add(tensor.name(), &tensor, type_of(tensor));
  for (const auto& sparse : graph.sparse_initializer()) {
    add(sparse.values().name(), nullptr,
        {type_of(sparse.values()).dtype, Shape(sparse.dims().begin(), sparse.dims().end())});
    stored_.back().sparse = &sparse;
  }
  for (const auto& node : graph.node()) {
    nodes_.push_back(&node);
    const bool fixed = all_fixed(node);
    for (const std::string& output : node.output()) {
      if (output.empty()) continue;
      producers_[index_of(output)] = &node;
      fixed_[index_of(output)] = fixed;
    }
    if (node.op_type() == "Constant" && node.domain().empty() && node.output_size() > 0 &&
        !node.output(0).empty())
      add_constant(node);
    for (const auto& attribute : node.attribute()) {
      if (attribute.has_g()) collect(attribute.g());
    }
  }
}

void StoredTensors::add(const std::string& name, const onnx::TensorProto* tensor,
                        const TensorType& type) {
  if (!type.complete())
    fail(Fault::bad_file, say("The file is damaged: a stored tensor has a negative size."),
         say("Export the model again."));
  fixed_[index_of(name)] = true;
  by_value_[index_of(name)] = &stored_.emplace_back(
      Stored{.value = index_of(name), .tensor = tensor, .type = type, .logical_type = type});
}

void StoredTensors::add_constant(const onnx::NodeProto& node) {
  if (node.attribute().empty()) return;
  const onnx::AttributeProto& value = node.attribute(0);
  if (value.has_t()) {
    add(node.output(0), &value.t(), type_of(value.t()));
  } else if (value.has_sparse_tensor()) {
    const auto& sparse = value.sparse_tensor();
    add(node.output(0), nullptr,
        {type_of(sparse.values()).dtype, Shape(sparse.dims().begin(), sparse.dims().end())});
    stored_.back().sparse = &sparse;
  } else {
    onnx::TensorProto& tensor = literals_.emplace_back();
    tensor.set_data_type(value.name().starts_with("value_int") ? onnx::TensorProto::INT64
                                                               : onnx::TensorProto::FLOAT);
    if (value.name().starts_with("value_string")) tensor.set_data_type(onnx::TensorProto::STRING);
    *tensor.mutable_int64_data() = value.ints();
    *tensor.mutable_float_data() = value.floats();
    *tensor.mutable_string_data() = value.strings();
    if (value.name() == "value_string") tensor.add_string_data(value.s());
    if (value.name() == "value_int") tensor.add_int64_data(value.i());
    if (value.name() == "value_float") tensor.add_float_data(value.f());
    if (value.name().ends_with('s'))
      tensor.add_dims(value.ints_size() + value.floats_size() + value.strings_size());
    add(node.output(0), &tensor, type_of(tensor));
  }
}

Stored* StoredTensors::behind(const onnx::NodeProto& node, int slot) const {
  return slot < node.input_size() && !node.input(slot).empty()
             ? by_value_[index_of(node.input(slot))]
             : nullptr;
}

bool StoredTensors::all_fixed(const onnx::NodeProto& node) const {
  return std::ranges::all_of(node.input(), [&](const std::string& input) {
    return input.empty() || fixed_[index_of(input)];
  });
}

std::string StoredTensors::made_by(const onnx::NodeProto& node, int slot) const {
  const bool given = slot >= 0 && slot < node.input_size() && !node.input(slot).empty();
  const onnx::NodeProto* producer = given ? producers_[index_of(node.input(slot))] : nullptr;
  return producer != nullptr ? producer->op_type() : "";
}

/// Recognizes biases, dequantization and weight norms that a converter wrote as plain arithmetic.
std::optional<StoredTensors::Use> StoredTensors::use_in_arithmetic(const onnx::NodeProto& node,
                                                                   int slot) const {
  const std::string& op = node.op_type();
  if (!one_of(op, "Add Sub Mul Div") || node.input_size() != 2 || node.input(1 - slot).empty() ||
      !fixed_[index_of(node.input(slot))])
    return std::nullopt;
  const Stored* stored = behind(node, slot);
  const bool scalar = stored != nullptr && stored->type.elements() == 1;
  const std::string other = made_by(node, 1 - slot);
  const bool makes_weight =
      fixed_[index_of(node.input(1 - slot))] && use_of_outputs(node) == Use::weight;
  if (op == "Mul" && (other == "DynamicQuantizeLinear" || (makes_weight && other == "Cast")))
    return Use::buffer;  // A quantization scale.
  if (makes_weight) return scalar ? Use::operand : Use::weight;
  // An attention mask is also added to a product, but is not a vector.
  const bool after_product =
      other.contains("MatMul") && stored != nullptr && stored->type.rank() == 1;
  const bool after_convolution =
      other.starts_with("Conv") &&
      (made_by(node, slot) == "Reshape" || (stored != nullptr && stored->type.span(-2) == 1));
  return op == "Add" && !scalar && (after_product || after_convolution) ? std::optional(Use::weight)
                                                                        : std::nullopt;
}

StoredTensors::Use StoredTensors::use_of(const onnx::NodeProto& node, int slot) const {
  if (const auto use = use_in_arithmetic(node, slot)) return *use;
  const std::string& op = node.op_type();
  const Stored* stored = behind(node, slot);
  const bool scalar = stored != nullptr && stored->type.elements() == 1;
  const char letter = slot_letter(node, slot);
  // Dequantized integers are weights. A single one is a constant, such as the 0.5 in a GELU.
  const bool quantized =
      (op == "DequantizeLinear" && letter == '>' && made_by(node, slot) != "QuantizeLinear") ||
      (op.starts_with("QLinear") && letter == '.' && stored != nullptr);
  if (quantized && !scalar) return Use::weight;
  if (quantized) return letter == '>' ? std::max(Use::buffer, use_of_outputs(node)) : Use::buffer;
  switch (letter) {
    case 'w': return Use::weight;
    case 'b': return Use::buffer;
    case 'a': return Use::attribute;
    case '.': return Use::operand;
    default: break;
  }

  if (op == "Gather" && stored != nullptr && stored->type.rank() >= 2 &&
      (is_float(stored->type.dtype) || stored->type.dtype == DType::int8 ||
       stored->type.dtype == DType::uint8))
    return Use::weight;
  const Use use = use_of_outputs(node);
  // A small constant that is broadcast over an activation, or concatenated to one, is not a weight,
  // however the result is used.
  const bool dilutes = one_of(op, "Expand Tile") || (op == "Concat" && !all_fixed(node));
  return dilutes && use == Use::weight ? Use::operand : use;
}

StoredTensors::Use StoredTensors::use_of_outputs(const onnx::NodeProto& node) const {
  Use use = Use::none;
  for (const std::string& output : node.output()) {
    if (!output.empty()) use = std::max(use, uses_[index_of(output)]);
  }
  return use;
}

void StoredTensors::note_uses(const onnx::NodeProto& node) {
  for (int slot = 0; slot < node.input_size(); ++slot) {
    if (node.input(slot).empty()) continue;
    const std::size_t value = index_of(node.input(slot));
    if (last_readers_[value] == nullptr) last_readers_[value] = &node;
    Use& use = uses_[value];
    use = std::max(use, use_of(node, slot));
  }
}

void StoredTensors::note_blocked_channels(const onnx::NodeProto& node) {
  const Stored* weight = is_blocked(node.domain()) ? behind(node, 1) : nullptr;
  if (weight == nullptr || node.input(0).empty()) return;
  blocked_channels_[index_of(node.input(0))] =
      weight->type.size(1) * Call{.node = &node}.integer("group", 1);
}

void StoredTensors::note_quantization(const onnx::NodeProto& node) {
  // The input slots of the integers and of their zero point.
  using Slots = std::vector<std::pair<int, int>>;
  static const NameTable<Slots> table{
      {"DequantizeLinear", {{0, 2}}},
      {"ConvInteger MatMulInteger MatMulNBits MatMulBnb4 DynamicQuantizeMatMul", {{1, 3}}},
      {"QLinearConv QLinearConvTranspose QLinearMatMul QGemm", {{3, 5}}},
      {"MatMulIntegerToFloat", {{1, 5}}},
      {"QAttention", {{1, 7}}},
      {"DynamicQuantizeLSTM", {{1, 9}, {2, 11}}},
      {"GatherBlockQuantized", {{0, 3}}},
  };
  const Slots* slots = table.find(node.op_type());
  if (slots == nullptr) return;
  const Call call{.node = &node};
  for (const auto& [weight_slot, zero_slot] : *slots) {
    Stored* weight = behind(node, weight_slot);
    if (made_by(node, weight_slot) == "Gather")
      weight = behind(*producers_[index_of(node.input(weight_slot))], 0);
    if (weight == nullptr) continue;
    weight->quantized_for = &node;
    weight->zero_point = behind(node, zero_slot);
    const std::int64_t bits = call.integer("bits", 4);
    if (one_of(node.op_type(), "MatMulNBits MatMulBnb4")) {
      weight->logical_type = {
          node.op_type() == "MatMulBnb4" ? DType::float4_e2m1 : narrow_integer(bits),
          Shape{call.integer("N", -1), call.integer("K", -1)}};
    } else if (node.op_type() == "GatherBlockQuantized" && weight->type.dtype == DType::uint8 &&
               weight->type.rank() > 0) {
      weight->logical_type = {narrow_integer(bits), weight->type.shape};
      weight->logical_type.shape->back() *= 8 / bits_of(narrow_integer(bits)).value();
    }
  }
}

}  // namespace layerheat::onnx_import
