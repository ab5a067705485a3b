// The size of a multimodal model's image encoder, from its configuration alone.
#pragma once

#include "core/base/count.h"
#include "core/sources/decoders/settings.h"

namespace layerheat::decoders {

/// Returns the params of the image encoder and of its projector to `text_width`. They are unknown
/// for an encoder of another kind, and for a model that also has one for sound. Throws a `Failure`.
Count encoder_params(const Json& config, Count text_width);

}  // namespace layerheat::decoders
