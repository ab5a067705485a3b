#include "core/sources/onnx/weight_places.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <utility>

#include "core/base/name_table.h"
#include "core/model/values/values.h"
#include "core/sources/onnx/call.h"

namespace layerheat::onnx_import {
namespace {

/// The 16 levels of bitsandbytes' FP4 and NF4.
std::vector<double> four_bit_levels(bool normal) {
  if (normal)
    return {-1,        -0.6961928, -0.5250731, -0.3949175, -0.2844414, -0.1847734, -0.0910500, 0,
            0.0795803, 0.1609302,  0.2461123,  0.3379152,  0.4407098,  0.5626170,  0.7229568,  1};
  std::vector<double> levels{0, 1.0 / 192, 2.0 / 3, 1, 1.0 / 3, 0.5, 1.0 / 6, 0.25};
  levels.reserve(16);
  for (std::size_t code = 0; code < 8; ++code) levels.push_back(-levels[code]);
  return levels;
}

class WeightLocator {
 public:
  WeightLocator(const Source& source, const StoredTensors& stored, const Stored& weight)
      : stored_(stored), weight_(weight), payloads_(source) {
    found_.name = source.value_names[weight.value];
    found_.shape = *weight.type.shape;
    for_each_graph(std::as_const(source.model).graph(), [&](const onnx::GraphProto& graph) {
      for (const onnx::NodeProto& node : graph.node()) nodes_.push_back(&node);
    });
  }

  LocatedWeight locate() && {
    if (weight_.sparse != nullptr) {
      fill_sparse(*weight_.sparse);
    } else if (weight_.type.dtype == DType::string) {
      found_.values.dtype = DType::string;
      found_.texts.assign_range(weight_.tensor->string_data());
    } else {
      found_.values = payloads_.array_of(*weight_.tensor);
      // A scale's places grow with the shape, which a damaged file can overstate.
      const StoredArray& array = found_.values;
      std::error_code ignored;
      const auto room =
          array.file.empty() ? array.bytes.size() : std::filesystem::file_size(array.file, ignored);
      if (std::cmp_greater(weight_.type.bytes().value(), room)) throw Failure(cut_short());
    }
    if (is_complex(weight_.type.dtype)) {
      found_.values.dtype =
          weight_.type.dtype == DType::complex64 ? DType::float32 : DType::float64;
      found_.shape.push_back(2);
    }
    if (weight_.quantized_for == nullptr) {
      add_bias_scale();
      add_operand_scale();
      const DType dtype = weight_.type.dtype;
      if (!found_.scale && is_integer(dtype) && bits_of(dtype).value() <= 8 &&
          weight_.type.rank() >= 2)
        found_.note = unknown_scale();
      return std::move(found_);
    }
    call_.node = weight_.quantized_for;
    if (one_of(op(), "MatMulNBits MatMulBnb4")) {
      unpack_rows();
    } else if (op() == "GatherBlockQuantized") {
      unpack_table();
    } else {
      add_linear_scale();
    }
    if (!found_.scale) found_.note = unknown_scale();
    return std::move(found_);
  }

 private:
  [[nodiscard]] const std::string& op() const { return call_.node->op_type(); }

  /// Returns null unless the node has this input, and the file stores it.
  [[nodiscard]] const Stored* input(const onnx::NodeProto& node, int slot) const {
    if (slot >= node.input_size() || node.input(slot).empty()) return nullptr;
    const Stored* found = stored_.find(index_of(node.input(slot)));
    return found != nullptr && found->tensor != nullptr ? found : nullptr;
  }

  /// True if the node has an input in this slot which is computed, and so cannot be read.
  [[nodiscard]] bool computes(int slot) const {
    return slot < call_.node->input_size() && !call_.node->input(slot).empty() &&
           input(*call_.node, slot) == nullptr;
  }

  StoredArray array(const Stored& stored, std::vector<Shape> places) {
    StoredArray found = payloads_.array_of(*stored.tensor);
    found.places = std::move(places);
    return found;
  }

