// Which rows of a table are wanted, and in which order: --sort, --top and --depth.
#pragma once

#include "core/base/result.h"
#include "core/insight/metrics/table.h"

namespace layerheat {

struct RowChoice {
  /// A column's key or title. Figures come the largest first and text from A to Z, unless :asc or
  /// :desc follows.
  std::string sort;
  std::optional<std::size_t> top;  ///< With no `sort`, the costliest.
  std::optional<int> depth;
};

/// An error names the columns that there are.
Result<> check_sort(const Table& table, const RowChoice& choice);

/// Rows with no figure in the sorted column come last. Throws what `check_sort` gives.
Table chosen(Table table, const RowChoice& choice);

}  // namespace layerheat
