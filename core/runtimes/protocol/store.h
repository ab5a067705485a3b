// A worker's cache of the files that an app on another machine has sent, named by their hashes.
#pragma once

#include "core/runtimes/protocol/messages.h"

namespace layerheat::protocol {

/// Also removes the files that nobody has asked for in 30 days.
std::string find_file(const Find& request);
/// A file appears under its hash only once it is whole.
std::string store_file(const Send& request);

}  // namespace layerheat::protocol
