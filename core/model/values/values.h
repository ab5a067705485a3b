// Reads and writes the elements of a tensor of any type as plain numbers.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "core/model/graph/tensor_type.h"

namespace layerheat {

/// False for strings, complex numbers and the unknown type.
bool is_numeric(DType dtype);

/// Reads element `index` from packed little-endian bytes, which must contain it. A `long double`
/// holds every 64-bit integer exactly.
long double read_element(std::string_view bytes, DType dtype, std::size_t index);

constexpr std::size_t most_literal_elements = 8;
/// Returns a text such as 0.5 or [1, -1].
std::string literal_text(std::span<const long double> elements, const TensorType& type);

/// Appends one element. Returns false and writes nothing for floats below 16 bits and integers
/// below 8.
bool append_element(std::string& bytes, DType dtype, long double value);

}  // namespace layerheat
