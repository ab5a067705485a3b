// The tables whose rows are sums over nodes.
#pragma once

#include "core/insight/metrics/table.h"
#include "core/timing/analysis/analysis.h"

namespace layerheat {

/// Depth first. Siblings come as their first nodes do in the file; `for_people`, as data first
/// flows through them. A module in which nothing ran has no row.
Table module_table(const Analysis& analysis, bool for_people = false);

/// Depth first, in the order of execution.
Table block_table(const Analysis& analysis);

/// These two have the costliest first.
Table type_table(const Analysis& analysis);
Table op_table(const Analysis& analysis);

}  // namespace layerheat
