// Which rows of a table are wanted, and in which order: --sort, --top and --depth.
#pragma once

#include "core/base/result.h"
#include "core/output/table/table.h"

namespace layerheat {

struct RowChoice {
  /// A column's key or title, then perhaps :asc or :desc. By default figures descend, text ascends.
  std::string sort;
  std::optional<std::size_t> top;  ///< How many rows to keep; by default the costliest.
  std::optional<int> depth;
};

/// Refuses an unknown column, with an error that lists the valid ones.
Result<> check_sort(const Table& table, const RowChoice& choice);

/// Leaves out the minor rows, such as those of constants, unless they have params.
Table without_minor_rows(Table table);
/// Rounds times, and the rates and shares that follow from them, to three significant digits.
Table with_rounded_times(Table table);

/// Rows with no figure in the sorted column come last. Throws the error of `check_sort`.
Table chosen(Table table, const RowChoice& choice);

}  // namespace layerheat
