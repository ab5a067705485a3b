#include "app/engine/workers/worker.h"

#include <atomic>
#include <map>
#include <mutex>

#include "app/engine/workers/allowance.h"
#include "core/runtimes/protocol/frames.h"

namespace layerheat {
namespace {

/// The relay enforces its workers' time limit. If it is silent for this much longer, the relay
/// itself has hung.
constexpr std::chrono::seconds relay_grace(60);

std::int32_t new_channel() {
  static std::atomic<std::int32_t> count = 0;
  return count++;
}

struct SpareWorkers {
  std::mutex mutex;
  std::map<std::string, std::shared_ptr<WorkerProcess>> by_name;
};

SpareWorkers& spare_workers() {
  static SpareWorkers instance;
  return instance;
}

std::shared_ptr<WorkerProcess> process_for(const std::string& name, const Job& job,
                                           const Site& site) {
  if (site.relay) return site.relay;
  const std::scoped_lock lock(spare_workers().mutex);
  if (site.direct()) {
    if (auto spare = spare_workers().by_name.extract(name)) {
      spare.mapped()->hand_to(job);
      return std::move(spare.mapped());
    }
  }
  return std::make_shared<WorkerProcess>(site.launcher.empty() ? name : "relay", job, site);
}

}  // namespace

void start_ahead(const std::string& name) {
  const std::scoped_lock lock(spare_workers().mutex);
  if (spare_workers().by_name.contains(name)) return;
  auto process = std::make_shared<WorkerProcess>(name, Job(), Site());
  // If it fails, the job that needs the worker reports that.
  if (process->start()) spare_workers().by_name[name] = std::move(process);
}

Site share_launcher(Site site, const Job& job) {
  if (!site.launcher.empty()) site.relay = std::make_shared<WorkerProcess>("relay", job, site);
  return site;
}

Worker::Worker(std::string name, Job job, Site site)
    : name_(std::move(name)),
      job_(std::move(job)),
      site_(std::move(site)),
      channel_(new_channel()),
      process_(process_for(name_, job_, site_)) {}

Worker::~Worker() {
  if (site_.relay && process_->running())
    std::ignore = guarded(Fault::cannot_run, [&] {
      return process_->exchange(protocol::Forward{.channel = channel_}, relay_grace);
    });
}

Result<protocol::Reply> Worker::exchange(const protocol::Request& request) {
  const std::chrono::seconds allowed = allowed_time(request);
  if (site_.launcher.empty()) return process_->exchange(request, allowed);
  LH_TRY(reply, process_->exchange(
                    protocol::Forward{channel_, name_, protocol::encode(request), allowed.count()},
                    allowed + relay_grace));
  const auto* ended = std::get_if<protocol::Ended>(&reply);
  if (ended == nullptr) return std::move(reply);
  ended_ = true;
  return std::unexpected(ended->reason);
}

}  // namespace layerheat
