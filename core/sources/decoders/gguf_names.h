// Translates the names of a GGUF file's tensors from llama.cpp's into those of transformers.
#pragma once

#include "core/sources/decoders/decoder.h"

namespace layerheat::decoders {

/// A tensor that has no name in transformers keeps its GGUF name.
std::string name_in_transformers(const std::string& name, const Decoder& decoder);

}  // namespace layerheat::decoders
