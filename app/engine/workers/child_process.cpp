#include "app/engine/workers/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

namespace layerheat {
namespace {

using namespace std::chrono_literals;

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

void close_stream(int& stream) {
  if (stream >= 0) close(std::exchange(stream, -1));
}

/// Starts a child with vfork, since copying the window's memory map would cost more than a small
/// worker's job. The child shares our memory until it has started, which is how `problem` comes
/// back.
[[gnu::noinline]] pid_t spawn(char* const* command, char* const* environment,
                              const std::array<int, 3>& streams, bool ends_with_us,
                              volatile int& problem) {
  const pid_t id = vfork();  // NOLINT(bugprone-unsafe-functions): posix_spawn cannot call prctl.
  if (id < 0) problem = errno;
  if (id != 0) return id;
  dup2(streams[0], STDIN_FILENO);
  dup2(streams[1], STDOUT_FILENO);
  dup2(streams[2], STDERR_FILENO);
  std::ignore = std::signal(SIGPIPE, SIG_DFL);
  if (ends_with_us) prctl(PR_SET_PDEATHSIG, SIGTERM);
  execvpe(command[0], command, environment);
  problem = errno;
  _exit(127);
}

/// Moves a file descriptor above the standard streams, which may be closed when LayerHeat starts.
int moved_up(int stream) {
  const int moved = fcntl(stream, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  close(stream);
  return moved;
}

}  // namespace

ChildProcess::~ChildProcess() {
  kill();
  std::ranges::for_each(streams_, close_stream);
}

std::error_code ChildProcess::start(std::vector<std::string> command,
                                    std::vector<std::string> environment, bool ends_with_us) {
  std::ignore = std::signal(SIGPIPE, SIG_IGN);  // Writing to a child that is gone then only fails.
  std::array<int, 3> theirs{-1, -1, -1};
  volatile int problem = 0;
  for (std::size_t stream = 0; stream < theirs.size() && problem == 0; ++stream) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
      problem = errno;
      break;
    }
    theirs[stream] = moved_up(ends[stream == 0 ? 0 : 1]);
    streams_[stream] = moved_up(ends[stream == 0 ? 1 : 0]);
    fcntl(streams_[stream], F_SETFL, O_NONBLOCK);
  }
  // With more room, a worker goes on encoding while its reply is decoded. The system may refuse.
  fcntl(streams_[1], F_SETPIPE_SZ, 1 << 18);
  if (problem == 0)
    id_ = spawn(pointers_to(command).data(), pointers_to(environment).data(), theirs, ends_with_us,
                problem);
  std::ranges::for_each(theirs, close_stream);
  if (problem != 0 && running()) reap(0);
  return {problem, std::generic_category()};
}

void ChildProcess::close_input() { close_stream(streams_[0]); }

bool ChildProcess::transfer(std::chrono::milliseconds longest) {
  std::array<pollfd, 3> watched{{{unsent_.empty() ? -1 : streams_[0], POLLOUT},
                                 {streams_[1], POLLIN},
                                 {streams_[2], POLLIN}}};
  if (poll(watched.data(), watched.size(), static_cast<int>(longest.count())) <= 0) return false;
  if (watched[0].revents != 0) {
    const ssize_t count = ::write(streams_[0], &unsent_[sent_], unsent_.size() - sent_);
    if (count < 0 && errno != EAGAIN && errno != EINTR) close_input();
    sent_ += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
    if (sent_ == unsent_.size()) unsent_.erase(0, std::exchange(sent_, 0));
  }
  std::array<char, 65536> buffer;
  for (const std::size_t stream : {1U, 2U}) {
    if (watched[stream].revents == 0) continue;
    const ssize_t count = read(streams_[stream], buffer.data(), buffer.size());
    if (count == 0) close_stream(streams_[stream]);
    if (count > 0) received_[stream - 1].append(buffer.data(), static_cast<std::size_t>(count));
  }
  return true;
}

bool ChildProcess::exchange(std::chrono::milliseconds longest) {
  constexpr int most_reads = 64;  // The child's own children may go on writing.
  const bool passed = transfer(longest);
  if (running()) reap(WNOHANG);
  for (int reads = 0; !running() && reads < most_reads && transfer(0ms);) ++reads;
  return passed;
}

void ChildProcess::reap(int options) {
  int status = 0;
  const auto ended = TEMP_FAILURE_RETRY(waitpid(id_, &status, options));
  if (ended != 0)
    exit_ = WIFSIGNALED(status) ? Exit{true, WTERMSIG(status)} : Exit{false, WEXITSTATUS(status)};
}

bool ChildProcess::wait_for_exit(std::chrono::milliseconds longest) {
  const auto until = std::chrono::steady_clock::now() + longest;
  while (running() && std::chrono::steady_clock::now() < until) exchange(2ms);
  return !running();
}

void ChildProcess::terminate() const {
  if (running()) ::kill(id_, SIGTERM);
}

void ChildProcess::kill() {
  if (!running()) return;
  ::kill(id_, SIGKILL);
  reap(0);
}

}  // namespace layerheat
