// How much of the CPU a worker gets. app/python/layerheat/_load.py finds that for a live module.
#pragma once

#include <functional>

#include "core/runtimes/protocol/messages.h"

namespace layerheat::protocol {

/// Returns when the process has all but stopped using the CPU, or after half a second.
Done await_idle();
/// The share of a short while for which each of so many threads gets a core.
double free_share(int threads);

class LoadMeter {
 public:
  /// Makes the runs, and adds up what the scheduler gave them.
  Samples during(const std::function<Samples()>& runs);
  /// The CPU time that the runs got, divided by the CPU time that they could have used.
  [[nodiscard]] double cpu_share() const;

 private:
  struct Seconds {
    double wall = 0;
    double used = 0;    ///< The CPU time of the calling thread.
    double ran = 0;     ///< The CPU time of all threads.
    double waited = 0;  ///< The time that all threads waited for a core.
  };
  static Seconds now();

  Seconds total_;
};

}  // namespace layerheat::protocol