  std::vector<long double> numbers(const onnx::TensorProto& tensor) {
    const TensorType type = type_of(tensor);
    const auto bytes = payloads_.bytes(tensor);
    std::vector<long double> all(bytes ? static_cast<std::size_t>(type.elements().value()) : 0);
    for (std::size_t index = 0; index < all.size(); ++index)
      all[index] = read_element(*bytes, type.dtype, index);
    return all;
  }

  void fill_sparse(const onnx::SparseTensorProto& sparse) {
    constexpr std::int64_t most_elements = std::int64_t{1} << 27;
    const std::int64_t elements = weight_.type.span(0).value();
    if (elements < 0 || elements > most_elements)
      fail(Fault::usage,
           say("A sparse weight can be shown up to {} elements.", grouped(most_elements)),
           say("Read it with the onnx package."));
    const std::vector<long double> values = numbers(sparse.values());
    const std::vector<long double> indices = numbers(sparse.indices());
    const std::size_t rank = sparse.indices().dims_size() == 2 ? found_.shape.size() : 1;
    std::vector<long double> dense(static_cast<std::size_t>(elements));
    for (std::size_t at = 0; at < values.size(); ++at) {
      long double index = 0;
      for (std::size_t axis = 0; axis < rank; ++axis)
        index = (index * found_.shape.at(axis)) + indices.at((at * rank) + axis);
      if (index >= 0 && index < elements) dense[static_cast<std::size_t>(index)] = values[at];
    }
    found_.values.dtype = weight_.type.dtype;
    for (const long double value : dense)
      append_element(found_.values.bytes, weight_.type.dtype, value);
  }

  /// Returns the places of a scale or a zero point: one for the tensor, one for each position of
  /// `axis`, or one for each `block` positions of it.
  [[nodiscard]] std::optional<std::vector<Shape>> spread(const TensorType& type, std::int64_t axis,
                                                         std::int64_t block) const {
    const Shape& shape = found_.shape;
    if (type.elements() == 1) return std::vector<Shape>(shape.size());
    if (axis < -std::ssize(shape) || axis >= std::ssize(shape)) return std::nullopt;
    const std::size_t place = axis_in(axis, static_cast<int>(shape.size()));
    Shape own(shape.size(), 1);
    Shape blocks(shape.size(), 1);
    if (type.shape->size() == shape.size()) {
      own = *type.shape;
      blocks[place] = block;
    } else {
      own[place] = type.size(-1).value();
      if (type.rank() == 2) own[0] = type.size(0).value();  // An LSTM's directions.
    }
    return places_in_blocks(shape, own, blocks);
  }

  [[nodiscard]] const onnx::NodeProto* reader_of(const onnx::NodeProto* node,
                                                 std::string_view type) const {
    if (node == nullptr || node->output().empty()) return nullptr;
    const auto found = std::ranges::find_if(nodes_, [&](const onnx::NodeProto* each) {
      return each->op_type() == type && std::ranges::contains(each->input(), node->output(0));
    });
    return found != nodes_.end() ? *found : nullptr;
  }

  /// Dynamic quantization casts the integer result, and multiplies it by the product of two scales.
  [[nodiscard]] const Stored* scale_after_product() const {
    const onnx::NodeProto* scaling = reader_of(reader_of(call_.node, "Cast"), "Mul");
    for (const onnx::NodeProto* node : nodes_) {
      if (scaling == nullptr || node->op_type() != "Mul" || node->output().empty() ||
          !std::ranges::contains(scaling->input(), node->output(0)))
        continue;
      const Stored* first = input(*node, 0);
      const Stored* second = input(*node, 1);
      if ((first == nullptr) != (second == nullptr)) return first != nullptr ? first : second;
    }
    return nullptr;
  }

