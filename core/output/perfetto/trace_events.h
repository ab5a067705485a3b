// A profile in the Trace Event format, which Perfetto and chrome://tracing open.
#pragma once

#include <string>

#include "core/timing/analysis/view.h"

namespace layerheat {

/// Writes a typical run, not a recorded one: the nodes' medians end to end inside their modules,
/// and then the overheads. Returns an error if the view has no timings.
Result<std::string> to_trace_events(View view);

}  // namespace layerheat
