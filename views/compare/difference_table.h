// The differences between two models, the largest first, with bars to either side of zero.
#pragma once

#include <QStandardItemModel>

#include "core/output/table/comparison_tables.h"
#include "views/docks/rows.h"

class QComboBox;
class QLabel;

namespace layerheat {

class DifferenceTable : public QWidget {
  Q_OBJECT

 public:
  DifferenceTable();

  void set_comparison(std::shared_ptr<const compare::Comparison> comparison, Metric metric,
                      bool by_noise);
  /// Marks the lines that hold only rows from the sorted `rows`. If there is no such line, marks
  /// the smallest line that holds the first row.
  void mark(const std::vector<std::size_t>& rows);
  [[nodiscard]] static std::vector<std::pair<By, QString>> groupings();
  [[nodiscard]] By by() const;
  [[nodiscard]] QSize sizeHint() const override { return {860, 260}; }

 signals:
  /// `module` is true if the rows make up one module.
  void picked(const std::vector<std::size_t>& rows, bool module);

 private:
  void fill();
  [[nodiscard]] const compare::RowGroup& bundle_at(int line) const;

  std::shared_ptr<const compare::Comparison> comparison_;
  Metric metric_ = Metric::flops;
  bool by_noise_ = false;  ///< The layers with the lowest signal-to-noise come first.
  bool by_chosen_ = false;
  std::vector<compare::RowGroup> bundles_;
  QStandardItemModel model_;
  QComboBox* by_;
  QLabel* note_;
  RowView* rows_;
};

}  // namespace layerheat
