// The header of a GGUF file: its settings, and its table of tensors. No weight is read.
#pragma once

#include <filesystem>

#include "core/sources/decoders/decoder.h"
#include "core/sources/decoders/settings.h"

namespace layerheat::decoders {

struct GgufHeader {
  /// A list of strings, or any long list, is replaced by its length.
  Json settings = Json::object();
  std::vector<Property> metadata;  ///< The settings for people, in the order of the file.
  std::vector<std::filesystem::path> files;
  std::vector<StoredTensor> tensors;  ///< Their axes are in PyTorch's order.
  bool cut_short = false;             ///< The file ends before its last tensor does.
};

inline bool is_gguf(std::string_view bytes) { return bytes.starts_with("GGUF"); }

// These three functions throw a `Failure` for a bad header.

GgufHeader read_gguf(std::string_view bytes);
/// Reads a file's header. For a split model, it combines the headers of all parts.
GgufHeader read_gguf_files(const std::filesystem::path& path);
Decoder from_gguf(const GgufHeader& header);

}  // namespace layerheat::decoders
