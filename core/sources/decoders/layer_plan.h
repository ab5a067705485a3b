// Reads from a configuration what each layer consists of.
#pragma once

#include <functional>

#include "core/sources/decoders/decoder.h"
#include "core/sources/decoders/settings.h"

namespace layerheat::decoders {

/// Throws a `Failure` for a setting whose value LayerHeat does not model.
using NotModelled = std::function<void(const std::string& key, const Json& value)>;

/// Fills in the layers, and the sizes of their mixers and experts. The decoder must have its family
/// and its width. Throws a `Failure`.
void read_layers(const Settings& settings, const NotModelled& not_modelled, Decoder& decoder);

}  // namespace layerheat::decoders
