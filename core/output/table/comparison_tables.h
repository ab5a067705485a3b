// A comparison as tables. docs/comparing.md lists the columns.
#pragma once

#include "core/insight/differences/bundles.h"
#include "core/insight/differences/totals.h"
#include "core/output/table/row_choice.h"

namespace layerheat::compare {

Table bundle_table(const Comparison& comparison, By by, std::vector<RowGroup> bundles);
/// Refuses a column that such rows never have. It needs no model, so it can refuse at once.
Result<> check_sorted_column(By by, const RowChoice& choice, bool with_outputs);

Table totals_table(const Comparison& comparison);

}  // namespace layerheat::compare
