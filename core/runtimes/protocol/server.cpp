#include "core/runtimes/protocol/server.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iostream>
#include <mutex>
#include <span>
#include <thread>

#include "core/base/text.h"
#include "core/runtimes/protocol/frames.h"

namespace layerheat::protocol {
namespace {

using Clock = std::chrono::steady_clock;

struct Leftovers {
  std::mutex mutex;
  std::vector<std::filesystem::path> paths;
};

Leftovers& leftovers() {
  static Leftovers instance;
  return instance;
}

/// When the other side last gave or took a byte; the end of time while a request is at work.
std::atomic<Clock::time_point>& last_heard() {
  static std::atomic<Clock::time_point> time = Clock::now();
  return time;
}

/// Skips the destructors: the libraries' own can hang or take seconds.
[[noreturn]] void leave(int status) {
  leftovers().mutex.lock();
  std::error_code ignored;
  for (const auto& path : leftovers().paths) std::filesystem::remove_all(path, ignored);
  _exit(status);
}

/// Waits for at least one byte.
std::size_t read_some(int descriptor, std::span<char> space) {
  ssize_t got = 0;
  do {
    got = read(descriptor, space.data(), space.size());
  } while (got < 0 && errno == EINTR);
  if (got <= 0) leave(0);
  last_heard() = Clock::now();
  return static_cast<std::size_t>(got);
}

class RequestReader {
 public:
  RequestReader(int descriptor, const Coding* coding) : descriptor_(descriptor), coding_(coding) {}

  Result<Request> next() {
    LH_TRY(size, payload_size(take(header_size)));
    return decode_request(take(size));
  }

 private:
  std::string take(std::size_t size) {
    if (coding_ == nullptr) {
      std::string bytes(size, '\0');
      for (std::size_t done = 0; done < size;)
        done += read_some(descriptor_, std::span(bytes).subspan(done));
      return bytes;
    }
    for (std::array<char, 65536> piece{}; decoded_.size() < size;)
      decoded_ += coding_->decode({piece.data(), read_some(descriptor_, piece)});
    std::string bytes = std::exchange(decoded_, decoded_.substr(size));
    bytes.resize(size);
    return bytes;
  }

  int descriptor_;
  const Coding* coding_;
  std::string decoded_;
};

void write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    last_heard() = Clock::now();
    const ssize_t put = write(descriptor, bytes.data(), std::min<std::size_t>(bytes.size(), 65536));
    if (put < 0 && errno == EINTR) continue;
    if (put <= 0) leave(0);
    bytes.remove_prefix(static_cast<std::size_t>(put));
  }
}

/// The output closes when the parent dies, and also when sshd sees its connection end. Launchers
/// pass on a cancellation as a signal.
void leave_with_peer(int output) {
  sigset_t endings;
  sigemptyset(&endings);
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) sigaddset(&endings, signal);
  pthread_sigmask(SIG_BLOCK, &endings, nullptr);
  const char* text = std::getenv("LAYERHEAT_PATIENCE");
  const std::chrono::seconds patience(std::clamp<std::int64_t>(
      parse_integer(text != nullptr ? text : "").value_or(0), 0, 1'000'000));
  std::thread([output, patience, signals = signalfd(-1, &endings, SFD_CLOEXEC)] {
    std::array<pollfd, 2> watched{{{.fd = output}, {.fd = signals, .events = POLLIN}}};
    const int timeout_ms = patience.count() > 0 ? static_cast<int>(patience.count() * 250) : -1;
    while (poll(watched.data(), watched.size(), timeout_ms) <= 0 &&
           (timeout_ms < 0 || Clock::now() - patience < last_heard().load())) {
    }
    leave(watched[1].revents != 0 ? 128 + SIGTERM : 0);
  }).detach();
}

std::filesystem::path& used_scratch() {
  static std::filesystem::path folder;
  return folder;
}

/// A library that could not write its files reports some other error, which would mislead.
Error with_scratch_blamed(Error problem) {
  if (used_scratch().empty()) return problem;
  const std::filesystem::path trial = used_scratch() / "trial";
  const bool has_room =
      (std::ofstream(trial) << std::string(std::size_t{1} << 16U, ' ') << std::flush).good();
  std::error_code ignored;
  std::filesystem::remove(trial, ignored);
  if (has_room) return problem;
  return {Fault::cannot_run,
          say("The temporary folder {} is full.", printable(used_scratch().parent_path().string()))
              .with(say("Free some space there, or set TMPDIR to another folder."))};
}

}  // namespace

Result<Request> read_request(int descriptor) { return RequestReader(descriptor, nullptr).next(); }

void write_reply(int descriptor, Reply reply) {
  encode(std::move(reply), [descriptor](std::string_view piece) { write_all(descriptor, piece); });
}

void serve(const std::function<Reply(Request&)>& answer, const Coding* coding) {
  if (isatty(STDIN_FILENO) == 1) {
    std::cerr << "This is a worker that layerheat starts by itself. Run layerheat instead.\n";
    leave(2);
  }
  const int input = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3);
  const int output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
  if (input < 0 || output < 0) leave(2);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
  if (const char* given = std::getenv("LAYERHEAT_SCRATCH")) remove_at_exit(given);
  leave_with_peer(output);

  RequestReader requests(input, coding);
  while (true) {
    bool understood = false;
    auto reply = guarded(Fault::cannot_run, [&] {
      Request request = or_fail(requests.next());
      understood = true;
      last_heard() = Clock::time_point::max();
      return answer(request);
    });
    if (!reply) reply = Reply(with_scratch_blamed(reply.error()));
    if (coding != nullptr) {
      write_all(output, coding->encode(encode(*reply)));
    } else {
      write_reply(output, std::move(*reply));
    }
    if (!understood) leave(2);
  }
}

void remove_at_exit(std::filesystem::path path) {
  const std::scoped_lock lock(leftovers().mutex);
  leftovers().paths.push_back(std::move(path));
}

const std::filesystem::path& scratch_folder() {
  static const std::filesystem::path folder = [] {
    if (const char* given = std::getenv("LAYERHEAT_SCRATCH")) return std::filesystem::path(given);
    std::error_code ignored;
    std::string pattern = std::filesystem::temp_directory_path(ignored) / "layerheat-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr)
      fail(Fault::cannot_run, say("No temporary folder could be made: {}.", std::strerror(errno)),
           say("Set TMPDIR to a folder that has room, and that you can write to."));
    remove_at_exit(pattern);
    return std::filesystem::absolute(pattern);
  }();
  return used_scratch() = folder;
}

}  // namespace layerheat::protocol
