#include "core/sources/decoders/gguf.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "core/base/mapped_file.h"
#include "core/base/text.h"
#include "core/sources/weights/gguf_blocks.h"

namespace layerheat::decoders {
namespace {

/// A GGUF tensor type.
struct BlockType {
  std::uint32_t number;
  DType dtype;  ///< The nearest plain type.
  Packing packing = Packing::none;
};

constexpr auto block_types = [] {
  using enum DType;
  using enum Packing;
  return std::to_array<BlockType>({{0, float32},
                                   {1, float16},
                                   {2, int4, q4_0},
                                   {3, int4, q4_1},
                                   {6, int8, q5_0},
                                   {7, int8, q5_1},
                                   {8, int8, q8_0},
                                   {10, int2, q2_k},
                                   {11, int4, q3_k},
                                   {12, int4, q4_k},
                                   {13, int8, q5_k},
                                   {14, int8, q6_k},
                                   {15, int8, q8_k},
                                   {16, int2, iq2_xxs},
                                   {17, int2, iq2_xs},
                                   {18, int4, iq3_xxs},
                                   {19, int2, iq1_s},
                                   {20, int4, iq4_nl},
                                   {21, int4, iq3_s},
                                   {22, int2, iq2_s},
                                   {23, int4, iq4_xs},
                                   {24, int8},
                                   {25, int16},
                                   {26, int32},
                                   {27, int64},
                                   {28, float64},
                                   {29, int2, iq1_m},
                                   {30, bfloat16},
                                   {34, int2, tq1_0},
                                   {35, int2, tq2_0},
                                   {39, float4_e2m1, mxfp4},
                                   {40, float4_e2m1, nvfp4},
                                   {41, int2, q1_0}});
}();

[[noreturn]] void bad_gguf(const Message& reason) {
  fail(Fault::bad_file, say("This GGUF file's header is incomplete or damaged ({}).", reason),
       say("Download the file again."));
}

class GgufCursor {
 public:
  explicit GgufCursor(std::string_view bytes) : rest_(bytes), asked_(bytes.size()) {}

  std::string_view take(std::uint64_t size) {
    constexpr std::size_t read_ahead = 2U << 20U;
    if (size > rest_.size()) bad_gguf(say("it is truncated"));
    if (rest_.size() <= asked_) {
      MappedFile::will_read(rest_.substr(0, read_ahead));
      asked_ = rest_.size() - std::min(read_ahead, rest_.size());
    }
    const std::string_view part = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return part;
  }

  template <class Number>
  Number number() {
    Number value{};
    const std::string_view bytes = take(sizeof value);
    std::memcpy(&value, bytes.data(), bytes.size());
    return value;
  }

  std::string_view text() { return take(number<std::uint64_t>()); }

  /// Reads the length of a list, whose items must take at least one byte each.
  std::uint64_t count(std::uint64_t most) {
    const auto items = number<std::uint64_t>();
    if (items > rest_.size()) bad_gguf(say("it is truncated"));
    if (items > most)
      bad_gguf(
          say("a list is longer than the limit of {}", grouped(static_cast<std::int64_t>(most))));
    return items;
  }

  Json value(std::uint32_t type, int depth = 0) {
    switch (type) {
      case 0: return number<std::uint8_t>();
      case 1: return number<std::int8_t>();
      case 2: return number<std::uint16_t>();
      case 3: return number<std::int16_t>();
      case 4: return number<std::uint32_t>();
      case 5: return number<std::int32_t>();
      case 6: return number<float>();
      case 7: return number<std::uint8_t>() != 0;
      case text_type: return text().substr(0, most_property_bytes);
      case 9: return list(depth);
      case 10: return number<std::uint64_t>();
      case 11: return number<std::int64_t>();
      case 12: return number<double>();
      default: bad_gguf(say("a setting has the unknown type {}", type));
    }
  }

  [[nodiscard]] std::size_t left() const { return rest_.size(); }

 private:
  static constexpr std::uint32_t text_type = 8;

  Json list(int depth) {
    if (depth > 1) bad_gguf(say("it nests deeper than the limit of {} levels", 2));
    const auto type = number<std::uint32_t>();
    const std::uint64_t items = count(largest_size);
    const bool kept = type != text_type && depth == 0 && items <= most_layers;
    Json values = kept ? Json::array() : Json(items);
    for (std::uint64_t index = 0; index < items; ++index) {
      if (type == text_type) {
        text();
      } else if (Json item = value(type, depth + 1); kept) {
        values.push_back(std::move(item));
      }
    }
    return values;
  }

