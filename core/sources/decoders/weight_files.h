// Finds the safetensors files of a folder, and fills a decoder's checkpoint from their headers.
#pragma once

#include <filesystem>

#include "core/sources/decoders/decoder.h"

namespace layerheat::decoders {

/// Whether this is the name of a weight file, or of the index of such files.
bool names_weights(const std::string& name);

/// Reads the files that transformers would load, and any adapter beside them. If `named` is a
/// weight file or an index, it reads the set that this file belongs to. Throws a `Failure`.
void add_weight_files(const std::filesystem::path& folder, const std::string& named,
                      Decoder& decoder);

}  // namespace layerheat::decoders
