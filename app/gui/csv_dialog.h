// Chooses the rows to export as CSV, and shows the first of them.
#pragma once

#include <QDialog>

#include "core/output/csv/csv.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QTableWidget;

namespace layerheat {

/// One view's rows. `make` owns what its table points to, and may run on another thread.
struct RowSource {
  QString name;  ///< Ends the file's name. It is empty for the usual rows.
  QString title;
  std::function<Table()> make;
};

class CsvDialog : public QDialog {
  Q_OBJECT

 public:
  /// The source at the index `first` is chosen at the start.
  CsvDialog(QWidget* window, std::vector<RowSource> sources, int first);

 signals:
  /// `content` may run on another thread.
  void wants_saved(const QString& name, const std::function<std::string()>& content);

 private:
  [[nodiscard]] const RowSource& source() const;
  [[nodiscard]] CsvStyle style() const;
  void show_preview();

  std::vector<RowSource> sources_;
  QComboBox* rows_;
  QCheckBox* constants_;
  QCheckBox* semicolons_;
  QTableWidget* preview_;
  QLabel* count_;
};

}  // namespace layerheat
