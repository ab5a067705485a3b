// Opens language models that come as a transformers folder, its config.json, or a GGUF file.
#pragma once

#include <memory>

#include "core/model/inputs/options.h"
#include "core/model/values/located_weight.h"
#include "core/sources/files/candidate.h"
#include "core/timing/analysis/analysis.h"

namespace layerheat::decoders {

constexpr std::string_view config_name = "config.json";

/// Adds the user's sizes to the recipe of an error from `open`, if it has one.
Error with_sizes(Error refusal, const PhaseOptions& phase);

/// Returns the file that describes a model: the one inside a folder, or the configuration beside a
/// safetensors file. Any other path is returned unchanged.
Result<std::filesystem::path> describing_file(const std::filesystem::path& path);

bool is_config(const Candidate& candidate);
bool is_gguf(const Candidate& candidate);

/// Whether `open` would read this file beside a configuration.
bool is_part_of_folder(const std::filesystem::path& file);

/// Opens the decoder in a folder, given the folder or any file of the model. Only the weights'
/// headers are read, unless a tied head is stored too.
Result<std::shared_ptr<const Decoder>> open(const std::filesystem::path& path);
/// Reads a decoder from the text of a configuration, or from a GGUF header, without other files.
Result<std::shared_ptr<const Decoder>> parse(std::string_view bytes);

/// False if the model was opened from its configuration alone.
bool has_values(const Decoder& decoder);
/// Finds a weight of the graph in the model's files. Where several stored
/// tensors make it up, `part` is the index of one in `LocatedWeight::parts`.
Result<LocatedWeight> locate_weight(const Decoder& decoder, const Tensor& tensor, std::size_t part);

/// Builds the graph of one pass, together with its `Decoding`.
Result<Analysis> build(std::shared_ptr<const Decoder> decoder, const InputOptions& options);

}  // namespace layerheat::decoders
