// A process that answers requests: a worker, or the ssh or launcher that leads to one. Its crash,
// hang or silence never takes the app along.
#pragma once

#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QProcess>
#include <QTemporaryDir>

#include "app/client/job.h"
#include "app/client/lines.h"
#include "app/client/site.h"
#include "core/protocol/messages.h"

namespace layerheat {

class WorkerProcess {
 public:
  /// It starts with the first request.
  WorkerProcess(std::string name, Job job, Site site)
      : name_(std::move(name)), job_(std::move(job)), site_(std::move(site)) {}
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess();

  Result<protocol::Reply> exchange(const protocol::Request& request, std::chrono::seconds allowed);

  void set_deadline(QDeadlineTimer deadline) { deadline_ = deadline; }
  [[nodiscard]] bool running() const { return process_.state() != QProcess::NotRunning; }
  [[nodiscard]] bool ended() const { return !running() && !process_.program().isEmpty(); }
  [[nodiscard]] qint64 process_id() const { return process_.processId(); }

 private:
  Result<> start();
  Result<> wait_for(std::size_t size, Fault on_crash);
  Result<std::string> read(std::size_t size, Fault on_crash);
  Result<> skip_greeting(Fault on_crash);
  void take_output();
  /// Ends a worker that has taken more time or memory than it may.
  Result<> enforce_allowance(Fault fault);
  Error exit_reason(Fault on_crash);

  std::string name_;
  Job job_;
  Site site_;
  QDeadlineTimer deadline_{QDeadlineTimer::Forever};
  std::chrono::seconds allowed_{};  ///< For the request at hand.
  QElapsedTimer asked_;
  bool answered_ = false;
  bool queued_ = false;
  std::optional<QTemporaryDir> scratch_;  ///< Ours to remove, since a killed worker cannot.
  QProcess process_;
  LineReader lines_;
  QByteArray received_;
  QByteArray last_words_;
};

}  // namespace layerheat
