#include "app/gui/base_document.h"

namespace layerheat {

BaseDocument::BaseDocument() {
  export_thread_.setMaxThreadCount(1);
  for (const JobRunner* runner : {&reading_, &drawing_}) {
    connect(runner, &JobRunner::progressed, this, &BaseDocument::progressed);
    connect(runner, &JobRunner::ended, this, &BaseDocument::busy_changed);
  }
  connect(&reading_, &JobRunner::failed, this, [this](const Error& problem) {
    abandon_reading();
    if (!drawing_.busy()) follow_options();
    emit failed(subject_.empty() ? problem.message : about(subject_, problem.message));
  });
  connect(&drawing_, &JobRunner::failed, this, [this](const Error& problem) {
    take_options_back();
    emit failed(problem.message);
  });
}

void BaseDocument::cancel() {
  reading_.cancel();
  abandon_reading();
  drawing_.cancel();
  take_options_back();
}

void BaseDocument::set_options(const DrawingOptions& options) {
  options_ = options;
  follow_options();
}

void BaseDocument::follow_options() {
  if (drawn() != nullptr &&
      (drawn()->folded != options_.fold || drawn()->scene->direction != options_.direction))
    draw_anew();
}

void BaseDocument::take_options_back() {
  if (drawn() == nullptr) return;
  options_.fold = drawn()->folded;
  options_.direction = drawn()->scene->direction;
  emit options_changed();
}

void BaseDocument::write(std::function<Result<std::filesystem::path>()> work) {
  ++exports_;
  emit progressed(Stage::writing, 0, 0);
  emit busy_changed();
  export_thread_.start([this, work = std::move(work)] {
    const auto written = guarded(Fault::cannot_run, [&] { return or_fail(work()); });
    QMetaObject::invokeMethod(this, [this, written] {
      --exports_;
      emit busy_changed();
      if (written) {
        emit wrote(*written);
      } else {
        emit failed(written.error().message);
      }
    });
  });
}

}  // namespace layerheat
