#include "core/model/values/values.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <format>
#include <limits>

namespace layerheat {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

template <class T>
T load(std::string_view bytes, std::size_t index) {
  T value{};
  std::memcpy(&value, &bytes[index * sizeof(T)], sizeof(T));
  return value;
}

template <class T>
bool store(std::string& bytes, long double value) {
  if constexpr (std::is_integral_v<T>) {
    value = std::isnan(value) ? 0
                              : std::clamp<long double>(value, std::numeric_limits<T>::min(),
                                                        std::numeric_limits<T>::max());
  }
  const auto narrow = static_cast<T>(value);
  bytes.append(reinterpret_cast<const char*>(&narrow), sizeof(T));
  return true;
}

enum class Specials : std::uint8_t { ieee, top_is_nan, negative_zero_is_nan, none };

double small_float(unsigned code, unsigned exponent_bits, unsigned fraction_bits, int bias,
                   Specials specials) {
  const unsigned sign_bit = 1U << (exponent_bits + fraction_bits);
  const unsigned magnitude = code & (sign_bit - 1);
  const unsigned exponent = magnitude >> fraction_bits;
  const unsigned fraction = magnitude & ((1U << fraction_bits) - 1);
  const double sign = (code & sign_bit) != 0 ? -1 : 1;
  if (specials == Specials::ieee && exponent == (1U << exponent_bits) - 1) {
    return fraction == 0 ? sign * std::numeric_limits<double>::infinity() : not_a_number;
  }
  if (specials == Specials::top_is_nan && magnitude == sign_bit - 1) return not_a_number;
  if (specials == Specials::negative_zero_is_nan && code == sign_bit) return not_a_number;
  const unsigned significand = exponent == 0 ? fraction : fraction | (1U << fraction_bits);
  return sign * std::ldexp(significand, static_cast<int>(std::max(exponent, 1U)) - bias -
                                            static_cast<int>(fraction_bits));
}

/// Moves the bits into a float's, whose exponent has a bias that is larger by 112.
float half_value(std::uint32_t code) {
  const std::uint32_t moved = ((code & 0x8000U) << 16U) | ((code & 0x7FFFU) << 13U);
  return (code & 0x7C00U) == 0x7C00U ? std::bit_cast<float>(moved | 0x7F800000U)
                                     : std::bit_cast<float>(moved) * 0x1p112F;
}

unsigned packed(std::string_view bytes, std::size_t index, unsigned bits) {
  const std::size_t offset = index * bits;
  return (static_cast<unsigned>(load<std::uint8_t>(bytes, offset / 8)) >> (offset % 8)) &
         ((1U << bits) - 1);
}

int signed_value(unsigned code, unsigned bits) {
  return static_cast<int>(code) - static_cast<int>((code >> (bits - 1)) << bits);
}

unsigned half_code(float value) {
  const unsigned sign = std::signbit(value) ? 0x8000U : 0U;
  const float size = std::abs(value);
  if (std::isnan(value)) return 0x7E00U;
  if (size >= 65520.0F) return sign | 0x7C00U;
  const int exponent = size == 0 ? -14 : std::max(std::ilogb(size), -14);
  return sign | static_cast<unsigned>(((exponent + 14L) * 1024) +
                                      std::lrint(std::ldexp(size, 10 - exponent)));
}

unsigned brain_code(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(value);
  return std::isnan(value) ? 0x7FC0U : (bits + 0x7FFFU + ((bits >> 16U) & 1U)) >> 16U;
}

}  // namespace

bool is_numeric(DType dtype) {
  return is_float(dtype) || is_integer(dtype) || dtype == DType::boolean;
}

long double read_element(std::string_view bytes, DType dtype, std::size_t index) {
  switch (dtype) {
    case DType::float32: return load<float>(bytes, index);
    case DType::float64: return load<double>(bytes, index);
    case DType::boolean:
    case DType::uint8: return load<std::uint8_t>(bytes, index);
    case DType::int8: return signed_value(packed(bytes, index, 8), 8);
    case DType::uint16: return load<std::uint16_t>(bytes, index);
    case DType::int16: return load<std::int16_t>(bytes, index);
    case DType::uint32: return load<std::uint32_t>(bytes, index);
    case DType::int32: return load<std::int32_t>(bytes, index);
    case DType::uint64: return static_cast<long double>(load<std::uint64_t>(bytes, index));
    case DType::int64: return static_cast<long double>(load<std::int64_t>(bytes, index));
    case DType::float16: return half_value(load<std::uint16_t>(bytes, index));
    case DType::bfloat16:
      return std::bit_cast<float>(std::uint32_t{load<std::uint16_t>(bytes, index)} << 16U);
    case DType::float8_e4m3fn:
      return small_float(packed(bytes, index, 8), 4, 3, 7, Specials::top_is_nan);
    case DType::float8_e4m3fnuz:
      return small_float(packed(bytes, index, 8), 4, 3, 8, Specials::negative_zero_is_nan);
    case DType::float8_e5m2: return small_float(packed(bytes, index, 8), 5, 2, 15, Specials::ieee);
    case DType::float8_e5m2fnuz:
      return small_float(packed(bytes, index, 8), 5, 2, 16, Specials::negative_zero_is_nan);
    case DType::float8_e8m0: {
      const auto code = static_cast<int>(packed(bytes, index, 8));
      return code == 255 ? not_a_number : std::ldexp(1.0, code - 127);
    }
    case DType::float4_e2m1: return small_float(packed(bytes, index, 4), 2, 1, 1, Specials::none);
    case DType::uint4: return packed(bytes, index, 4);
    case DType::int4: return signed_value(packed(bytes, index, 4), 4);
    case DType::uint2: return packed(bytes, index, 2);
    case DType::int2: return signed_value(packed(bytes, index, 2), 2);
    default: return not_a_number;
  }
}

std::string literal_text(std::span<const long double> elements, const TensorType& type) {
  std::string text;
  for (const long double element : elements) {
    if (!text.empty()) text += ", ";
    text += is_float(type.dtype) ? std::format("{}", static_cast<float>(element))
                                 : std::format("{:.0f}", element);
  }
  return type.rank() == 0 ? text : '[' + text + ']';
}

bool append_element(std::string& bytes, DType dtype, long double value) {
  switch (dtype) {
    case DType::float32: return store<float>(bytes, value);
    case DType::float64: return store<double>(bytes, value);
    case DType::boolean: return store<std::uint8_t>(bytes, value != 0 ? 1 : 0);
    case DType::uint8: return store<std::uint8_t>(bytes, value);
    case DType::int8: return store<std::int8_t>(bytes, value);
    case DType::uint16: return store<std::uint16_t>(bytes, value);
    case DType::int16: return store<std::int16_t>(bytes, value);
    case DType::uint32: return store<std::uint32_t>(bytes, value);
    case DType::int32: return store<std::int32_t>(bytes, value);
    case DType::uint64: return store<std::uint64_t>(bytes, value);
    case DType::int64: return store<std::int64_t>(bytes, value);
    case DType::float16: return store<std::uint16_t>(bytes, half_code(static_cast<float>(value)));
    case DType::bfloat16: return store<std::uint16_t>(bytes, brain_code(static_cast<float>(value)));
    default: return false;
  }
}

}  // namespace layerheat
