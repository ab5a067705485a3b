// A weight's values as a table, whose cells are read from the file as they come into view.
#pragma once

#include <QAbstractTableModel>
#include <memory>

#include "core/sources/weights/weight_reader.h"

namespace layerheat {

/// The first axes number the rows, and the others the columns. A vector wraps after eight values.
class ValueTable : public QAbstractTableModel {
  Q_OBJECT

 public:
  /// A null reader empties the table.
  void set_weight(std::shared_ptr<const WeightReader> reader, Values which);
  /// Returns the cells as they are stored, separated by tabs, or nothing for over a million.
  [[nodiscard]] QString text_of(const QRect& cells) const;

  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override {
    return parent.isValid() ? 0 : rows_;
  }
  [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override {
    return parent.isValid() ? 0 : columns_;
  }
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                    int role) const override;

 private:
  [[nodiscard]] QString value_at(int row, int column) const;

  std::shared_ptr<const WeightReader> reader_;
  Values which_ = Values::real;
  std::size_t row_axes_ = 0;  ///< 0 if the values are only wrapped into rows.
  int rows_ = 0;
  int columns_ = 0;
};

}  // namespace layerheat