  std::string_view rest_;
  /// Read-ahead has been requested up to the point where this many bytes remain.
  std::size_t asked_;
};

StoredTensor next_tensor(GgufCursor& cursor) {
  constexpr std::uint32_t most_axes = 4;
  StoredTensor tensor{std::string(cursor.text()), {.shape = Shape()}};
  const auto axes = cursor.number<std::uint32_t>();
  if (axes > most_axes) bad_gguf(say("the size of {} does not fit its shape", shown(tensor.name)));
  Shape& shape = *tensor.type.shape;
  while (shape.size() < axes) shape.insert(shape.begin(), cursor.number<std::int64_t>());
  const auto number = cursor.number<std::uint32_t>();
  const auto* const type = std::ranges::find(block_types, number, &BlockType::number);
  const BlockFormat* block = type != block_types.end() ? block_format(type->packing) : nullptr;
  if (type == block_types.end()) {
    tensor.type.packed = {Count::unknown(), Packing::other};
  } else {
    tensor.type.dtype = type->dtype;
    if (block != nullptr)
      tensor.type.packed = {tensor.type.span(0) / block->elements * block->bytes, type->packing};
  }
  if (!tensor.type.complete() || !tensor.type.span(0).known() ||
      (block != nullptr && tensor.type.span(-1).value() % block->elements != 0))
    bad_gguf(say("the size of {} does not fit its shape", shown(tensor.name)));
  return tensor;
}

}  // namespace

GgufHeader read_gguf(std::string_view bytes) {
  constexpr std::uint64_t most_settings = 10'000;
  constexpr std::uint64_t most_tensors = 1'000'000;
  GgufCursor cursor(bytes);
  cursor.take(4);
  if (const auto version = cursor.number<std::uint32_t>(); version != 2 && version != 3)
    fail(Fault::bad_file,
         say("This GGUF file has version {}. Versions 2 and 3 can be read, if little-endian.",
             version),
         say("Convert the model again, or open its config.json."));
  const std::uint64_t tensors = cursor.count(most_tensors);
  GgufHeader header;
  for (std::uint64_t left = cursor.count(most_settings); left > 0; --left) {
    const std::string key(cursor.text());
    const auto type = cursor.number<std::uint32_t>();
    const Json& value = header.settings[key] = cursor.value(type);
    header.metadata.push_back({verbatim(key), type == 9 && value.is_number()
                                                  ? std::format("[{} items]", value.dump())
                                                  : property_text(value)});
  }
  std::int64_t data_bytes = 0;
  while (header.tensors.size() < tensors) {
    StoredTensor& tensor = header.tensors.emplace_back(next_tensor(cursor));
    tensor.offset = cursor.number<std::int64_t>();
    data_bytes = std::max(data_bytes, (tensor.type.bytes() + tensor.offset).value());
  }
  const Json& given = member(header.settings, "general.alignment");
  const Count alignment = given.is_number_unsigned() ? given.get<std::uint32_t>() : 32;
  const Count start =
      (alignment + (std::ssize(bytes) - static_cast<std::int64_t>(cursor.left()) - 1)) / alignment *
      alignment;
  for (StoredTensor& tensor : header.tensors) tensor.offset = (start + tensor.offset).value();
  header.cut_short = std::cmp_greater(data_bytes, cursor.left());
  return header;
}

GgufHeader read_gguf_files(const std::filesystem::path& path) {
  constexpr std::int64_t most_parts = 99'999;
  GgufHeader given = read_gguf(or_fail(MappedFile::open(path)).bytes());
  given.files = {path};
  const Json& count = member(given.settings, "split.count");
  if (!count.is_number_integer() || count <= 1 || count > most_parts) return given;
  const auto parts = count.get<int>();
  const std::string ending = std::format("-of-{:05}.gguf", parts);
  const std::string name = path.filename();
  const std::size_t numbered = std::string_view("00001").size() + ending.size();
  if (!name.ends_with(ending) || name.size() < numbered)
    fail(Fault::bad_file,
         say("This file is one of {} parts, and the others cannot be found from its name.", parts),
         say("Name the parts as in model-00001{}.", ending));
  GgufHeader whole;
  for (int number = 1; number <= parts; ++number) {
    const std::string part =
        std::format("{}{:05}{}", name.substr(0, name.size() - numbered), number, ending);
    const auto file = MappedFile::open(path.parent_path() / part);
    if (!file)
      fail(Fault::bad_file,
           say("The model has {} parts, and {} is missing.", parts, printable(part)),
           say("Download it into the same folder."));
    auto header = guarded(Fault::bad_file, [&] { return read_gguf(file->bytes()); });
    if (!header) fail(header.error().fault, about(part, header.error().message));
    if (number == 1) {
      whole.settings = std::move(header->settings);
      whole.metadata = std::move(header->metadata);
    }
    whole.files.push_back(path.parent_path() / part);
    whole.tensors.append_range(header->tensors);
    whole.cut_short = whole.cut_short || header->cut_short;
  }
  return whole;
}

}  // namespace layerheat::decoders
