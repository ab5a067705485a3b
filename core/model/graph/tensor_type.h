// Element types and shapes, in which any part may be unknown.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/count.h"

namespace layerheat {

/// Numbered as in ONNX, so that its files and its runtime need no table.
enum class DType : std::uint8_t {
  unknown,
  float32,
  uint8,
  int8,
  uint16,
  int16,
  int32,
  int64,
  string,
  boolean,
  float16,
  float64,
  uint32,
  uint64,
  complex64,
  complex128,
  bfloat16,
  float8_e4m3fn,
  float8_e4m3fnuz,
  float8_e5m2,
  float8_e5m2fnuz,
  uint4,
  int4,
  float4_e2m1,
  float8_e8m0,
  uint2,
  int2,
};

DType dtype_from_onnx(std::int64_t number);
std::string_view name_of(DType dtype);
/// Takes NumPy's, PyTorch's, ONNX's and everyday names: fp16, half, torch.long, tensor(float).
std::optional<DType> parse_dtype(std::string_view text);
/// Returns an unknown count for strings and for the unknown type.
Count bits_of(DType dtype);
bool is_float(DType dtype);
bool is_integer(DType dtype);
bool is_complex(DType dtype);

/// A size of -1 is unknown.
using Shape = std::vector<std::int64_t>;

/// Returns a text such as 1x3x224x224 or "scalar", with ? for an unknown size.
std::string shape_text(const Shape& shape, std::string_view times = "x");

/// What a sparse tensor stores.
struct Sparse {
  Count elements = Count::unknown();
  Count index_bytes = Count::unknown();

  friend bool operator==(const Sparse&, const Sparse&) = default;
};

/// How a quantized weight is stored, with the scales that belong to it.
enum class Packing : std::uint8_t {
  none,
  other,
  scaled,
  fp8,
  gptq,
  awq,
  // From here on, the name says more than the element type does. Most are GGUF's block types.
  mixed,
  mxfp4,
  nvfp4,
  q1_0,
  q4_0,
  q4_1,
  q5_0,
  q5_1,
  q8_0,
  q2_k,
  q3_k,
  q4_k,
  q5_k,
  q6_k,
  q8_k,
  iq1_s,
  iq1_m,
  iq2_xxs,
  iq2_xs,
  iq2_s,
  iq3_xxs,
  iq3_s,
  iq4_nl,
  iq4_xs,
  tq1_0,
  tq2_0
};

struct Packed {
  Count bytes;
  Packing form = Packing::none;
  bool exact = true;  ///< False if `bytes` is a lower bound.

  friend bool operator==(const Packed&, const Packed&) = default;
};

struct TensorType {
  DType dtype = DType::unknown;
  std::optional<Shape> shape;  ///< Absent when even the rank is unknown.
  std::optional<Sparse> sparse;
  Packed packed;  ///< If packed, `dtype` is the nearest plain type, and `shape` is unpacked.

  /// Returns -1 if the rank is unknown.
  [[nodiscard]] int rank() const { return shape ? static_cast<int>(shape->size()) : -1; }
  /// A negative axis counts from the end. The size is unknown if there is no such axis.
  [[nodiscard]] Count size(std::int64_t axis) const;
  /// Returns the product of the sizes from axis `first` up to, but not including, axis `last`.
  [[nodiscard]] Count span(int first, std::optional<int> last = std::nullopt) const;
  /// For a sparse tensor, counts only the stored elements.
  [[nodiscard]] Count elements() const { return sparse ? sparse->elements : span(0); }
  [[nodiscard]] Count bytes() const;
  [[nodiscard]] bool complete() const;
  [[nodiscard]] std::string text(std::string_view times = "x") const;
  /// Returns a name such as float16, or a block type such as Q4_K.
  [[nodiscard]] std::string dtype_text() const;

  friend bool operator==(const TensorType&, const TensorType&) = default;
};

/// Returns a type with what `a` and `b` have in common. Whatever differs is unknown.
TensorType common_type(const TensorType& a, const TensorType& b);

/// A tensor's values in row-major order, in this machine's byte order.
struct HostTensor {
  std::string name;
  TensorType type;
  std::string bytes;
};

}  // namespace layerheat
