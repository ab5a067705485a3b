// Turns a transformers configuration into a `Decoder`.
#pragma once

#include <filesystem>

#include "core/sources/decoders/decoder.h"
#include "core/sources/decoders/settings.h"

namespace layerheat::decoders {

/// `origin` is the path or name that transformers would load, for use in error messages. The
/// decoder's dtype is unknown if the configuration names none. Throws a `Failure`.
Decoder from_config(const Json& config, const std::string& origin);

/// Returns the first of the configuration's `architectures`, or an empty string.
std::string class_named(const Json& config);
/// Whether a class of that name is a decoder with a language-model head.
bool predicts_tokens(const std::string& name);
/// Returns the decoder's part of a multimodal configuration, or else the whole configuration.
const Json& text_part(const Json& config);
bool is_multimodal(const Json& config);

/// Throws a `Failure` with the lines of Python that count the model as a live module.
[[noreturn]] void refuse_model(const Message& cause, const Json& config, const std::string& origin);

/// Lists the supported families for a message: "GPT-2, Llama, …".
Message family_names();

}  // namespace layerheat::decoders
