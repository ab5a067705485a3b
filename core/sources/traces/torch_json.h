// Reads the files in Chrome's trace format that torch.profiler writes.
#pragma once

#include <span>

#include "core/sources/traces/text_stream.h"
#include "core/sources/traces/traces.h"
#include "core/timing/events/events.h"

namespace layerheat::traces {

Trace read_torch(const std::filesystem::path& path, const Options& options);

/// Returns the events, sorted.
Events read_torch_events(TextStream& stream);
/// Reads the traces that one process wrote one after another, as one.
Events read_torch_events(std::span<const std::filesystem::path> files);

}  // namespace layerheat::traces
