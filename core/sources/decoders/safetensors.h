// The headers of safetensors files. No weight is read.
#pragma once

#include "core/sources/decoders/checkpoint.h"

namespace layerheat::decoders {

struct SafetensorsHeader {
  std::vector<StoredTensor> tensors;
  /// The values of each tensor, within the file's bytes. Empty where the file breaks off.
  std::vector<std::string_view> values;
  bool cut_short = false;  ///< The file ends before its last tensor does.
};

/// Throws a `Failure`.
SafetensorsHeader read_safetensors(std::string_view bytes);

}  // namespace layerheat::decoders
