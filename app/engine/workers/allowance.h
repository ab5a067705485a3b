// The memory and the time that a worker may take.
#pragma once

#include <chrono>
#include <cstdint>

#include "core/runtimes/protocol/messages.h"

namespace layerheat {

/// Returns the time that a request may take: for each run of the model, the seconds in
/// LAYERHEAT_TIME_LIMIT, or else ten minutes.
std::chrono::seconds allowed_time(const protocol::Request& request);

/// Returns the bytes that a process has in memory, without mapped files. Returns 0 once it is gone.
std::int64_t private_bytes(std::int64_t process);

}  // namespace layerheat
