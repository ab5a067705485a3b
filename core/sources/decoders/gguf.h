// The header of a GGUF file: its settings, and its table of tensors. No weight is read.
#pragma once

#include <filesystem>

#include "core/sources/decoders/decoder.h"
#include "core/sources/decoders/settings.h"

namespace layerheat::decoders {

struct GgufHeader {
  /// A list of texts, or a long one, is given as its length.
  Json settings = Json::object();
  std::vector<StoredTensor> tensors;  ///< Their axes are in PyTorch's order.
  bool cut_short = false;             ///< The file ends before its last tensor does.
};

inline bool is_gguf(std::string_view bytes) { return bytes.starts_with("GGUF"); }

// Each throws a `Failure`.

GgufHeader read_gguf(std::string_view bytes);
/// Of all parts, if it is one of a split model.
GgufHeader read_gguf_files(const std::filesystem::path& path);
Decoder from_gguf(const GgufHeader& header);

}  // namespace layerheat::decoders
