// Gives an open model its predicted timings.
#pragma once

#include "app/engine/session.h"

namespace layerheat {

/// As the session's request says. They go before any timings that it has.
Result<> add_predictions(Session& session);

}  // namespace layerheat
