// The tables that can be made of an analysis. docs/commands.md lists their columns.
#pragma once

#include <span>

#include "core/insight/metrics/table.h"
#include "core/output/text/row_choice.h"
#include "core/timing/analysis/analysis.h"

namespace layerheat {

enum class By : std::uint8_t { node, module, op, tensor, model, time, batch, block, type };

/// Row N is node N.
Table node_table(const Analysis& analysis);

Table tensor_table(const Analysis& analysis);

/// For several analyses, their tables one after the other, under a first column that names the
/// file. `time` and `batch` need a profile.
Table table_by(By by, std::span<const Analysis> analyses, bool for_people = false);

/// Refuses, before any model is read, a column that such rows never have.
Result<> check_sort(By by, const RowChoice& choice);

}  // namespace layerheat
