// Runs one job at a time off the window's thread. The newest job wins.
#pragma once

#include <QObject>
#include <QThreadPool>

#include "app/engine/job.h"
#include "core/base/result.h"

namespace layerheat {

class JobRunner : public QObject {
  Q_OBJECT

 public:
  JobRunner() { pool_.setMaxThreadCount(4); }
  ~JobRunner() override;

  /// Cancels the job before it. `done` is called on this object's thread, unless the job was
  /// cancelled or fails.
  template <class T>
  void start(std::function<Result<T>(const Job&)> work, std::function<void(T)> done) {
    pool_.start([this, job = next_job(), work = std::move(work), done = std::move(done)] {
      auto result = std::make_shared<Result<T>>(
          guarded(Fault::cannot_run, [&] { return or_fail(work(job)); }));
      post(job.stop, [this, result, done] {
        busy_ = false;
        if (*result) {
          done(std::move(**result));
        } else {
          emit failed(result->error());
        }
        emit ended();
      });
    });
  }

  /// From the job's thread: runs `action` on this object's, unless the job has been stopped by
  /// then.
  void post(const std::stop_token& stop, std::function<void()> action);

  void cancel();
  [[nodiscard]] bool busy() const { return busy_; }

 signals:
  void progressed(layerheat::Stage stage, int done, int total);
  void failed(const layerheat::Error& problem);
  /// After success, failure or `cancel`.
  void ended();

 private:
  Job next_job();

  std::stop_source stop_;
  bool busy_ = false;
  QThreadPool pool_;
};

}  // namespace layerheat
