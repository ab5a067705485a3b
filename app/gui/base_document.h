// What the documents of one model and of two share: their background jobs, and how they are drawn.
#pragma once

#include <filesystem>

#include "app/engine/drawing.h"
#include "app/gui/job_runner.h"

namespace layerheat {

/// A job that fails, or is cancelled, changes nothing.
class BaseDocument : public QObject {
  Q_OBJECT

 public:
  BaseDocument();

  void cancel();
  [[nodiscard]] bool busy() const { return reading_.busy() || drawing_.busy() || exporting(); }
  [[nodiscard]] bool exporting() const { return exports_ > 0; }

  /// Draws the picture again with these options. If that fails, the earlier options come back.
  void set_options(const DrawingOptions& options);
  [[nodiscard]] const DrawingOptions& options() const { return options_; }
  /// Opens that many levels of modules; -1 closes the outermost stacks too.
  virtual void open_to(int depth) = 0;

  /// Runs an export on another thread, after the earlier exports. Cancel does not stop it. `work`
  /// returns the file's path.
  void write(std::function<Result<std::filesystem::path>()> work);

 signals:
  void progressed(layerheat::Stage stage, int done, int total);
  void failed(const layerheat::Message& message);
  void wrote(const std::filesystem::path& path);
  void busy_changed();
  void options_changed();

 protected:
  /// An error is put under `subject`, a file's name, unless that is empty.
  template <class T>
  void start_reading(std::string subject, std::function<Result<T>(const Job&)> work,
                     std::function<void(T)> done) {
    subject_ = std::move(subject);
    start(reading_, std::move(work), std::move(done));
  }
  template <class T>
  void start_drawing(std::function<Result<T>(const Job&)> work, std::function<void(T)> done) {
    start(drawing_, std::move(work), std::move(done));
  }

  /// Returns null before the first picture.
  [[nodiscard]] virtual const Drawing* drawn() const = 0;
  /// Starts the job that draws with `options()`.
  virtual void draw_anew() = 0;
  /// Called when reading has failed or was cancelled.
  virtual void abandon_reading() {}

  JobRunner& reading() { return reading_; }
  JobRunner& drawing() { return drawing_; }

 private:
  template <class T>
  void start(JobRunner& runner, std::function<Result<T>(const Job&)> work,
             std::function<void(T)> done) {
    runner.start<T>(std::move(work), [this, done = std::move(done)](T result) {
      done(std::move(result));
      // The options may have changed meanwhile, or this job may have replaced the one for them.
      if (!drawing_.busy()) follow_options();
    });
    emit busy_changed();
  }
  void follow_options();
  void take_options_back();

  DrawingOptions options_;
  std::string subject_;
  int exports_ = 0;
  JobRunner reading_;
  JobRunner drawing_;
  QThreadPool export_thread_;
};

}  // namespace layerheat
