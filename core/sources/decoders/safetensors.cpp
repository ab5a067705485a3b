#include "core/sources/decoders/safetensors.h"

#include <simdjson.h>

#include <algorithm>
#include <cstring>

#include "core/base/mapped_file.h"
#include "core/base/name_table.h"
#include "core/base/result.h"
#include "core/model/graph/graph.h"
#include "core/model/graph/limits.h"

namespace layerheat::decoders {
namespace {

// The limit that the safetensors format sets.
constexpr std::uint64_t most_header_bytes = 100'000'000;

[[noreturn]] void bad_header(const Message& reason) {
  fail(Fault::bad_file, say("Its header is incomplete or damaged ({}).", reason),
       say("Download the file again."));
}

DType stored_dtype(std::string_view name) {
  static const NameTable<DType> narrow{
      {"F8_E4M3", DType::float8_e4m3fn}, {"F8_E4M3FNUZ", DType::float8_e4m3fnuz},
      {"F8_E5M2", DType::float8_e5m2},   {"F8_E5M2FNUZ", DType::float8_e5m2fnuz},
      {"F8_E8M0", DType::float8_e8m0},   {"F4", DType::float4_e2m1}};
  const DType* found = narrow.find(std::string(name));
  return found != nullptr ? *found : parse_dtype(name).value_or(DType::unknown);
}

/// Parses one entry of the header, and also returns the offset at which its data ends.
std::pair<StoredTensor, std::int64_t> entry_of(std::string_view name,
                                               simdjson::dom::element entry) {
  StoredTensor tensor{std::string(name), {stored_dtype(entry["dtype"]), Shape()}};
  for (const std::int64_t size : entry["shape"].get_array()) tensor.type.shape->push_back(size);
  check_rank(tensor.type);
  const std::int64_t start = entry["data_offsets"].at(0);
  const std::int64_t end = entry["data_offsets"].at(1);
  if (start < 0 || end < start || !tensor.type.span(0).known() ||
      (tensor.type.dtype != DType::unknown && tensor.type.bytes() != end - start))
    bad_header(say("the size of {} does not fit its shape", printable(name)));
  if (tensor.type.dtype == DType::unknown) tensor.type.packed = {end - start, Packing::other};
  return {std::move(tensor), end};
}

}  // namespace

SafetensorsHeader read_safetensors(std::string_view bytes) {
  std::uint64_t length = 0;
  if (bytes.size() < sizeof length) bad_header(say("it is truncated"));
  std::memcpy(&length, bytes.data(), sizeof length);
  bytes.remove_prefix(sizeof length);
  if (length > most_header_bytes) bad_header(say("it is not a safetensors header"));
  if (length > bytes.size()) bad_header(say("it is truncated"));
  MappedFile::will_read(bytes.substr(0, length));
  SafetensorsHeader header;
  simdjson::dom::parser parser;
  try {
    const std::string_view text = bytes.substr(0, length);
    for (const auto [name, entry] : parser.parse(text.data(), text.size()).get_object()) {
      if (name == "__metadata__") continue;
      auto [tensor, end] = entry_of(name, entry);
      const bool whole = std::cmp_less_equal(end, bytes.size() - length);
      const auto size = static_cast<std::size_t>(tensor.type.bytes().value());
      tensor.offset =
          static_cast<std::int64_t>(sizeof length + length - size) + std::min(end, most_step_bytes);
      header.values.push_back(
          whole ? bytes.substr(length + static_cast<std::size_t>(end) - size, size) : "");
      header.tensors.push_back(std::move(tensor));
      header.cut_short = header.cut_short || !whole;
    }
  } catch (const simdjson::simdjson_error&) {
    bad_header(say("it is not a safetensors header"));
  }
  return header;
}

}  // namespace layerheat::decoders
