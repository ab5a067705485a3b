// Tunes the open model: a row appears for each variant as soon as it is measured.
#pragma once

#include <QDialog>

#include "app/engine/request.h"
#include "app/gui/job_runner.h"

class QLabel;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;
class QTableWidget;

namespace layerheat {

class TuneDialog : public QDialog {
  Q_OBJECT

 public:
  /// Starts at once. The dialog deletes itself when it is closed, which also ends the tuning.
  TuneDialog(QWidget* parent, TuneRequest request);

  [[nodiscard]] bool busy() const { return runner_.busy(); }

 signals:
  void ended();

 private:
  void start(TuneRequest request);
  void show_rows(compare::Tuning tuning);
  void show_result();
  void show_variant();
  void open_comparison();
  /// Returns the variant of the current row, or null.
  [[nodiscard]] const compare::Variant* current() const;

  compare::Tuning tuning_;
  QLabel* summary_;
  QProgressBar* progress_;
  QTableWidget* table_;
  QPlainTextEdit* code_;
  QPushButton* stop_button_;
  QPushButton* copy_;
  QPushButton* compare_;
  std::stop_source stop_;  ///< Stops the tuning, but unlike cancelling keeps its result.
  JobRunner runner_;
};

}  // namespace layerheat
