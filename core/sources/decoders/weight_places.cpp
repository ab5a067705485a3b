// Finds a language model's weight in its files, and follows the layouts of the usual quantizers.
#include <algorithm>
#include <cmath>
#include <map>

#include "core/model/values/values.h"
#include "core/sources/decoders/gguf.h"
#include "core/sources/decoders/open.h"
#include "core/sources/decoders/safetensors.h"
#include "core/sources/decoders/weights.h"
#include "core/sources/weights/gguf_blocks.h"
#include "core/sources/weights/weight_reader.h"

namespace layerheat::decoders {
namespace {

struct FileTensor {
  TensorType type;
  StoredArray array;

  [[nodiscard]] std::int64_t size(std::int64_t axis) const { return type.size(axis).value(); }
  [[nodiscard]] std::string bytes() const { return bytes_of(array, 0, array.size); }
  [[nodiscard]] std::vector<double> numbers() const {
    const std::string all = bytes();
    std::vector<double> found(static_cast<std::size_t>(type.elements().value()));
    for (std::size_t index = 0; index < found.size(); ++index)
      found[index] = static_cast<double>(read_element(all, type.dtype, index));
    return found;
  }
  [[nodiscard]] StoredArray with(std::vector<Shape> places, DType dtype = DType::unknown) const {
    StoredArray found = array;
    found.places = std::move(places);
    if (dtype != DType::unknown) found.dtype = dtype;
    return found;
  }
};

using FileTensors = std::map<std::string, FileTensor>;

FileTensors tensors_in_files(const Decoder& decoder) {
  FileTensors all;
  for (const std::filesystem::path& path : decoder.weight_files) {
    const MappedFile file = or_fail(MappedFile::open(path));
    for (StoredTensor& tensor : is_gguf(file.bytes()) ? read_gguf(file.bytes()).tensors
                                                      : read_safetensors(file.bytes()).tensors)
      all[std::move(tensor.name)] = {
          tensor.type, {tensor.type.dtype, path, tensor.offset, tensor.type.bytes().value()}};
  }
  return all;
}

/// Returns the unsigned type of that many bits, or the unknown type if none has them.
DType unsigned_of(std::int64_t bits) {
  if (bits == 2) return DType::uint2;
  if (bits == 4) return DType::uint4;
  return bits == 8 ? DType::uint8 : DType::unknown;
}

Shape strided(std::int64_t size, std::int64_t stride, std::int64_t block = 1) {
  return places_along(size, [=](std::int64_t at) { return at / block * stride; });
}

/// Each function leaves the weight as it is stored unless it knows the layout.
class QuantizedLayout {
 public:
  /// `columns` is the length of the weight's rows in the graph.
  QuantizedLayout(const FileTensors& all, const Quantization& settings, std::int64_t columns,
                  LocatedWeight& found)
      : all_(all),
        settings_(settings),
        own_(all.at(found.name)),
        columns_(columns),
        found_(found) {}

  void follow() {
    const std::string& name = found_.name;
    // Unsigned bytes hold narrower numbers, so a scale alone does not make them real.
    const bool has_one_per_byte = bits_of(own_.type.dtype) == 8 && own_.type.dtype != DType::uint8;
    if (name.ends_with("_blocks")) {
      microscaled(all_.find(name.substr(0, name.size() - 6) + "scales"));
    } else if (own_.type.rank() != 2 || own_.type.elements() == 0) {
      if (has_one_per_byte) scaled(*own_.type.shape);
    } else if (name.ends_with(".qweight")) {
      gptq_or_awq();
    } else if (beside("weight.absmax") != nullptr) {
      four_bit_code_book();
    } else if (own_.type.dtype == DType::int32 && beside("weight_shape") != nullptr) {
      packed_in_words();
    } else if (own_.type.dtype == DType::uint8 && own_.size(1) * 2 == columns_) {
      four_bit_floats();
    } else if (const FileTensor* largest = beside("SCB")) {
      found_.scale = largest->with({strided(own_.size(0), 1), {}});
      found_.factor = 1.0 / 127;
    } else if (has_one_per_byte) {
      scaled(*own_.type.shape);
    }
  }

 private:
  /// Returns another tensor of the same layer, or null.
  [[nodiscard]] const FileTensor* beside(const std::string& ending) const {
    const auto found = all_.find(found_.name.substr(0, found_.name.rfind('.') + 1) + ending);
    return found != all_.end() ? &found->second : nullptr;
  }

  /// Returns the places of a scale that serves the whole weight, a row, or a block.
  [[nodiscard]] std::optional<std::vector<Shape>> spread(const TensorType& scale,
                                                         const Shape& shape) const {
    Shape own = *scale.shape;
    if (scale.elements() == 1) own.clear();
    if (own.size() > shape.size() || scale.elements() == 0) return std::nullopt;
    own.resize(shape.size(), 1);
    Shape blocks;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
      const std::size_t from_end = shape.size() - axis;
      if (settings_.block.size() == 2 && from_end <= 2 && own[axis] > 1) {
        blocks.push_back(settings_.block[2 - from_end]);
      } else if (shape[axis] % own[axis] == 0) {
        blocks.push_back(shape[axis] / own[axis]);
      } else {
        return std::nullopt;
      }
    }
    return places_in_blocks(shape, own, blocks);
  }

