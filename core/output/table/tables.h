// The tables that can be made of an analysis. docs/columns.md lists their columns.
#pragma once

#include <span>

#include "core/insight/breakdown/breakdown.h"
#include "core/insight/breakdown/by.h"
#include "core/output/table/row_choice.h"
#include "core/timing/analysis/view.h"

namespace layerheat {

/// For several views, returns their tables one after the other, under a first column that names the
/// file. `By::time` and `By::batch` require timings. With `for_people`, modules come in the order
/// in which data first flows through them, and otherwise in the order of the file.
Table table_by(By by, std::span<const View> views, bool for_people = false);
inline Table table_by(By by, View view, bool for_people = false) {
  return table_by(by, {&view, 1}, for_people);
}
/// Refuses a column that such rows never have. It needs no model, so it can refuse at once.
Result<> check_sort(By by, const RowChoice& choice);

/// Row N is node N.
Table node_table(View view);
/// Has a row for each part of the breakdown, which must outlive the table.
Table part_table(const Breakdown& breakdown);
/// Lists the nodes with the largest possible saving. Requires timings.
Table hot_spot_table(View view, std::size_t most);

}  // namespace layerheat
