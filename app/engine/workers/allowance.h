// The memory and the time that a worker may take.
#pragma once

#include <chrono>
#include <cstdint>

#include "core/runtimes/protocol/messages.h"

namespace layerheat {

/// LAYERHEAT_TIME_LIMIT, in seconds, or else ten minutes; that much for each run of the model.
std::chrono::seconds allowed_time(const protocol::Request& request);

/// What a process has in memory, without the files that it maps; 0 once it is gone.
std::int64_t private_bytes(std::int64_t process);

}  // namespace layerheat