  /// Both `weight_scale` and `weight_scale_inv` multiply the stored numbers.
  bool scaled(const Shape& shape) {
    const FileTensor* scale = nullptr;
    for (const char* ending : {"_scale", "_scale_inv"}) {
      const std::string stem = found_.name.ends_with("_packed")
                                   ? found_.name.substr(0, found_.name.size() - 7)
                                   : found_.name;
      if (const auto each = all_.find(stem + ending); each != all_.end()) scale = &each->second;
    }
    const auto places = scale != nullptr ? spread(scale->type, shape) : std::nullopt;
    if (!places || beside("weight_g_idx") != nullptr || beside("pre_quant_scale") != nullptr)
      return false;
    found_.shape = shape;
    // Powers of two are stored as their exponents.
    found_.scale = scale->with(
        *places, scale->type.dtype == DType::uint8 ? DType::float8_e8m0 : DType::unknown);
    if (const FileTensor* zero = beside("weight_zero_point")) found_.zero = zero->with(*places);
    return true;
  }

  /// The NVFP4 and MXFP4 of ModelOpt and compressed-tensors.
  void four_bit_floats() {
    if (!scaled({own_.size(0), columns_})) return;
    found_.values.dtype = DType::float4_e2m1;
    if (const FileTensor* factor = beside("weight_scale_2"))
      found_.factor = factor->numbers().at(0);
    if (const FileTensor* divisor = beside("weight_global_scale"))
      found_.factor = 1 / divisor->numbers().at(0);
  }

  /// gpt-oss keeps 32 elements in the last axis, and has a power of two for each of those blocks.
  void microscaled(FileTensors::const_iterator scales) {
    if (scales == all_.end() || own_.size(-1) != 16 || own_.type.rank() < 2) return;
    Shape own = *own_.type.shape;
    own.pop_back();
    found_.shape = own;
    found_.shape.back() *= 32;
    Shape blocks(own.size(), 1);
    blocks.back() = 32;
    found_.values.dtype = DType::float4_e2m1;
    found_.scale =
        scales->second.with(places_in_blocks(found_.shape, own, blocks), DType::float8_e8m0);
  }

  /// compressed-tensors adds half of the range to its integers, and packs each row into words. It
  /// packs the zero points down the columns.
  void packed_in_words() {
    const std::int64_t rows = own_.size(0);
    const std::int64_t bits = own_.size(1) * 32 / columns_;
    const std::vector<double> unpacked = beside("weight_shape")->numbers();
    if (!std::ranges::equal(unpacked, std::array{rows, columns_}) ||
        unsigned_of(bits) == DType::unknown || !scaled({rows, columns_}))
      return;
    const std::int64_t per_word = 32 / bits;
    found_.values = own_.with({strided(rows, own_.size(1) * per_word), strided(columns_, 1)},
                              unsigned_of(bits));
    const FileTensor* zero = beside("weight_zero_point");
    if (zero == nullptr) {
      found_.fixed_zero = std::exp2(bits - 1);
      return;
    }
    const std::int64_t groups = std::max<std::int64_t>(zero->size(-1), 1);
    found_.zero =
        zero->with({places_along(rows,
                                 [&](std::int64_t row) {
                                   return (row / per_word * groups * per_word) + (row % per_word);
                                 }),
                    strided(columns_, per_word, std::max<std::int64_t>(columns_ / groups, 1))},
                   unsigned_of(bits));
  }

  /// Both store the transposed weight. GPTQ packs its inputs into words, and AWQ its outputs.
  void gptq_or_awq() {
    const FileTensor* scales = beside("scales");
    const FileTensor* zeros = beside("qzeros");
    if (scales == nullptr || zeros == nullptr || scales->type.rank() != 2 ||
        zeros->type.rank() != 2 || own_.type.dtype != DType::int32 || scales->type.elements() == 0)
      return;
    const std::int64_t rows = scales->size(1);
    const std::int64_t bits = zeros->size(1) * 32 / rows;
    const bool is_awq = settings_.packing == Packing::awq && bits == 4 &&
                        own_.size(1) * 8 == rows &&
                        (settings_.variant.empty() || settings_.variant == "gemm");
    const bool is_gptq = settings_.packing == Packing::gptq && own_.size(1) == rows &&
                         (settings_.variant.empty() || settings_.variant.starts_with("gptq"));
    if ((!is_awq && !is_gptq) || unsigned_of(bits) == DType::unknown) return;
    const std::int64_t per_word = 32 / bits;
    const std::int64_t columns = own_.size(0) * (is_awq ? 1 : per_word);
    const FileTensor* order = beside("g_idx");
    if (order == nullptr && columns % scales->size(0) != 0) return;
    const std::vector<double> groups = order != nullptr ? order->numbers() : std::vector<double>();
    const Shape by_group = places_along(columns, [&](std::int64_t column) {
      return rows * (order != nullptr
                         ? static_cast<std::int64_t>(groups.at(static_cast<std::size_t>(column)))
                         : column / (columns / scales->size(0)));
    });
    // A word of AWQ has the even outputs first.
    const Shape packed_rows = places_along(rows, [&](std::int64_t row) {
      return is_awq ? (row / 8 * 8) + (row % 2 * 4) + (row % 8 / 2) : row;
    });
    const Shape packed_columns = places_along(columns, [&](std::int64_t column) {
      return (column / per_word * rows * per_word) + (column % per_word);
    });
    found_.shape = {rows, columns};
    found_.values = own_.with(is_awq ? std::vector{packed_rows, strided(columns, rows)}
                                     : std::vector{strided(rows, per_word), packed_columns},
                              unsigned_of(bits));
    found_.scale = scales->with({strided(rows, 1), by_group});
    found_.zero = zeros->with({packed_rows, by_group}, unsigned_of(bits));
    // GPTQ's first format stores each zero point less one.
    found_.fixed_zero = is_gptq && settings_.variant != "gptq_v2" ? 1 : 0;
  }

