#include "core/sources/pt2/weight_places.h"

#include <algorithm>
#include <array>
#include <bit>
#include <ranges>

#include "core/base/name_table.h"
#include "core/base/text.h"
#include "core/sources/files/archive.h"

namespace layerheat::pt2 {
namespace {

Result<LocatedWeight> read_stored(const Archive& archive, const Weight& weight) {
  if (weight.entry.empty() || !weight.type.complete() ||
      std::ssize(weight.strides) != weight.type.rank())
    return std::unexpected(no_stored_values());
  const std::string entry = archive.top_folder() + weight.entry;
  LH_TRY(bytes, archive.read(entry, archive.size(entry)));
  LocatedWeight found{.shape = *weight.type.shape, .values = {.dtype = weight.type.dtype}};
  const Count skipped = Count(weight.offset) * bits_of(weight.type.dtype) / 8;
  found.values.bytes = std::move(bytes.erase(0, static_cast<std::size_t>(skipped.or_zero())));
  Shape strides = weight.strides;
  if (is_complex(weight.type.dtype)) {
    found.values.dtype = weight.type.dtype == DType::complex64 ? DType::float32 : DType::float64;
    for (std::int64_t& stride : strides) stride *= 2;
    found.shape.push_back(2);
    strides.push_back(1);
  }
  auto& places = found.values.places.emplace();
  for (const auto [size, stride] : std::views::zip(found.shape, strides)) {
    const Count last = Count(weight.type.elements() == 0 ? 0 : size - 1) * stride;
    if (stride < 0 || weight.offset < 0 || !last.known() || !skipped.known() ||
        last.value() > std::ssize(found.values.bytes) * 8)
      return std::unexpected(cut_short());
    places.push_back(places_along(stride == 0 || weight.type.elements() == 0 ? 0 : size,
                                  [step = stride](std::int64_t at) { return at * step; }));
  }
  return found;
}

/// Returns the argument that has one of `names`, or nothing if it is absent or None.
const Argument* argument_called(const Call& call, std::string_view names) {
  for (const auto [name, argument] : std::views::zip(call.names, call.arguments)) {
    if (one_of(name, names) && argument.type != Argument::Type::none) return &argument;
  }
  return nullptr;
}

/// Returns how many of the weight's positions share one scale, for each axis.
Shape blocks_of_scales(const Call& call, const Shape& shape) {
  Shape blocks = shape;
  if (const Argument* sizes = argument_called(call, "block_size")) {
    blocks.clear();
    for (const Argument& size : sizes->items) blocks.push_back(size.integer);
  } else if (const Argument* axis = argument_called(call, "axis")) {
    const std::int64_t at = axis->integer + (axis->integer < 0 ? std::ssize(shape) : 0);
    if (at >= 0 && at < std::ssize(shape)) blocks[static_cast<std::size_t>(at)] = 1;
  } else if (call.op.ends_with("_group") && !shape.empty()) {
    constexpr std::int64_t default_group = 128;
    const Argument* group = argument_called(call, "group_size");
    std::ranges::fill(blocks, 1);
    blocks.back() = group != nullptr ? group->integer : default_group;
  }
  return blocks;
}

/// Returns the stored tensor in `slot`, with one element for each block of the weight.
std::optional<StoredArray> per_block(const Archive& archive, const Program& program,
                                     std::int64_t slot, const Shape& shape, const Shape& blocks) {
  const auto weight = std::ranges::find(program.weights, slot, &Weight::slot);
  if (weight == program.weights.end() || blocks.size() != shape.size()) return std::nullopt;
  Shape own;
  for (const auto [size, block] : std::views::zip(shape, blocks))
    own.push_back(block > 0 ? ((size - 1) / block) + 1 : 0);
  auto stored = read_stored(archive, *weight);
  if (!stored || TensorType{{}, own}.elements() != weight->type.elements()) return std::nullopt;
  std::int64_t dense = 1;
  for (std::size_t axis = stored->shape.size(); axis-- > 0; dense *= stored->shape[axis]) {
    if (axis >= weight->strides.size() ||
        (stored->shape[axis] > 1 && weight->strides[axis] != dense))
      return std::nullopt;
  }
  stored->values.places = places_in_blocks(shape, own, blocks);
  return std::move(stored->values);
}

/// Adds the scale and the zero point of `call`. Returns false if either is not stored.
bool add_scales(LocatedWeight& found, const Archive& archive, const Program& program,
                const Call& call) {
  const Argument* scale = argument_called(call, "scale scales");
  if (scale == nullptr ||
      !one_of(call.op,
              "quantized_decomposed::dequantize_per_tensor "
              "quantized_decomposed::dequantize_per_channel "
              "quantized_decomposed::dequantize_per_channel_group torchao::dequantize_affine"))
    return false;
  const Shape blocks = blocks_of_scales(call, found.shape);
  const auto array = [&](const Argument& argument) -> std::optional<StoredArray> {
    if (argument.type == Argument::Type::slot)
      return per_block(archive, program, argument.integer, found.shape, blocks);
    const auto bytes = std::bit_cast<std::array<char, sizeof(double)>>(
        argument.type == Argument::Type::real ? argument.real
                                              : static_cast<double>(argument.integer));
    return StoredArray{.dtype = DType::float64,
                       .bytes = {bytes.begin(), bytes.end()},
                       .places = std::vector<Shape>(found.shape.size())};
  };
  if (const Argument* zero = argument_called(call, "zero_point zero_points")) {
    found.zero = array(*zero);
    if (!found.zero) return false;
  }
  found.scale = array(*scale);
  if (!found.scale) found.zero.reset();
  return found.scale.has_value();
}

}  // namespace

Result<LocatedWeight> locate_weight(const std::filesystem::path& path, const Program& program,
                                    TensorId tensor) {
  const auto weight = std::ranges::find(program.weights, tensor, &Weight::tensor);
  if (weight == program.weights.end()) return std::unexpected(no_stored_values());
  LH_TRY(archive, Archive::open(path));
  LH_TRY(found, read_stored(archive, *weight));
  const auto reader = std::ranges::find_if(program.calls, [&](const Call& call) {
    return call.op.contains("dequantize") && !call.arguments.empty() &&
           call.arguments[0].type == Argument::Type::slot &&
           call.arguments[0].integer == weight->slot;
  });
  const bool is_narrow = bits_of(weight->type.dtype) == 8 && weight->type.dtype != DType::boolean &&
                         weight->type.rank() >= 2;
  if (reader != program.calls.end() ? !add_scales(found, archive, program, *reader) : is_narrow)
    found.note = unknown_scale();
  return found;
}

}  // namespace layerheat::pt2
