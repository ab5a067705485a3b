// A process that answers requests: a worker, or the ssh or launcher that leads to one. Its crash,
// hang or silence never takes the app along.
#pragma once

#include <chrono>

#include "app/engine/job.h"
#include "app/engine/workers/child_process.h"
#include "app/engine/workers/lines.h"
#include "app/engine/workers/site.h"
#include "core/runtimes/protocol/messages.h"

namespace layerheat {

using Clock = std::chrono::steady_clock;

class WorkerProcess {
 public:
  /// The process starts with the first request.
  WorkerProcess(std::string name, Job job, Site site)
      : name_(std::move(name)), job_(std::move(job)), site_(std::move(site)) {}
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess();

  Result<protocol::Reply> exchange(const protocol::Request& request, std::chrono::seconds allowed);

  /// Starts the process now, for a job that `hand_to` will name.
  Result<> start();
  void hand_to(Job job) { job_ = std::move(job); }

  void set_deadline(Clock::time_point deadline) { deadline_ = deadline; }
  [[nodiscard]] bool running() const { return process_.running(); }
  [[nodiscard]] bool ended() const { return !running() && started_; }
  [[nodiscard]] pid_t process_id() const { return process_.id(); }

 private:
  Result<> wait_for(std::size_t size, Fault on_crash);
  Result<std::string> read(std::size_t size, Fault on_crash);
  Result<protocol::Reply> read_reply(std::size_t size, Fault on_crash);
  Result<> skip_greeting(Fault on_crash);
  void take_output();
  /// Ends a worker that has taken more time or memory than it may.
  Result<> enforce_allowance(Fault fault);
  Error exit_reason(Fault on_crash);

  std::string name_;
  Job job_;
  Site site_;
  Clock::time_point deadline_ = Clock::time_point::max();
  std::chrono::seconds allowed_{};  ///< For the request at hand.
  Clock::time_point asked_;
  bool started_ = false;
  bool answered_ = false;
  bool queued_ = false;
  std::string scratch_;  ///< Ours to remove, since a killed worker cannot.
  ChildProcess process_;
  LineReader lines_;
  std::string received_;
  std::string last_words_;
};

}  // namespace layerheat
