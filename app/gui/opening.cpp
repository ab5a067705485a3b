// How the main window gets its model: from a dialog, a drop, or another step or rank of a trace.
#include <QInputDialog>
#include <QSpinBox>

#include "app/gui/compare_window.h"
#include "app/gui/dropping.h"
#include "app/gui/main_window.h"
#include "app/gui/preferences.h"
#include "core/output/saved_comparison/saved_comparison.h"

namespace layerheat {

void MainWindow::open(ModelRequest request) {
  if (is_saved_comparison(request.path)) {
    show_comparison({.saved = request.path});
    return;
  }
  pending_trace_.reset();
  phase_waits_ = false;
  document_.open(std::move(request));
}

void MainWindow::browse() {
  dialogs().choose_model(tr("Open a Model"),
                         [this](const std::filesystem::path& path) { open({path}); });
}

void MainWindow::browse_pair() {
  const auto ask_for_b = [this](const ModelRequest& a) {
    dialogs().choose_model(tr("Choose Model B"), [a](const std::filesystem::path& b) {
      ModelRequest other{
          .path = b, .inputs = remembered_inputs(b), .gpu = a.gpu, .prediction = a.prediction};
      if (other.prediction) other.prediction->unless_timed = true;
      show_comparison({{a, other}});
    });
  };
  if (document_.model() != nullptr) {
    ask_for_b(document_.model()->request);
  } else {
    dialogs().choose_model(tr("Choose Model A"), [=](const std::filesystem::path& a) {
      ask_for_b({a, remembered_inputs(a)});
    });
  }
}

void MainWindow::open_dropped(const std::vector<std::filesystem::path>& dropped,
                              QPointF /*where*/) {
  const OpenModel* model = document_.model();
  const std::vector<ModelRequest> requests =
      requests_for(dropped, model != nullptr ? &model->request : nullptr);
  if (requests.size() > 1) {
    show_comparison({{requests[0], requests[1]}});
    return;
  }
  open(requests[0]);
  if (dropped == std::vector{requests[0].path} && !requests[0].trace.timings.empty()) {
    pending_trace_ = {.path = requests[0].path};
  } else if (!requests[0].trace.timings.empty()) {
    pending_trace_ = {
        .path = requests[0].trace.timings,
        .trace = {.layers = requests[0].trace.layers, .capture = requests[0].trace.capture}};
  }
}

void MainWindow::browse_trace() {
  dialogs().choose_model(tr("Choose a Trace"),
                         [this](const std::filesystem::path& path) { open_dropped({path}, {}); });
}

void MainWindow::choose_step() {
  choose_in_trace(
      tr("Choose a Step"), tr("The step's number in the trace:"), tr("the median over all"),
      document_.model()->view->timings->recording.imported()->step, &TraceRequest::step);
}

void MainWindow::choose_rank() {
  choose_in_trace(tr("Choose a Rank"), tr("The rank's number, as listed in the notes:"),
                  tr("the first rank with kernels"), document_.model()->request.trace.rank,
                  &TraceRequest::rank);
}

void MainWindow::choose_in_trace(const QString& title, const QString& label, const QString& usual,
                                 std::optional<std::int64_t> now,
                                 std::optional<std::int64_t> TraceRequest::* number) {
  auto* dialog = new QInputDialog(this);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(title);
  dialog->setLabelText(label);
  dialog->setIntRange(-1, std::numeric_limits<int>::max());
  dialog->setIntValue(static_cast<int>(now.value_or(-1)));
  dialog->findChild<QSpinBox*>()->setSpecialValueText(usual);
  connect(dialog, &QInputDialog::intValueSelected, this, [this, number](int chosen) {
    ModelRequest request = document_.model()->request;
    request.trace.*number = chosen < 0 ? std::nullopt : std::optional(chosen);
    document_.recount(std::move(request));
  });
  dialog->open();
}

}  // namespace layerheat
