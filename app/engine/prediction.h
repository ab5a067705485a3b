// Gives an open model its predicted timings.
#pragma once

#include "app/engine/session.h"

namespace layerheat {

/// Adds the predictions that the session's request asks for, in front of any other timings.
Result<> add_predictions(Session& session);

}  // namespace layerheat
