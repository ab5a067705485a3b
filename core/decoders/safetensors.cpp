#include "core/decoders/safetensors.h"

#include <simdjson.h>

#include <algorithm>
#include <cstring>
#include <set>

#include "core/base/mapped_file.h"
#include "core/base/name_table.h"
#include "core/base/result.h"
#include "core/graph/limits.h"

namespace layerheat::decoders {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t most_header_bytes = 100'000'000;  // The format's own limit.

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

/// Also gives where it ends.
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

std::set<std::string> shards_in(const fs::path& index) {
  const MappedFile file = or_fail(MappedFile::open(index));
  simdjson::dom::parser parser;
  std::set<std::string> names;
  try {
    for (const auto [tensor, shard] :
         parser.parse(file.bytes().data(), file.bytes().size())["weight_map"].get_object())
      names.insert(fs::path(std::string_view(shard)).filename());
  } catch (const simdjson::simdjson_error&) {
    fail(Fault::bad_file, about(index.filename().string(), say("It lists no files of weights.")),
         say("Download the file again."));
  }
  return names;
}

std::set<std::string> weight_files(const fs::path& folder, Decoder& decoder) {
  std::error_code code;
  if (is_regular_file(folder / "model.safetensors", code)) return {"model.safetensors"};
  if (const fs::path index = folder / "model.safetensors.index.json"; exists(index, code))
    return shards_in(index);
  std::set<std::string> names;
  std::set<std::string> stems;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, code)) {
    const std::string name = entry.path().filename();
    // The last is Mistral's second copy, in a layout of its own.
    if (!name.ends_with(".safetensors") || name.starts_with('.') || name.starts_with("adapter") ||
        name.starts_with("consolidated"))
      continue;
    names.insert(name);
    stems.insert(name.substr(0, name.find("-0")));
  }
  if (stems.size() <= 1) return names;
  decoder.notes.push_back(
      say("The folder has several sets of weights ({}), so types and sizes are the "
          "configuration's.",
          listed(std::vector(names.begin(), names.end()), 3)));
  return {};
}

}  // namespace

SafetensorsHeader read_safetensors(std::string_view bytes) {
  std::uint64_t length = 0;
  if (bytes.size() < sizeof length) bad_header(say("it breaks off"));
  std::memcpy(&length, bytes.data(), sizeof length);
  bytes.remove_prefix(sizeof length);
  if (length > most_header_bytes) bad_header(say("it is no safetensors header"));
  if (length > bytes.size()) bad_header(say("it breaks off"));
  MappedFile::will_read(bytes.substr(0, length));
  SafetensorsHeader header;
  simdjson::dom::parser parser;
  try {
    const std::string_view text = bytes.substr(0, length);
    for (const auto [name, entry] : parser.parse(text.data(), text.size()).get_object()) {
      if (name == "__metadata__") continue;
      auto [tensor, end] = entry_of(name, entry);
      header.tensors.push_back(std::move(tensor));
      header.cut_short = header.cut_short || std::cmp_greater(end, bytes.size() - length);
    }
  } catch (const simdjson::simdjson_error&) {
    bad_header(say("it is no safetensors header"));
  }
  return header;
}

void add_safetensors(const fs::path& folder, Decoder& decoder) {
  std::vector<std::string> missing;
  std::vector<std::string> cut_short;
  for (const std::string& name : weight_files(folder, decoder)) {
    const auto file = MappedFile::open(folder / name);
    if (!file || file->bytes().empty() || file->bytes().starts_with("version https://git-lfs")) {
      missing.push_back(printable(name));
      continue;
    }
    const auto header = guarded(Fault::bad_file, [&] { return read_safetensors(file->bytes()); });
    if (!header) fail(header.error().fault, about(name, header.error().message));
    if (header->cut_short) cut_short.push_back(printable(name));
    for (const StoredTensor& tensor : header->tensors) decoder.checkpoint.add(tensor, tensor.name);
  }
  decoder.checkpoint.complete = missing.empty();
  if (!missing.empty())
    decoder.notes.push_back(
        say("Some weights have not been downloaded ({}). Their types and sizes are the "
            "configuration's.",
            listed(missing, 2)));
  if (!cut_short.empty())
    decoder.notes.push_back(
        say("The header is whole, so the counts hold, but the weights break off: {}.",
            listed(cut_short, 2)));
}

}  // namespace layerheat::decoders
