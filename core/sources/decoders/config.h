// From a configuration of transformers to a decoder.
#pragma once

#include <filesystem>

#include "core/sources/decoders/decoder.h"
#include "core/sources/decoders/settings.h"

namespace layerheat::decoders {

/// `origin` is what transformers would be given to load it; a refusal names it. The decoder's type
/// is unknown if the configuration names none. Throws a `Failure`.
Decoder from_config(const Json& config, const std::string& origin);

/// The first of its `architectures`; empty if it has none.
std::string class_named(const Json& config);
/// Whether a class of that name is a decoder with its head.
bool predicts_tokens(const std::string& name);
/// The decoder's part of a multimodal configuration, or else the whole.
const Json& text_part(const Json& config);
bool is_multimodal(const Json& config);

/// Throws a `Failure` with the lines of Python that count the model as a live module.
[[noreturn]] void refuse_model(const Message& cause, const Json& config, const std::string& origin);

/// For a message: "GPT-2, Llama, …".
Message family_names();

}  // namespace layerheat::decoders
