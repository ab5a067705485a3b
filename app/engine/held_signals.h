// Holds back the signals that would end the program, so that it leaves no half-written file.
#pragma once

#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

namespace layerheat {

/// Defers signals until it is destroyed, and then raises the last one. A mask would cover one
/// thread only, so this class replaces the handlers, and threads take turns.
class HeldSignals {
 public:
  HeldSignals() : turn_(mutex) {
    struct sigaction noting{};
    noting.sa_handler = [](int number) { pending = number; };
    noting.sa_flags = SA_RESTART;
    for (auto& [number, before] : handlers_) sigaction(number, &noting, &before);
  }
  ~HeldSignals() {
    for (const auto& [number, before] : handlers_) sigaction(number, &before, nullptr);
    if (const int number = pending.exchange(0); number != 0) std::ignore = std::raise(number);
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;

 private:
  struct Handler {
    int number;
    struct sigaction before{};
  };

  static inline std::mutex mutex;
  static inline std::atomic<int> pending;
  std::scoped_lock<std::mutex> turn_;
  std::array<Handler, 4> handlers_{{{SIGINT}, {SIGTERM}, {SIGHUP}, {SIGQUIT}}};
};

}  // namespace layerheat