  /// bitsandbytes has a largest magnitude for each block, and may quantize those again.
  void four_bit_code_book() {
    const FileTensor* levels = beside("weight.quant_map");
    const FileTensor* state = beside("weight.quant_state.bitsandbytes__nf4");
    if (state == nullptr) state = beside("weight.quant_state.bitsandbytes__fp4");
    if (levels == nullptr || state == nullptr) return;
    const Json settings = Json::parse(state->bytes());
    const Shape shape = settings.at("shape");
    const std::int64_t block = settings.at("blocksize");
    if (shape.size() != 2 || block < 2 || shape[1] % block != 0 ||
        TensorType{{}, shape}.span(0) != own_.type.bytes() * 2)
      return;
    std::vector<double> scales = beside("weight.absmax")->numbers();
    if (beside("weight.nested_absmax") != nullptr && beside("weight.nested_quant_map") != nullptr) {
      const std::vector<double> outer = beside("weight.nested_absmax")->numbers();
      const std::vector<double> codes = beside("weight.nested_quant_map")->numbers();
      const std::size_t run = std::max(settings.at("nested_blocksize").get<std::size_t>(), 1UZ);
      const double offset = settings.at("nested_offset");
      for (std::size_t at = 0; at < scales.size(); ++at)
        scales[at] = (codes.at(static_cast<std::size_t>(scales[at])) * outer.at(at / run)) + offset;
    }
    found_.shape = shape;
    found_.code_book = levels->numbers();
    // The first element lies in the high half of a byte.
    found_.values = own_.with(
        {strided(shape[0], shape[1]),
         places_along(shape[1], [](std::int64_t column) { return column + 1 - (column % 2 * 2); })},
        DType::uint4);
    found_.scale = {
        .dtype = DType::float64,
        .bytes = {reinterpret_cast<const char*>(scales.data()), scales.size() * sizeof(double)},
        .places = {{strided(shape[0], shape[1] / block), strided(shape[1], 1, block)}}};
  }

  const FileTensors& all_;
  const Quantization& settings_;
  const FileTensor& own_;
  std::int64_t columns_;
  LocatedWeight& found_;
};

}  // namespace

bool has_values(const Decoder& decoder) { return !decoder.weight_files.empty(); }

Result<LocatedWeight> locate_weight(const Decoder& decoder, const Tensor& tensor,
                                    std::size_t part) {
  const std::string key = checkpoint_key(decoder, tensor.name);
  const StoredWeight* stored = decoder.checkpoint.find(key);
  if (stored == nullptr) stored = decoder.adapter.find(key);
  if (!has_values(decoder))
    return error(Fault::usage,
                 say("The model was opened from its configuration, which has no values."),
                 say("Put its safetensors files into the same folder."));
  if (stored == nullptr || part >= stored->value_parts.size())
    return std::unexpected(no_stored_values());
  return guarded(Fault::bad_file, [&] {
    const FileTensors all = tensors_in_files(decoder);
    LocatedWeight found{.name = stored->names[stored->value_parts[part]]};
    if (!all.contains(found.name)) throw Failure(no_stored_values());
    for (const std::size_t each : stored->value_parts) found.parts.push_back(stored->names[each]);
    const FileTensor& own = all.at(found.name);
    found.shape = *own.type.shape;
    found.values = own.array;
    if (block_format(own.type.packed.form) != nullptr) {
      found.blocks = own.type.packed.form;
    } else if (stored->names.size() > stored->value_parts.size()) {
      const Quantization settings = decoder.quantization.value_or(Quantization());
      // A quantizer stores each expert as outputs × inputs, also where the family does not.
      const bool is_turned = tensor.type.rank() == 3 && decoder.family->experts_transposed;
      const std::int64_t columns = tensor.type.size(is_turned ? -2 : -1).value();
      QuantizedLayout(all, settings, std::max<std::int64_t>(columns, 1), found).follow();
      if (!found.scale && bits_of(own.type.dtype) != 16) found.note = unknown_scale();
    }
    return found;
  });
}

}  // namespace layerheat::decoders
