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

  /// Cancels the previous job. If the new job succeeds, `done` is called on this object's thread.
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

  /// Call from the job's thread. Runs `action` on this object's thread, unless the job is stopped.
  void post(const std::stop_token& stop, std::function<void()> action);

  void cancel();
  [[nodiscard]] bool busy() const { return busy_; }

 signals:
  void progressed(layerheat::Stage stage, int done, int total);
  void failed(const layerheat::Error& problem);
  /// Emitted after success, failure or `cancel`.
  void ended();

 private:
  Job next_job();

  std::stop_source stop_;
  bool busy_ = false;
  QThreadPool pool_;
};

}  // namespace layerheat
