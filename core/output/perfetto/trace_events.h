// A profile in the Trace Event format, which Perfetto and chrome://tracing open.
#pragma once

#include <string>

#include "core/timing/analysis/analysis.h"

namespace layerheat {

/// A typical run, not a recorded one: the nodes' medians end to end inside their modules, and then
/// the overheads. It is an error if the analysis has no profile.
Result<std::string> to_trace_events(const Analysis& analysis);

}  // namespace layerheat
