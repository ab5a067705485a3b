// How much of the machine's memory a worker may take, and whether a run can keep to that.
#pragma once

#include "core/base/result.h"
#include "core/model/graph/graph.h"

namespace layerheat {

/// Nine tenths of the machine's, or what LAYERHEAT_MEMORY_LIMIT says in MiB.
std::int64_t allowed_bytes();

/// Refuses a run on the CPU whose inputs and activations alone, at the type `cast`, pass that
/// limit; or with the weights, unless those stay in their file.
Result<> check_memory(const Graph& graph, DType cast, bool weights_mapped);

}  // namespace layerheat
