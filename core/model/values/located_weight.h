// Where a file keeps a weight's values, and how its stored numbers become real ones.
#pragma once

#include <functional>

#include "core/base/result.h"
#include "core/model/graph/tensor_type.h"

namespace layerheat {

/// Packed little-endian elements, in a part of a file or in memory.
struct StoredArray {
  DType dtype = DType::unknown;
  std::string file;  ///< Empty if `bytes` holds the elements.
  std::int64_t offset = 0;
  std::int64_t size = 0;  ///< The number of bytes in the file.
  std::string bytes;
  /// Maps the weight's elements to this array's. The element at (i, j) has the index
  /// `places[0][i] + places[1][j]`, where an empty list counts as zeros. If `places` is absent, the
  /// array has the weight's own shape and is row-major.
  std::optional<std::vector<Shape>> places;
};

/// A real value is (stored − zero − fixed_zero) × scale × factor.
struct LocatedWeight {
  std::string name;
  Shape shape;
  StoredArray values;
  Packing blocks = Packing::none;  ///< A GGUF block type, whose blocks hold their own scales.
  std::optional<StoredArray> scale;
  std::optional<StoredArray> zero;
  double fixed_zero = 0;
  double factor = 1;
  std::vector<double> code_book;   ///< If not empty, a stored number is an index into this list.
  std::vector<std::string> texts;  ///< The elements of a tensor of strings.
  Message note;                    ///< Why a quantized weight has no real values.
  /// The names of all stored tensors that make up the graph's tensor, such as one for each expert.
  std::vector<std::string> parts;
};

/// The error for a tensor of the graph that its file has no values for.
Error no_stored_values();

/// The error for a weight whose shape needs more bytes than its file has.
Error cut_short();
Error changed_since_opened();

/// The note for a weight that looks quantized, but whose scale was not found.
Message unknown_scale();

/// Returns one axis of `StoredArray::places`: `place(i)` for each position i below `size`.
Shape places_along(std::int64_t size, const std::function<std::int64_t(std::int64_t)>& place);

/// Returns the places of a row-major array with the shape `own`, in which one element serves
/// `blocks[axis]` positions of the weight. All three lists have one entry for each axis.
std::vector<Shape> places_in_blocks(const Shape& weight, const Shape& own, const Shape& blocks);

}  // namespace layerheat
