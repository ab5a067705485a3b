#include "core/sources/weights/gguf_blocks.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/model/values/values.h"

namespace layerheat {
namespace {

using Block = std::string_view;

unsigned byte_at(Block block, unsigned at) { return static_cast<unsigned char>(block[at]); }

float float_at(Block block, unsigned at, DType dtype = DType::float16) {
  return static_cast<float>(read_element(block.substr(at), dtype, 0));
}

/// Reads element `index` of a field that starts at the byte `start`. The field is cut into runs of
/// `run` bytes. A run holds its first elements in the lowest `bits` of its bytes, the next elements
/// in the bits above those, and so on.
unsigned field(Block block, unsigned start, unsigned index, unsigned bits, unsigned run) {
  const unsigned per_run = run * 8 / bits;
  const unsigned inside = index % per_run;
  return (byte_at(block, start + (index / per_run * run) + (inside % run)) >>
          (inside / run * bits)) &
         ((1U << bits) - 1);
}

float less(unsigned code, int offset = 0) {
  return static_cast<float>(static_cast<int>(code) - offset);
}

/// Q4_K and Q5_K pack eight 6-bit scales and eight 6-bit minimums into the bytes 4 to 15.
BlockElement with_k_scales(Block block, unsigned index, unsigned code) {
  const unsigned group = index / 32;
  const auto six_bits = [&](unsigned start, unsigned shift) {
    const unsigned first = byte_at(block, start + (group % 4));
    return less(group < 4 ? first & 63U
                          : ((byte_at(block, 8 + group) >> shift) & 15U) | (first >> 6U << 4U));
  };
  return {less(code), float_at(block, 0) * six_bits(4, 0), -float_at(block, 2) * six_bits(8, 4)};
}

float nonlinear(unsigned code) {
  constexpr std::array<float, 16> levels{-127, -104, -83, -65, -49, -35, -22, -10,
                                         1,    13,   25,  38,  53,  69,  89,  113};
  return levels[code];
}

float four_bit_float(unsigned code) {
  const char stored = static_cast<char>(code);
  return float_at({&stored, 1}, 0, DType::float4_e2m1);
}

/// TQ1_0 keeps five digits of base 3 in a byte, as a fraction of 256.
BlockElement ternary(Block block, unsigned index) {
  struct Field {
    unsigned first, start, run;
  };
  Field in{0, 0, 32};
  if (index >= 160) in = {160, 32, 16};
  if (index >= 240) in = {240, 48, 4};
  constexpr std::array<unsigned, 5> powers{1, 3, 9, 27, 81};
  const unsigned inside = index - in.first;
  const unsigned rest =
      (byte_at(block, in.start + (inside % in.run)) * powers[inside / in.run]) & 255U;
  return {less(rest * 3 >> 8U, 1), float_at(block, 52)};
}

constexpr auto block_formats = [] {
  using enum Packing;
  using Element = BlockElement;
  return std::to_array<BlockFormat>({
      {q4_0, 32, 18,
       [](Block b, unsigned i) { return Element{less(field(b, 2, i, 4, 16), 8), float_at(b, 0)}; }},
      {q4_1, 32, 20,
       [](Block b, unsigned i) {
         return Element{less(field(b, 4, i, 4, 16)), float_at(b, 0), float_at(b, 2)};
       }},
      {q5_0, 32, 22,
       [](Block b, unsigned i) {
         return Element{less(field(b, 6, i, 4, 16) | (field(b, 2, i, 1, 1) << 4U), 16),
                        float_at(b, 0)};
       }},
      {q5_1, 32, 24,
       [](Block b, unsigned i) {
         return Element{less(field(b, 8, i, 4, 16) | (field(b, 4, i, 1, 1) << 4U)), float_at(b, 0),
                        float_at(b, 2)};
       }},
      {q8_0, 32, 34,
       [](Block b, unsigned i) {
         return Element{float_at(b, 2 + i, DType::int8), float_at(b, 0)};
       }},
      {q2_k, 256, 84,
       [](Block b, unsigned i) {
         const unsigned both = byte_at(b, i / 16);
         return Element{less(field(b, 16, i, 2, 32)), float_at(b, 80) * less(both & 15U),
                        -float_at(b, 82) * less(both >> 4U)};
       }},
      {q3_k, 256, 110,
       [](Block b, unsigned i) {
         const unsigned scale = field(b, 96, i / 16, 4, 8) | (field(b, 104, i / 16, 2, 4) << 4U);
         return Element{less(field(b, 32, i, 2, 32) | (field(b, 0, i, 1, 32) << 2U), 4),
                        float_at(b, 108) * less(scale, 32)};
       }},
      {q4_k, 256, 144,
       [](Block b, unsigned i) { return with_k_scales(b, i, field(b, 16, i, 4, 32)); }},
      {q5_k, 256, 176,
       [](Block b, unsigned i) {
         return with_k_scales(b, i, field(b, 48, i, 4, 32) | (field(b, 16, i, 1, 32) << 4U));
       }},
      {q6_k, 256, 210,
       [](Block b, unsigned i) {
         return Element{less(field(b, 0, i, 4, 64) | (field(b, 128, i, 2, 32) << 4U), 32),
                        float_at(b, 208) * float_at(b, 192 + (i / 16), DType::int8)};
       }},
      {iq4_nl, 32, 18,
       [](Block b, unsigned i) {
         return Element{nonlinear(field(b, 2, i, 4, 16)), float_at(b, 0)};
       }},
      {iq4_xs, 256, 136,
       [](Block b, unsigned i) {
         const unsigned scale = field(b, 4, i / 32, 4, 1) | (field(b, 2, i / 32, 2, 1) << 4U);
         return Element{nonlinear(field(b, 8, i, 4, 16)), float_at(b, 0) * less(scale, 32)};
       }},
      {tq1_0, 256, 54, ternary},
      {tq2_0, 256, 66,
       [](Block b, unsigned i) {
         return Element{less(field(b, 0, i, 2, 32), 1), float_at(b, 64)};
       }},
      {mxfp4, 32, 17,
       [](Block b, unsigned i) {
         return Element{four_bit_float(field(b, 1, i, 4, 16)), float_at(b, 0, DType::float8_e8m0)};
       }},
      {nvfp4, 64, 36,
       [](Block b, unsigned i) {
         const float scale = float_at(b, i / 16, DType::float8_e4m3fn);
         return Element{four_bit_float(field(b, 4, i, 4, 8)),
                        std::isnan(scale) ? 0 : std::abs(scale)};
       }},
      {q1_0, 128, 18},
      {q8_k, 256, 292},
      {iq1_s, 256, 50},
      {iq1_m, 256, 56},
      {iq2_xxs, 256, 66},
      {iq2_xs, 256, 74},
      {iq2_s, 256, 82},
      {iq3_xxs, 256, 98},
      {iq3_s, 256, 110},
  });
}();

}  // namespace

const BlockFormat* block_format(Packing packing) {
  const auto* const found = std::ranges::find(block_formats, packing, &BlockFormat::packing);
  return found != block_formats.end() ? found : nullptr;
}

}  // namespace layerheat
