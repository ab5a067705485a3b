#include "core/runtimes/protocol/load.h"

#include <algorithm>
#include <chrono>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <thread>

namespace layerheat::protocol {

Done await_idle() {
  using std::chrono::steady_clock;
  constexpr std::chrono::milliseconds pause(5);
  for (int turn = 0; turn < 100; ++turn) {
    const std::clock_t before = std::clock();
    std::this_thread::sleep_for(pause);
    if (std::clock() - before < CLOCKS_PER_SEC / 2000) break;
  }
  return {};
}

double free_share(int threads) {
  using std::chrono::steady_clock;
  constexpr std::chrono::milliseconds span(40);
  await_idle();
  const steady_clock::time_point start = steady_clock::now();
  const std::clock_t before = std::clock();
  {
    std::vector<std::jthread> spinning(static_cast<std::size_t>(threads));
    for (std::jthread& each : spinning) {
      each = std::jthread([&] {
        while (steady_clock::now() < start + span) {
        }
      });
    }
  }
  return static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC /
         (std::chrono::duration<double>(span).count() * threads);
}

LoadMeter::Seconds LoadMeter::now() {
  constexpr double nanosecond = 1e-9;
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  Seconds seconds{
      std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count(),
      static_cast<double>(used.tv_sec) + (static_cast<double>(used.tv_nsec) * nanosecond)};
  std::error_code ignored;
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task", ignored)) {
    double ran = 0;
    double waited = 0;
    std::ifstream(task.path() / "schedstat") >> ran >> waited;
    seconds.ran += ran * nanosecond;
    seconds.waited += waited * nanosecond;
  }
  return seconds;
}

Samples LoadMeter::during(const std::function<Samples()>& runs) {
  const Seconds before = now();
  Samples times = runs();
  const Seconds after = now();
  for (const auto part : {&Seconds::wall, &Seconds::used, &Seconds::ran, &Seconds::waited})
    total_.*part += std::max(after.*part - before.*part, 0.0);  // A thread may have ended.
  return times;
}

double LoadMeter::cpu_share() const {
  constexpr double least_lost = 0.02;  // A shorter wait is one interruption, and no load.
  constexpr double doubtful_share = 0.8;
  constexpr int probes = 5;
  const auto [wall, used, ran, waited] = total_;
  const double share = waited > least_lost ? ran / (ran + waited) : 1;
  if (wall - used < least_lost || used > doubtful_share * wall) return share;
  // The scheduler does not see a process that is stopped, nor a virtual machine's neighbours. A
  // runtime may also sleep, so only a thread that tries to run can tell.
  double free = 0;
  for (int probe = 0; probe < probes; ++probe) free += free_share(1) / probes;
  return std::min(share, std::max(used / wall, free));
}

}  // namespace layerheat::protocol
