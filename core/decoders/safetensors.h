// The headers of safetensors files. No weight is read.
#pragma once

#include <filesystem>

#include "core/decoders/decoder.h"

namespace layerheat::decoders {

struct SafetensorsHeader {
  std::vector<StoredTensor> tensors;
  bool cut_short = false;  ///< The file ends before its last tensor does.
};

/// Throws a `Failure`.
SafetensorsHeader read_safetensors(std::string_view bytes);

/// Fills the decoder's checkpoint from the files that transformers would load, and notes those that
/// are missing. Throws a `Failure`.
void add_safetensors(const std::filesystem::path& folder, Decoder& decoder);

}  // namespace layerheat::decoders
