// Gives an open model its predicted timings.
#pragma once

#include "app/engine/session.h"

namespace layerheat {

/// Adds the predictions that the session's request asks for, in front of any other timings.
Result<> add_predictions(Session& session);

/// Returns the type that a prediction's precision gives a served decoder, which has no autocast.
std::optional<DType> served_float_type(const ModelRequest& request);
/// Whether a decoder will be predicted on several GPUs, although its graph is that for one.
bool needs_all_reduces(const Analysis& analysis, const ModelRequest& request);

}  // namespace layerheat
