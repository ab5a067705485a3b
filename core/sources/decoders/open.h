// Language models that come as a folder of transformers, its config.json, or a GGUF file.
#pragma once

#include <memory>

#include "core/model/inputs/options.h"
#include "core/sources/files/candidate.h"
#include "core/timing/analysis/analysis.h"

namespace layerheat::decoders {

constexpr std::string_view config_name = "config.json";

/// For a folder, the file in it that describes its model; for safetensors, the configuration beside
/// them. Any other path is given back.
Result<std::filesystem::path> describing_file(const std::filesystem::path& path);

bool is_config(const Candidate& candidate);
bool is_gguf(const Candidate& candidate);

/// Whether `open` would read this file beside a configuration.
bool is_part_of_folder(const std::filesystem::path& file);

/// Opens the decoder in a folder, given the folder or any file of the model. Only the weights'
/// headers are read, unless a tied head is stored too.
Result<std::shared_ptr<const Decoder>> open(const std::filesystem::path& path);
/// Of a configuration's text or a GGUF header alone.
Result<std::shared_ptr<const Decoder>> parse(std::string_view bytes);

/// The graph of one pass, and its `decoding`.
Result<Analysis> build(std::shared_ptr<const Decoder> decoder, const InputOptions& options);

}  // namespace layerheat::decoders
