// Starts work whose result is needed only later.
#pragma once

#include <future>

namespace layerheat {

/// Work on that many nodes or events gets a thread if that pays, and otherwise runs in `get`.
template <class Work>
auto meanwhile(std::size_t items, Work work) {
  constexpr std::size_t worth_a_thread = 1000;
  return std::async(items < worth_a_thread ? std::launch::deferred : std::launch::async,
                    std::move(work));
}

}  // namespace layerheat
