#include "core/sources/onnx/weight_stats.h"

#include <algorithm>
#include <functional>

#include "core/model/values/values.h"

namespace layerheat::onnx_import {
namespace {

/// Returns the zero point for an element of a quantized weight, given its index in storage.
using ZeroPoints = std::function<long double(std::int64_t)>;

std::optional<ZeroPoints> zero_points(const Stored& weight, Payloads& payloads) {
  const Call call{.node = weight.quantized_for};
  const std::string& op = call.node->op_type();
  const std::int64_t bits = bits_of(weight.logical_type.dtype).value();
  const bool packed = weight.logical_type != weight.type || op == "MatMulNBits";
  if (weight.zero_point == nullptr)
    return [zero = packed ? 1 << (bits - 1) : 0](std::int64_t) { return zero; };

  const auto found = weight.zero_point->tensor != nullptr
                         ? payloads.bytes(*weight.zero_point->tensor)
                         : std::nullopt;
  const TensorType& type = weight.zero_point->type;
  if (!found || found->empty() || weight.type.rank() < 1) return std::nullopt;
  const DType dtype = packed && type.dtype == DType::uint8 ? weight.logical_type.dtype : type.dtype;
  const auto at = [bytes = std::string(*found), dtype](std::int64_t index) {
    const std::int64_t count = std::ssize(bytes) * 8 / bits_of(dtype).value();
    return read_element(bytes, dtype, static_cast<std::size_t>(std::min(index, count - 1)));
  };
  const std::int64_t block = std::max<std::int64_t>(call.integer("block_size"), 1);
  if (packed) {  // Each row has its own padded run of zero points, one per block.
    const std::int64_t rows = std::max<std::int64_t>(weight.type.size(0).value(), 1);
    const std::int64_t row =
        std::max<std::int64_t>(weight.type.elements().value() * 8 / bits / rows, 1);
    const std::int64_t per_row = std::ssize(*found) * 8 / bits_of(dtype).value() / rows;
    return [=](std::int64_t index) { return at((index / row * per_row) + (index % row / block)); };
  }
  std::int64_t axis = op.contains("Conv") || call.integer("transB") != 0 ? 0 : -1;
  if (op == "DequantizeLinear") axis = type.elements() == 1 ? 0 : call.integer("axis", 1);
  if (op == "GatherBlockQuantized") axis = call.integer("quantize_axis", 1);
  if (op == "DynamicQuantizeLSTM" && type.rank() == 1) axis = 0;
  if (axis < -weight.type.rank() || axis >= weight.type.rank()) return std::nullopt;
  const auto place = static_cast<int>(axis_in(axis, weight.type.rank()));
  const std::int64_t inner = weight.type.span(place + 1).value();
  const std::int64_t size = weight.type.size(place).value();
  if (type.rank() != weight.type.rank() || type.rank() == 1)
    return [=](std::int64_t index) { return at(index / inner % size / block); };
  const std::int64_t blocks = type.size(place).value();
  return [=](std::int64_t index) {
    return at((((index / inner / size * blocks) + (index / inner % size / block)) * inner) +
              (index % inner));
  };
}

std::optional<ValueStats> measure(const Stored& weight, Payloads& payloads) {
  const DType dtype = weight.logical_type.dtype;
  const bool by_code_book =
      weight.quantized_for != nullptr && weight.quantized_for->op_type() == "MatMulBnb4";
  if (weight.tensor == nullptr || !is_numeric(dtype) || by_code_book) return std::nullopt;
  const auto zeros = weight.quantized_for != nullptr ? zero_points(weight, payloads) : std::nullopt;
  const auto bytes = payloads.bytes(*weight.tensor);
  if (!bytes || (weight.quantized_for != nullptr && !zeros)) return std::nullopt;
  if (is_external(*weight.tensor)) MappedFile::will_read(*bytes);

  // Packed rows may be padded to a whole block, so go row by row.
  const bool padded = weight.logical_type.bytes() != weight.type.bytes();
  const std::int64_t rows = padded ? weight.logical_type.size(0).value() : 1;
  const std::int64_t length = (weight.logical_type.elements() / rows).value();
  const std::int64_t row_bytes = (Count(std::ssize(*bytes)) / rows).value();
  const std::int64_t row_elements = row_bytes * 8 / bits_of(dtype).value();
  if (length < 0 || length > row_elements) return std::nullopt;
  ValueStats stats;
  std::int64_t zero_count = 0;
  for (std::int64_t row = 0; row < rows; ++row) {
    const std::string_view part = bytes->substr(static_cast<std::size_t>(row * row_bytes));
    stats.add(part, dtype, length);
    for (std::int64_t index = 0; zeros && index < length; ++index) {
      zero_count += read_element(part, dtype, static_cast<std::size_t>(index)) ==
                            (*zeros)((row * row_elements) + index)
                        ? 1
                        : 0;
    }
  }
  if (zeros) stats.zeros = zero_count;
  if (is_external(*weight.tensor)) MappedFile::done_with(*bytes);
  return stats;
}

}  // namespace

TensorStats weight_stats(const Source& source, const StoredTensors& stored, const Walk& walk) {
  Payloads payloads(source);
  TensorStats stats;
  for (const Stored& weight : stored.all()) {
    if (weight.role == Role::constant) continue;
    if (const auto measured = measure(weight, payloads))
      stats.emplace(walk.tensors[weight.value], *measured);
  }
  return stats;
}

}  // namespace layerheat::onnx_import
