// The tables that can be made of an analysis. docs/commands.md lists their columns.
#pragma once

#include <span>

#include "core/analysis/analysis.h"
#include "core/report/table.h"

namespace layerheat {

enum class By : std::uint8_t { node, module, op, tensor, model, time, batch };

/// Row N is node N.
Table node_table(const Analysis& analysis);
Table module_table(const Analysis& analysis);
Table op_table(const Analysis& analysis);
Table tensor_table(const Analysis& analysis);

/// For several analyses, their tables one after the other, under a first column that names the
/// file. `time` and `batch` need a profile.
Table table_by(By by, std::span<const Analysis> analyses);

}  // namespace layerheat
