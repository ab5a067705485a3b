#include <cstdlib>

#include "app/cli/commands.h"
#include "app/engine/runtimes/table.h"
#include "app/engine/workers/worker_process.h"
#include "core/runtimes/protocol/frames.h"
#include "core/runtimes/protocol/server.h"

namespace layerheat::cli {
namespace {

class Relay {
 public:
  protocol::Reply answer(const protocol::Request& request) {
    unsetenv("LAYERHEAT_PATIENCE");  // One worker may well wait long while another is timed.
    const auto* forward = std::get_if<protocol::Forward>(&request);
    if (forward == nullptr) return protocol::Done{};
    if (forward->frame.size() < protocol::header_size || !is_runtime_worker(forward->worker)) {
      workers_.erase(forward->channel);
      return protocol::Done{};
    }
    WorkerProcess& worker =
        workers_.try_emplace(forward->channel, forward->worker, Job{}, Site{}).first->second;
    auto reply = worker.exchange(
        or_fail(protocol::decode_request(forward->frame.substr(protocol::header_size))),
        std::chrono::seconds(forward->allowed_seconds));
    if (!reply && !worker.running()) return protocol::Ended{reply.error()};
    return or_fail(std::move(reply));
  }

 private:
  std::map<std::int32_t, WorkerProcess> workers_;
};

}  // namespace

void relay(const std::filesystem::path& workers) {
  // Slurm gives every task of a step the same input, and one answer is enough.
  if (const char* task = std::getenv("SLURM_PROCID");
      task != nullptr && std::string_view(task) != "0")
    std::_Exit(0);
  setenv("LAYERHEAT_WORKERS", workers.c_str(), 1);
  LineReader lines;
  const protocol::Coding coding{
      .encode = [](std::string_view bytes) { return to_lines(bytes); },
      .decode = [&](std::string_view text) { return lines.decode(text); }};
  Relay relay;
  protocol::serve([&](const protocol::Request& request) { return relay.answer(request); }, &coding);
}

}  // namespace layerheat::cli
