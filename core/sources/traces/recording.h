// Turns the events of another profiler into a recording, through the one attribution.
#pragma once

#include "core/timing/events/attribution.h"
#include "core/timing/timings/timings.h"

namespace layerheat::traces {

/// `groups` says which nodes or which overhead each unit of the assignment stands for.
Recording recording_of(const Events& events, const Assignment& assignment,
                       const std::vector<TimedGroup>& groups);

/// Adds a note to the events if their file was cut off, and another if some of them were damaged.
void note_damage(Events& events);

}  // namespace layerheat::traces
