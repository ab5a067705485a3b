#include "core/sources/decoders/open.h"

#include <algorithm>
#include <cctype>

#include "core/base/advice.h"
#include "core/base/name_table.h"
#include "core/sources/decoders/config.h"
#include "core/sources/decoders/gguf.h"
#include "core/sources/decoders/python_json.h"
#include "core/sources/decoders/quantization.h"
#include "core/sources/decoders/weight_files.h"

namespace layerheat::decoders {
namespace {

using Path = std::filesystem::path;

/// Lists a folder's GGUF models. It skips image encoders, and all but the first part of a split
/// model.
std::vector<std::string> gguf_files_in(const Path& folder) {
  std::vector<std::string> names;
  std::error_code code;
  for (const auto& entry : std::filesystem::directory_iterator(folder, code)) {
    const std::string name = entry.path().filename();
    if (lower(name).ends_with(".gguf") && !name.starts_with('.') && !name.contains("mmproj") &&
        (!name.contains("-of-0") || name.contains("-00001-of-")))
      names.push_back(name);
  }
  std::ranges::sort(names);
  return names;
}

/// Returns the size of the mmproj file from which llama.cpp loads a model's encoders. If there are
/// several, the smallest counts.
Count projector_bytes(const Path& folder) {
  std::optional<std::uintmax_t> least;
  std::error_code code;
  for (const auto& entry : std::filesystem::directory_iterator(folder, code)) {
    const std::string name = lower(entry.path().filename().string());
    if (!name.ends_with(".gguf") || !name.contains("mmproj") || name.starts_with('.')) continue;
    if (const std::uintmax_t size = entry.file_size(code); !code)
      least = std::min(least.value_or(size), size);
  }
  return static_cast<std::int64_t>(least.value_or(0));
}

bool has_safetensors(const Path& folder) {
  std::error_code code;
  return std::ranges::any_of(
      std::filesystem::directory_iterator(folder, code),
      [](const auto& entry) { return entry.path().extension() == ".safetensors"; });
}

/// Chooses a revision of a repository in the Hugging Face cache, which has a folder for each.
/// Downloading a pinned revision leaves no reference to the main branch.
Result<Path> revision_in(const Path& folder) {
  std::error_code code;
  if (exists(folder / config_name, code) || !is_directory(folder / "snapshots", code))
    return folder;
  if (const auto main = MappedFile::open(folder / "refs" / "main")) {
    Path named = folder / "snapshots" / Path(trim(main->bytes().substr(0, 64))).filename();
    if (named.has_filename() && is_directory(named, code)) return named;
  }
  std::vector<std::string> revisions;
  for (const auto& entry : std::filesystem::directory_iterator(folder / "snapshots", code)) {
    if (entry.is_directory(code)) revisions.push_back(entry.path().filename());
  }
  std::ranges::sort(revisions);
  if (revisions.size() > 1)
    return error(Fault::bad_file,
                 say("This repository has several revisions, and none is the main one: {}.",
                     listed(revisions, 4)),
                 say("Open one of the folders in its snapshots."));
  return revisions.empty() ? folder : folder / "snapshots" / revisions[0];
}

Result<Path> file_in_folder(const Path& folder) {
  std::error_code code;
  const bool has_config = exists(folder / config_name, code);
  const std::vector<std::string> ggufs = gguf_files_in(folder);
  if (has_config && (ggufs.empty() || has_safetensors(folder))) return folder / config_name;
  if (ggufs.size() == 1) return folder / ggufs[0];
  if (!ggufs.empty())
    return error(Fault::bad_file, say("This folder has several models: {}.", listed(ggufs, 4)),
                 say("Open one of them."));
  if (exists(folder / "adapter_config.json", code))
    return error(Fault::bad_file, say("This folder holds an adapter, and not its model."),
                 say("Open the language model that it belongs to."));
  return error(Fault::bad_file, say("This is a folder with no config.json and no GGUF file."),
               advice::choose_file_inside());
}

/// Takes the model's type from its embedding, or else from its last norm. Norms are never
/// quantized, but some models keep them in a wider type.
void settle_dtype(Decoder& decoder) {
  const Names& names = decoder.family->names;
  for (const std::string_view module : {names.tokens, names.last_norm}) {
    const StoredWeight* weight = decoder.checkpoint.find(std::format("{}.weight", module));
    if (weight == nullptr || weight->packing != Packing::none || !is_float(weight->first.dtype) ||
        bits_of(weight->first.dtype).value() < 16)
      continue;
    decoder.dtype = weight->first.dtype;
    return;
  }
  if (decoder.dtype != DType::unknown) return;
  decoder.dtype = decoder.quantization ? DType::bfloat16 : DType::float32;
  decoder.names_no_type = true;
}

/// Whether the path looks like meta-llama/Llama-3.1-8B: two parts, no such folder, and no file
/// extension.
bool is_like_hub_name(const Path& path) {
  const std::string extension = path.extension();
  std::error_code code;
  return path.is_relative() && std::ranges::distance(path) == 2 && path.has_filename() &&
         !exists(path.parent_path(), code) &&
         (extension.size() < 2 || std::isdigit(static_cast<unsigned char>(extension[1])) != 0);
}

}  // namespace

Result<Path> describing_file(const Path& path) {
  std::error_code code;
  if (is_directory(path, code)) return revision_in(path).and_then(file_in_folder);
  if (is_like_hub_name(path))
    return error(Fault::bad_file, say("There is no such file or folder."),
                 say("If this names a model on a hub, download its config.json, and open that. The "
                     "weights are not needed."));
  const Path beside = path.parent_path() / config_name;
  return names_weights(path.filename()) && exists(path, code) && exists(beside, code) &&
                 !path.filename().string().starts_with("adapter")
             ? beside
             : path;
}

bool is_config(const Candidate& candidate) {
  constexpr std::string_view key = "\"model_type\"";
  const std::string_view text = candidate.file.bytes().substr(0, most_config_bytes);
  const std::string_view start = text.substr(0, 1024);
  if (!is_text(start) || !start.contains('{')) return false;
  const auto at = text.find(key);
  if (at == std::string_view::npos)
    return candidate.path.filename() == config_name && !start.contains("\"schema\"") &&
           !trim(start).starts_with('<');
  return trim(text.substr(at + key.size(), 64)).starts_with(':') && !trim(start).starts_with('<');
}

bool is_part_of_folder(const Path& file) {
  const std::string name = file.filename();
  const Path folder = file.parent_path();
  std::error_code code;
  if (folder.filename() == "refs" || folder.filename() == "blobs")
    return exists(folder.parent_path() / "snapshots", code);
  return (names_weights(name) || one_of(name, quantizer_files) || name == "adapter_config.json") &&
         exists(folder / config_name, code);
}

bool is_gguf(const Candidate& candidate) { return is_gguf(candidate.file.bytes()); }

Result<std::shared_ptr<const Decoder>> open(const Path& path) {
  LH_TRY(file, describing_file(path));
  LH_TRY(mapped, MappedFile::open(file));
  return guarded(Fault::bad_file, [&] {
    if (is_gguf(mapped.bytes())) {
      Decoder decoder = from_gguf(read_gguf_files(file));
      decoder.projector_bytes = projector_bytes(absolute(file).parent_path());
      return std::make_shared<const Decoder>(std::move(decoder));
    }
    // A configuration under another name is an edited copy, so the weights beside it are ignored.
    const bool has_folder = file.filename() == config_name;
    const Path folder = absolute(file).parent_path();
    const Json config = parse_config(mapped.bytes());
    Decoder decoder = from_config(config, has_folder ? folder : absolute(file));
    for (const auto& [key, value] : config.items())
      decoder.metadata.push_back({verbatim(key), property_text(value)});
    if (has_folder && !decoder.quantization) decoder.quantization = quantization_beside(folder);
    const std::string named = is_regular_file(path) && path != file ? path.filename() : "";
    if (has_folder) add_weight_files(folder, named, decoder);
    settle_dtype(decoder);
    return std::make_shared<const Decoder>(std::move(decoder));
  });
}

Result<std::shared_ptr<const Decoder>> parse(std::string_view bytes) {
  return guarded(Fault::bad_file, [&] {
    if (is_gguf(bytes)) return std::make_shared<const Decoder>(from_gguf(read_gguf(bytes)));
    Decoder decoder = from_config(parse_config(bytes), std::string(config_name));
    settle_dtype(decoder);
    return std::make_shared<const Decoder>(std::move(decoder));
  });
}

}  // namespace layerheat::decoders
