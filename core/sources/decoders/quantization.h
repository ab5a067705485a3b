// What a folder's settings say of its quantized weights.
#pragma once

#include <filesystem>

#include "core/sources/decoders/decoder.h"
#include "core/sources/decoders/settings.h"

namespace layerheat::decoders {

/// The files in which a quantizer describes its work beside the configuration: ModelOpt's, and
/// those of early AutoGPTQ and AutoAWQ.
constexpr std::string_view quantizer_files =
    "hf_quant_config.json quantize_config.json quant_config.json";

/// Reads a configuration's `quantization_config`, or the contents of one of `quantizer_files`.
Quantization quantization_of(const Json& settings);
/// Reads the folder's `quantizer_files`, and returns nothing if it has none. Throws a `Failure`.
std::optional<Quantization> quantization_beside(const std::filesystem::path& folder);

}  // namespace layerheat::decoders
