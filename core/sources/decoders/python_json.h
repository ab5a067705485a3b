// JSON as Python writes it and people edit it: with Infinity, NaN and comments.
#pragma once

#include "core/sources/decoders/settings.h"

namespace layerheat::decoders {

constexpr std::size_t most_config_bytes = 16U << 20U;

/// Throws a `Failure`.
Json parse_config(std::string_view text);

}  // namespace layerheat::decoders
