// Finds the safetensors files of a folder, and fills a decoder's checkpoint from their headers.
#pragma once

#include <filesystem>

#include "core/sources/decoders/decoder.h"

namespace layerheat::decoders {

/// Whether the name is that of a file of weights or of its index.
bool names_weights(const std::string& name);

/// Reads the files that transformers would load, with an adapter beside them. If a file of weights
/// or an index is `named`, it reads the set that the file belongs to. Throws a `Failure`.
void add_weight_files(const std::filesystem::path& folder, const std::string& named,
                      Decoder& decoder);

}  // namespace layerheat::decoders
