#include "core/sources/weights/weight_reader.h"

#include <algorithm>
#include <cmath>
#include <fstream>

#include "core/base/text.h"
#include "core/model/values/values.h"
#include "core/sources/weights/gguf_blocks.h"

namespace layerheat {
namespace {

constexpr std::int64_t piece_elements = std::int64_t{1} << 16;

std::int64_t size_in_bytes(const StoredArray& array) {
  return array.file.empty() ? std::ssize(array.bytes) : array.size;
}

/// Reads an array whose elements lie out of order into memory, and checks that all of them exist.
void load_scattered(StoredArray& array, const Shape& shape) {
  std::int64_t last = 0;
  bool fits = is_numeric(array.dtype) && array.places->size() == shape.size();
  for (const auto& [along, size] : std::views::zip(*array.places, shape)) {
    if (along.empty()) continue;
    const auto [least, most] = std::ranges::minmax(along);
    fits = fits && std::ssize(along) == size && least >= 0 && most < size_in_bytes(array) * 8;
    last += fits ? most : 0;
  }
  if (!fits || (last + 1) * bits_of(array.dtype).value() > size_in_bytes(array) * 8)
    fail(Fault::bad_file, say("The weight's stored values or scales do not fit its shape."),
         say("Export the model again."));
  if (!array.file.empty()) array.bytes = bytes_of(array, 0, array.size);
  array.file.clear();
}

std::string npy_header(DType dtype, const Shape& shape) {
  const char kind = name_of(dtype)[0];  // f, i, u or b, as NumPy has them.
  std::string sizes;
  for (const std::int64_t size : shape) sizes += std::format("{}, ", size);
  std::string text = std::format("{{'descr': '<{}{}', 'fortran_order': False, 'shape': ({}), }}",
                                 kind, bits_of(dtype).value() / 8, sizes);
  constexpr std::size_t before = 10;
  text.append(63 - ((before + text.size()) % 64), ' ') += '\n';
  std::string header("\x93NUMPY\x01\x00", 8);
  append_element(header, DType::uint16, text.size());
  return header + text;
}

}  // namespace

std::string bytes_of(const StoredArray& array, std::int64_t start, std::int64_t size) {
  const auto lacking = [] { throw Failure(cut_short()); };
  if (size < 0 || start + size > size_in_bytes(array)) lacking();
  if (array.file.empty())
    return array.bytes.substr(static_cast<std::size_t>(start), static_cast<std::size_t>(size));
  std::ifstream file(array.file, std::ios::binary | std::ios::ate);
  if (array.offset < 0 || file.tellg() - std::streampos(start + size) < array.offset) lacking();
  std::string bytes(static_cast<std::size_t>(size), '\0');
  if (!file.seekg(array.offset + start).read(bytes.data(), size)) lacking();
  return bytes;
}

Result<WeightReader> WeightReader::open(LocatedWeight weight) {
  const Count elements = TensorType{{}, weight.shape}.span(0);
  const BlockFormat* blocks = block_format(weight.blocks);
  WeightReader reader;
  reader.weight_ = std::move(weight);
  reader.elements_ = elements.value();
  reader.written_ = reader.last_written();
  LocatedWeight& own = reader.weight_;
  const bool has_texts = own.values.dtype == DType::string && elements == std::ssize(own.texts);
  if (!elements.known() || (blocks != nullptr ? blocks->element == nullptr
                                              : !is_numeric(own.values.dtype) && !has_texts))
    return error(Fault::usage, say("Values of the type {} cannot be read.", reader.stored_type()),
                 say("Open the model from before its quantization or conversion."));
  LH_CHECK(guarded(Fault::bad_file, [&] {
    if (elements == 0 || has_texts) return;
    for (StoredArray* array :
         {&own.values, own.scale ? &*own.scale : nullptr, own.zero ? &*own.zero : nullptr}) {
      if (array != nullptr && array->places) load_scattered(*array, own.shape);
    }
    std::ignore = reader.read(elements.value() - 1, 1, Values::real);
  }));
  return reader;
}

std::filesystem::file_time_type WeightReader::last_written() const {
  std::error_code ignored;
  return std::filesystem::last_write_time(weight_.values.file, ignored);
}

/// The weight's offset may mean something else in a file that has been written again.
void WeightReader::check_unchanged() const {
  if (!weight_.values.file.empty() && last_written() != written_)
    throw Failure(changed_since_opened());
}

std::string WeightReader::stored_type() const {
  return TensorType{.dtype = weight_.values.dtype, .packed = {.form = weight_.blocks}}.dtype_text();
}

/// Calls `visit` with the index in `array` of each of the weight's elements from `first` on.
void WeightReader::for_each_place(const StoredArray& array, std::int64_t first, std::int64_t count,
                                  const auto& visit) const {
  const Shape& shape = weight_.shape;
  const auto place = [&](std::size_t axis, std::int64_t position) {
    const Shape& along = (*array.places)[axis];
    return static_cast<std::size_t>(along.empty() ? 0 : along[static_cast<std::size_t>(position)]);
  };
  if (shape.empty()) visit(0);
  for (const std::int64_t end = first + count; first < end && !shape.empty();) {
    std::size_t row = 0;
    std::int64_t rest = first / shape.back();
    for (std::size_t axis = shape.size() - 1; axis-- > 0; rest /= shape[axis])
      row += place(axis, rest % shape[axis]);
    for (std::int64_t at = first % shape.back(); at < shape.back() && first < end; ++at, ++first)
      visit(row + place(shape.size() - 1, at));
  }
}

std::vector<double> WeightReader::read_array(const StoredArray& array, std::int64_t first,
                                             std::int64_t count) const {
  std::vector<double> values;
  values.reserve(static_cast<std::size_t>(count));
  if (array.places) {
    for_each_place(array, first, count, [&](std::size_t index) {
      values.push_back(static_cast<double>(read_element(array.bytes, array.dtype, index)));
    });
    return values;
  }
  const std::int64_t bits = bits_of(array.dtype).value();
  const std::int64_t start = first * bits / 8;
  const std::string bytes = bytes_of(array, start, ((((first + count) * bits) + 7) / 8) - start);
  for (auto index = static_cast<std::size_t>(first - (start * 8 / bits)); count-- > 0; ++index)
    values.push_back(static_cast<double>(read_element(bytes, array.dtype, index)));
  return values;
}

std::vector<double> WeightReader::read_blocks(std::int64_t first, std::int64_t count,
                                              Values which) const {
  const BlockFormat& format = *block_format(weight_.blocks);
  const std::int64_t start = first / format.elements;
  const std::int64_t blocks = ((first + count - 1) / format.elements) + 1 - start;
  const std::string bytes = bytes_of(weight_.values, start * format.bytes, blocks * format.bytes);
  std::vector<double> values(static_cast<std::size_t>(count));
  std::string_view block = bytes;
  for (auto index = static_cast<unsigned>(first % format.elements); double& value : values) {
    const auto [number, scale, shift] = format.element(block, index);
    value = which == Values::stored ? number : (number * scale) + shift;
    if (std::cmp_less(++index, format.elements)) continue;
    index = 0;
    block.remove_prefix(static_cast<std::size_t>(format.bytes));
  }
  return values;
}

std::vector<double> WeightReader::read(std::int64_t first, std::int64_t count, Values which) const {
  check_unchanged();
  if (weight_.blocks != Packing::none) return read_blocks(first, count, which);
  std::vector<double> values = read_array(weight_.values, first, count);
  if (which == Values::stored || !weight_.scale) return values;
  const std::vector<double> scales = read_array(*weight_.scale, first, count);
  const std::vector<double> zeros =
      weight_.zero ? read_array(*weight_.zero, first, count) : std::vector<double>(values.size());
  for (auto [value, scale, zero] : std::views::zip(values, scales, zeros)) {
    if (!weight_.code_book.empty()) value = weight_.code_book.at(static_cast<std::size_t>(value));
    value = static_cast<float>((value - zero - weight_.fixed_zero) * scale * weight_.factor);
  }
  return values;
}

std::string WeightReader::read_exactly(std::int64_t first, std::int64_t count) const {
  check_unchanged();
  const StoredArray& array = weight_.values;
  const std::int64_t width = bits_of(array.dtype).value() / 8;
  if (!array.places) return bytes_of(array, first * width, count * width);
  std::string bytes;
  for_each_place(array, first, count,
                 [&, size = static_cast<std::size_t>(width)](std::size_t index) {
                   bytes.append(array.bytes, index * size, size);
                 });
  return bytes;
}

DType WeightReader::numpy_type(Values which) const {
  const DType dtype = weight_.values.dtype;
  if (is_quantized() && which == Values::real) return DType::float32;
  if (is_float(dtype))
    return dtype == DType::float16 || dtype == DType::float64 ? dtype : DType::float32;
  if (bits_of(dtype).value() >= 8) return dtype;
  return dtype == DType::uint4 || dtype == DType::uint2 ? DType::uint8 : DType::int8;
}

Result<std::string> WeightReader::text_at(std::int64_t index, Values which) const {
  if (!weight_.texts.empty()) return printable(weight_.texts.at(static_cast<std::size_t>(index)));
  return guarded(Fault::bad_file, [&] {
    const DType dtype = numpy_type(which);
    // A double would round the largest integers, with which a slice says "to the end".
    if (dtype == DType::int64 || dtype == DType::uint64)
      return std::format("{:.0f}", read_element(read_exactly(index, 1), dtype, 0));
    const double value = read(index, 1, which)[0];
    if (!is_float(dtype)) return std::format("{:.0f}", value);
    return dtype == DType::float64 ? std::format("{}", value)
                                   : std::format("{}", static_cast<float>(value));
  });
}

Result<WeightSummary> WeightReader::summary(Values which, const std::stop_token& stop) const {
  constexpr double most_integers = 256;
  constexpr std::size_t usual_bins = 64;
  const auto for_each_piece = [&](const auto& visit) {
    for (std::int64_t at = 0; at < elements_ && weight_.texts.empty(); at += piece_elements) {
      if (stop.stop_requested()) fail(Fault::cancelled, say("Cancelled."));
      visit(read(at, std::min(piece_elements, elements_ - at), which));
    }
  };
  return guarded(Fault::bad_file, [&] {
    WeightSummary found;
    for_each_piece([&](const std::vector<double>& values) {
      found.stats.add(
          {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(double)},
          DType::float64, std::ssize(values));
    });
    const ValueStats& stats = found.stats;
    if (stats.finite == 0) return found;
    const double range = stats.max - stats.min;
    const bool one_each = range == 0 || (!is_float(numpy_type(which)) && range < most_integers);
    found.low = stats.min - (one_each ? 0.5 : 0);
    found.high = stats.max + (one_each ? 0.5 : 0);
    found.histogram.resize(one_each ? static_cast<std::size_t>(range) + 1 : usual_bins);
    const auto bins = static_cast<double>(found.histogram.size());
    // Halving keeps the width of the widest range of doubles finite.
    const double per_unit = range == 0 ? 0 : bins / ((found.high / 2) - (found.low / 2));
    for_each_piece([&](const std::vector<double>& values) {
      for (const double value : values) {
        if (!std::isfinite(value)) continue;
        const double bin = ((value / 2) - (found.low / 2)) * per_unit;
        ++found.histogram[static_cast<std::size_t>(bin > 0 ? std::min(bin, bins - 1) : 0)];
      }
    });
    return found;
  });
}

Result<std::string> WeightReader::to_npy(Values which) const {
  if (weight_.values.dtype == DType::string)
    return error(Fault::usage, say("A tensor of strings cannot be written as .npy."),
                 say("Copy its values from the table."));
  return guarded(Fault::bad_file, [&] {
    const DType dtype = numpy_type(which);
    const bool as_stored = dtype == weight_.values.dtype && weight_.blocks == Packing::none &&
                           (which == Values::stored || !is_quantized());
    std::string file = npy_header(dtype, weight_.shape);
    file.reserve(file.size() + static_cast<std::size_t>(elements_ * bits_of(dtype).value() / 8));
    for (std::int64_t at = 0; at < elements_; at += piece_elements) {
      const std::int64_t count = std::min(piece_elements, elements_ - at);
      if (as_stored) {
        file += read_exactly(at, count);
      } else {
        for (const double value : read(at, count, which)) append_element(file, dtype, value);
      }
    }
    return file;
  });
}

}  // namespace layerheat
