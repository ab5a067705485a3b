// Rows and typed columns, from which every output format and the window's table are made.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/insight/metrics/cell.h"

namespace layerheat {

struct Column {
  std::string key;    ///< The name in CSV and JSON; empty for a column that only people see.
  std::string title;  ///< The heading for people; empty for a column that only CSV and JSON have.
  Unit unit = Unit::text;
  std::function<Cell(std::size_t row)> cell;
  bool is_signed = false;  ///< True for a difference, which is shown with its sign.
  std::function<Cell(std::size_t row)> shown;  ///< If set, gives the cell that people see instead.
};

/// The cells are computed when asked for, from an analysis that must outlive the table.
struct Table {
  std::size_t rows = 0;
  std::vector<Column> columns;
  std::function<bool(std::size_t row)> minor;  ///< If set, true for rows that people need not see.
  std::function<std::int64_t(std::size_t row)>
      depth;            ///< If set, gives the number of modules around a row.
  std::size_t cut = 0;  ///< How many rows `chosen` has left out.

  /// Adds a column whose cells `cell` makes from the row's number as a `Key`.
  template <class Key = std::size_t, class Function>
  void add(std::string key, std::string_view title, Unit unit, const Function& cell) {
    columns.push_back({std::move(key), std::string(title), unit,
                       [cell](std::size_t row) -> Cell { return cell(Key(row)); }});
  }
  /// Returns null if no column has that key.
  [[nodiscard]] const Column* find(std::string_view key) const;
  /// Changes the title of the column with that key, if there is one.
  void retitle(std::string_view key, std::string_view title);
};

}  // namespace layerheat