  void add_linear_scale() {
    // The input slots of the scale and of the zero point. A scale of -1 follows the node.
    static const NameTable<std::pair<int, int>> table{
        {"DequantizeLinear", {1, 2}},
        {"ConvInteger MatMulInteger", {-1, 3}},
        {"DynamicQuantizeMatMul", {2, 3}},
        {"QLinearConv QLinearConvTranspose QLinearMatMul QGemm", {4, 5}},
        {"MatMulIntegerToFloat", {3, 5}},
        {"QAttention", {4, 7}},
        {"DynamicQuantizeLSTM", {8, 9}}};
    const onnx::NodeProto& node = *call_.node;
    auto [scale_slot, zero_slot] = *table.find(op());
    if (op() == "DynamicQuantizeLSTM" && input(node, 2) == &weight_) {
      scale_slot += 2;
      zero_slot += 2;
    }
    const Stored* scale = scale_slot < 0 ? scale_after_product() : input(node, scale_slot);
    if (scale == nullptr || computes(zero_slot)) return;
    // If a Gather comes first, the node's axis is that of the gathered rows.
    if (scale->type.elements() != 1 &&
        !std::ranges::contains(node.input(), std::to_string(weight_.value)))
      return;
    std::int64_t axis = op().contains("Conv") || call_.integer("transB") != 0 ? 0 : -1;
    if (op() == "QLinearConvTranspose") axis = 1;
    if (op() == "DequantizeLinear") axis = call_.integer("axis", 1);
    if (op() == "DynamicQuantizeLSTM" && scale->type.rank() == 1) axis = 0;
    const std::int64_t block = call_.integer("block_size");
    // After a convolution, a scale for each channel has the result's shape.
    const TensorType flat{scale->type.dtype, Shape{scale->type.elements().value()}};
    const auto scale_places = spread(scale_slot < 0 ? flat : scale->type, axis, block);
    const Stored* zero = input(node, zero_slot);
    const auto zero_places = zero != nullptr ? spread(zero->type, axis, block) : std::nullopt;
    if (!scale_places || (zero != nullptr && !zero_places)) return;
    found_.scale = array(*scale, *scale_places);
    if (zero != nullptr) found_.zero = array(*zero, *zero_places);
  }

  /// The 32-bit bias of a quantized product has the product of its operands' scales.
  void add_bias_scale() {
    for (const onnx::NodeProto* node : nodes_) {
      const int slot = node->op_type() == "QGemm" ? 6 : 8;
      if (!one_of(node->op_type(), "QGemm QLinearConv QLinearConvTranspose") ||
          input(*node, slot) != &weight_ || input(*node, 1) == nullptr ||
          input(*node, 4) == nullptr)
        continue;
      const std::vector<long double> of_input = numbers(*input(*node, 1)->tensor);
      const auto places = spread(input(*node, 4)->type, -1, 1);
      if (of_input.size() != 1 || !places) continue;
      found_.scale = array(*input(*node, 4), *places);
      const onnx::AttributeProto* alpha = nullptr;
      for (const onnx::AttributeProto& each : node->attribute())
        alpha = each.name() == "alpha" ? &each : alpha;
      found_.factor = static_cast<double>(of_input[0]) * (alpha != nullptr ? alpha->f() : 1);
    }
  }

  /// These operators take each operand with its one scale and zero point after it.
  void add_operand_scale() {
    for (const onnx::NodeProto* node : nodes_) {
      const bool joins = node->op_type() == "QLinearConcat";
      if (!joins && !one_of(node->op_type(), "QLinearAdd QLinearMul QLinearMatMul QGemm")) continue;
      call_.node = node;
      for (int slot = joins ? 2 : 0; slot < (joins ? node->input_size() : 6); slot += 3) {
        const Stored* scale = input(*node, slot + 1);
        const Stored* zero = input(*node, slot + 2);
        if (input(*node, slot) != &weight_ || scale == nullptr || scale->type.elements() != 1 ||
            computes(slot + 2))
          continue;
        const std::vector<Shape> everywhere(found_.shape.size());
        found_.scale = array(*scale, everywhere);
        if (zero != nullptr) found_.zero = array(*zero, everywhere);
        return;
      }
    }
  }

