// A worker, used from one thread: a process of its own, or one of those behind a launcher's relay.
#pragma once

#include "app/engine/workers/worker_process.h"

namespace layerheat {

/// If the site has a launcher, returns the site with one relay that all of its workers share. The
/// launcher then starts only once, so a scheduler allocates resources only once.
Site share_launcher(Site site, const Job& job);

/// Starts a worker on this machine, which the next `Worker` of that name takes. Its libraries then
/// load while the caller does something else.
void start_ahead(const std::string& name);

class Worker {
 public:
  /// `name` is onnx, ort, torch or dot. The process starts with the first request.
  Worker(std::string name, Job job, Site site = {});
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  template <class Request>
  Result<typename Request::Reply> ask(Request request) {
    LH_TRY(reply, exchange(std::move(request)));
    if (auto* wanted = std::get_if<typename Request::Reply>(&reply)) return std::move(*wanted);
    return error(Fault::cannot_run, say("The {} worker gave the wrong kind of answer.", name_),
                 say("Reinstall LayerHeat."));
  }

  /// A request that is not answered by then is an error, after which the worker is of no use.
  void set_deadline(Clock::time_point deadline) { process_->set_deadline(deadline); }
  [[nodiscard]] const Site& site() const { return site_; }
  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] bool running() const { return !ended_ && process_->running(); }
  [[nodiscard]] bool ended() const { return ended_ || process_->ended(); }
  [[nodiscard]] pid_t process_id() const { return process_->process_id(); }

 private:
  Result<protocol::Reply> exchange(const protocol::Request& request);

  std::string name_;
  Job job_;
  Site site_;
  std::int32_t channel_;
  /// True if this worker has ended under a launcher, where `process_` is the relay and may still be
  /// running.
  bool ended_ = false;
  std::shared_ptr<WorkerProcess> process_;
};

}  // namespace layerheat
