// The totals of the open model, and the progress of a job with its Cancel button.
#pragma once

#include <QStatusBar>
#include <QTimer>

#include "app/engine/job.h"
#include "core/timing/analysis/view.h"

class QLabel;
class QProgressBar;

namespace layerheat {

class StatusBar : public QStatusBar {
  Q_OBJECT

 public:
  explicit StatusBar(QWidget* parent = nullptr);

  void show_totals(View view);
  void show_progress(Stage stage, int done, int total);
  /// The progress bar appears after a delay, so short jobs show nothing.
  void set_busy(bool busy);

 signals:
  void cancelled();

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void fit_totals();

  QStringList parts_;
  QLabel* totals_;
  QWidget* work_;
  QLabel* stage_;
  QProgressBar* bar_;
  QTimer delay_;
};

}  // namespace layerheat
