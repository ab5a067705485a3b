// The variants of a tuning as rows.
#pragma once

#include "core/insight/differences/tuning.h"
#include "core/output/table/table.h"

namespace layerheat::compare {

/// Has one row for each variant, in the order in which they were tried.
Table tuning_table(const Tuning& tuning);

}  // namespace layerheat::compare
