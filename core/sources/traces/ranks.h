// Keeps apart the processes and GPUs that one trace holds, where their times do not add up.
#pragma once

#include "core/timing/events/events.h"

namespace layerheat::traces {

/// Keeps only the events of one rank, and adds a note that lists all ranks. A rank is a process, or
/// one GPU of a process. GPUs that take turns, as under a model that is spread over them, stay
/// together unless `rank` chooses one. Throws a `Failure` if there is no such rank, or if they
/// cannot be told apart.
void keep_one_rank(Events& events, std::optional<std::int64_t> rank);

}  // namespace layerheat::traces
