// Gives the kernels of a replayed CUDA graph the operators, shapes and modules of its capture.
#pragma once

#include <filesystem>

#include "core/timing/events/events.h"

namespace layerheat::traces {

/// Replaces each replay in `events` by the calls that `capture` recorded for its graph. Both must
/// be sorted, and `events` must not be linked yet. Throws a `Failure` if no replay fits a captured
/// graph. Returns false if some kernels could be paired with their launches by order alone.
bool expand_replays(Events& events, Events capture);

/// Whether the trace records the capture of a graph, and no replay.
bool is_capture(const std::filesystem::path& path);

}  // namespace layerheat::traces
