// A program with pipes to its standard streams. The process libraries that need no event loop can
// neither tie a child's life to ours nor tell a signal from an exit status, and both are needed.
#pragma once

#include <sys/types.h>

#include <array>
#include <chrono>
#include <optional>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

namespace layerheat {

class ChildProcess {
 public:
  struct Exit {
    bool signalled = false;
    int code = 0;  ///< The status, or the signal.
  };

  ChildProcess() = default;
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  /// Kills the child if it still runs.
  ~ChildProcess();

  /// `environment` has NAME=VALUE for every variable. With `ends_with_us`, the child gets SIGTERM
  /// when the calling thread is gone.
  std::error_code start(std::vector<std::string> command, std::vector<std::string> environment,
                        bool ends_with_us);
  /// Queues bytes for the child's input. They are sent during `exchange`.
  void write(std::string_view bytes) { unsent_ += bytes; }
  void close_input();
  /// Waits up to that long for bytes to pass either way, and notices an exit. Returns false if none
  /// passed.
  bool exchange(std::chrono::milliseconds longest);
  /// Returns false if the child still runs after that long.
  bool wait_for_exit(std::chrono::milliseconds longest);
  void terminate() const;
  void kill();

  [[nodiscard]] pid_t id() const { return id_; }
  [[nodiscard]] bool running() const { return id_ > 0 && !exit_; }
  [[nodiscard]] Exit exit() const { return exit_.value_or(Exit{}); }
  std::string take_output() { return std::exchange(received_[0], {}); }
  std::string take_errors() { return std::exchange(received_[1], {}); }

 private:
  bool transfer(std::chrono::milliseconds longest);
  void reap(int options);

  pid_t id_ = 0;
  std::optional<Exit> exit_;
  std::array<int, 3> streams_{-1, -1, -1};  ///< Our ends of its input, output and errors.
  std::string unsent_;
  std::size_t sent_ = 0;
  std::array<std::string, 2> received_;
};

}  // namespace layerheat
