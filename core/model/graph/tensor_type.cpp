#include "core/model/graph/tensor_type.h"

#include <algorithm>
#include <array>

#include "core/base/enum_names.h"
#include "core/base/text.h"

namespace layerheat {
namespace {

struct Facts {
  std::string_view name;
  int bits;
  char family;  // f: float, i: integer, -: neither
  std::string_view aliases;
};

constexpr std::array<Facts, 27> table{{
    {"unknown", -1, '-', ""},
    {"float32", 32, 'f', "float fp32 f32 single"},
    {"uint8", 8, 'i', "byte u8"},
    {"int8", 8, 'i', "char i8"},
    {"uint16", 16, 'i', "u16"},
    {"int16", 16, 'i', "short i16"},
    {"int32", 32, 'i', "int i32"},
    {"int64", 64, 'i', "long i64"},
    {"string", -1, '-', "str"},
    {"bool", 8, '-', "boolean bool_"},
    {"float16", 16, 'f', "half fp16 f16"},
    {"float64", 64, 'f', "double fp64 f64"},
    {"uint32", 32, 'i', "u32"},
    {"uint64", 64, 'i', "u64"},
    {"complex64", 64, '-', "cfloat"},
    {"complex128", 128, '-', "cdouble"},
    {"bfloat16", 16, 'f', "bf16"},
    {"float8_e4m3fn", 8, 'f', "float8e4m3fn float8 fp8"},
    {"float8_e4m3fnuz", 8, 'f', "float8e4m3fnuz"},
    {"float8_e5m2", 8, 'f', "float8e5m2"},
    {"float8_e5m2fnuz", 8, 'f', "float8e5m2fnuz"},
    {"uint4", 4, 'i', "u4"},
    {"int4", 4, 'i', "i4"},
    {"float4_e2m1", 4, 'f', "float4e2m1 fp4"},
    {"float8_e8m0", 8, 'f', "float8e8m0"},
    {"uint2", 2, 'i', ""},
    {"int2", 2, 'i', ""},
}};

const Facts& facts(DType dtype) {
  const auto index = static_cast<std::size_t>(dtype);
  return table[index < table.size() ? index : 0];
}

}  // namespace

DType dtype_from_onnx(std::int64_t number) {
  return number > 0 && number < std::ssize(table) ? static_cast<DType>(number) : DType::unknown;
}

std::string_view name_of(DType dtype) { return facts(dtype).name; }
Count bits_of(DType dtype) { return facts(dtype).bits; }
bool is_float(DType dtype) { return facts(dtype).family == 'f'; }
bool is_integer(DType dtype) { return facts(dtype).family == 'i'; }
bool is_complex(DType dtype) { return dtype == DType::complex64 || dtype == DType::complex128; }

std::optional<DType> parse_dtype(std::string_view text) {
  std::string name = lower(trim(text));
  if (name.starts_with("tensor(") && name.ends_with(')')) name = name.substr(7, name.size() - 8);
  for (const std::string_view library : {"torch.", "np.", "numpy.", "tf.", "jnp."}) {
    if (name.starts_with(library)) name.erase(0, library.size());
  }
  for (std::size_t index = 1; index < table.size(); ++index) {
    const auto aliases = split(table[index].aliases, ' ');
    if (name == table[index].name || std::ranges::count(aliases, name) > 0)
      return static_cast<DType>(index);
  }
  return std::nullopt;
}

std::string shape_text(const Shape& shape, std::string_view times) {
  if (shape.empty()) return "scalar";
  std::vector<std::string> sizes;
  sizes.reserve(shape.size());
  for (const auto size : shape) sizes.push_back(size < 0 ? "?" : std::to_string(size));
  return join(sizes, times);
}

Count TensorType::size(std::int64_t axis) const {
  if (axis < 0) axis += rank();
  return axis >= 0 && axis < rank() ? (*shape)[static_cast<std::size_t>(axis)] : -1;
}

Count TensorType::span(int first, std::optional<int> last) const {
  if (!shape) return Count::unknown();
  const auto place = [&](int axis) {
    return std::clamp(axis < 0 ? axis + rank() : axis, 0, rank());
  };
  Count product = 1;
  for (int axis = place(first); axis < place(last.value_or(rank())); ++axis) product *= size(axis);
  return product;
}

Count TensorType::bytes() const {
  if (packed.form != Packing::none) return packed.bytes;
  const Count bits = bits_of(dtype);
  const Count values =
      bits.value() % 8 == 0 ? elements() * (bits / 8) : (elements() * bits + 7) / 8;
  return sparse ? values + sparse->index_bytes : values;
}

bool TensorType::complete() const {
  return shape && std::ranges::all_of(*shape, [](std::int64_t size) { return size >= 0; });
}

std::string TensorType::text(std::string_view times) const {
  return shape ? shape_text(*shape, times) : "?";
}

std::string TensorType::dtype_text() const {
  if (packed.form < Packing::mixed) return std::string(name_of(dtype));
  std::string name(name_of(packed.form));
  if (packed.form != Packing::mixed)
    std::ranges::transform(name, name.begin(), [](char letter) { return std::toupper(letter); });
  return name;
}

TensorType common_type(const TensorType& a, const TensorType& b) {
  TensorType common{a.dtype == b.dtype ? a.dtype : DType::unknown, std::nullopt};
  if (a.sparse || b.sparse) common.sparse = a.sparse == b.sparse ? a.sparse : Sparse{};
  if (!a.shape || a.rank() != b.rank()) return common;
  common.shape = a.shape;
  for (std::size_t axis = 0; axis < a.shape->size(); ++axis) {
    if ((*a.shape)[axis] != (*b.shape)[axis]) (*common.shape)[axis] = -1;
  }
  return common;
}

}  // namespace layerheat