  /// Reads packed zero points as the weight's own narrow type. Each row starts at a whole byte.
  void add_packed_zero(std::vector<Shape> places) {
    const Stored* zero = input(*call_.node, 3);
    found_.zero = array(*zero, std::move(places));
    if (zero->type.dtype == DType::uint8) found_.zero->dtype = found_.values.dtype;
  }

  void unpack_rows() {
    const std::int64_t rows = call_.integer("N");
    const std::int64_t columns = call_.integer("K");
    const std::int64_t block = call_.integer("block_size");
    const std::int64_t bits = call_.integer("bits", 4);
    const Stored* scale = input(*call_.node, 2);
    const bool by_code_book = op() == "MatMulBnb4";
    const Count room = weight_.type.bytes() * 8 / bits;
    if (scale == nullptr || computes(3) || computes(4) || std::min({rows, columns, block}) < 1 ||
        (bits != 2 && bits != 4 && bits != 8) || !(Count(rows) * columns).known() ||
        rows * columns > room.value() || (by_code_book && (columns % block != 0 || block % 2 != 0)))
      return;
    const std::int64_t groups = (columns + block - 1) / block;
    const auto by_row = [&](std::int64_t pitch) {
      return places_along(rows, [&](std::int64_t row) { return row * pitch; });
    };
    Shape group_of = places_along(columns, [&](std::int64_t column) { return column / block; });
    if (const Stored* order = input(*call_.node, 4))
      group_of = places_along(columns, [all = numbers(*order->tensor)](std::int64_t column) {
        return static_cast<std::int64_t>(all.at(static_cast<std::size_t>(column)));
      });
    found_.shape = {rows, columns};
    found_.values.dtype = by_code_book ? DType::uint4 : weight_.logical_type.dtype;
    // bitsandbytes has the first element in the high half of a byte.
    if (by_code_book || columns % block != 0)
      found_.values.places = {by_row(groups * block),
                              places_along(columns, [&](std::int64_t column) {
                                return by_code_book ? column + 1 - (column % 2 * 2) : column;
                              })};
    found_.scale = array(*scale, {by_row(groups), group_of});
    if (by_code_book) {
      found_.code_book = four_bit_levels(call_.integer("quant_type") == 1);
    } else if (const Stored* zero = input(*call_.node, 3)) {
      const std::int64_t per_byte = zero->type.dtype == DType::uint8 ? 8 / bits : 1;
      add_packed_zero({by_row((groups + per_byte - 1) / per_byte * per_byte), group_of});
    } else {
      found_.fixed_zero = std::exp2(bits - 1);
    }
  }

  void unpack_table() {
    const Stored* scale = input(*call_.node, 2);
    if (scale == nullptr || computes(3) || scale->type.rank() != weight_.type.rank() ||
        weight_.type.rank() == 0)
      return;
    found_.shape = *weight_.logical_type.shape;
    found_.values.dtype = weight_.logical_type.dtype;
    const std::int64_t axis = call_.integer("quantize_axis", 1);
    const std::int64_t block = call_.integer("block_size", 128);
    const auto places = spread(scale->type, axis, block);
    const std::int64_t bits = bits_of(found_.values.dtype).value();
    const bool in_bytes = weight_.type.dtype == DType::uint8;
    const Stored* zero = input(*call_.node, 3);
    // Rows of zero points that end in half a byte are stored padded, but ONNX Runtime reads them as
    // if they were not. So their meaning is unknown.
    if (!places || (zero != nullptr && in_bytes && scale->type.size(-1).value() * bits % 8 != 0))
      return;
    found_.scale = array(*scale, *places);
    if (zero != nullptr) {
      add_packed_zero(*places);
    } else if (in_bytes) {
      found_.fixed_zero = std::exp2(bits - 1);
    }
  }

  const StoredTensors& stored_;
  const Stored& weight_;
  Payloads payloads_;
  std::vector<const onnx::NodeProto*> nodes_;
  Call call_;
  LocatedWeight found_;
};

}  // namespace

LocatedWeight locate_weight(const Source& source, const StoredTensors& stored,
                            const Stored& weight) {
  return WeightLocator(source, stored, weight).locate();
}

}  // namespace layerheat::onnx_import
