// What `table_by` and `check_sort` choose from.
#pragma once

#include "core/output/table/tables.h"

namespace layerheat {

Table tensor_table(View view);
/// Has one row of totals per view.
Table model_table(std::span<const View> views);
/// Sums by module, block, type or operator.
Table sum_table(By by, View view, bool for_people);
Table time_table(View view);
/// Has a row per size of the sweep. Without a sweep, it has one for the batch that was timed.
Table batch_table(View view);

// Each of these returns the table with no rows, and with every column that it can have.
Table node_headings();
Table tensor_headings();
Table model_headings();
Table sum_headings(By by);
Table time_headings();
Table batch_headings();

}  // namespace layerheat
