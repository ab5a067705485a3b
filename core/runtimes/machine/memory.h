// The limit on a worker's memory, and a check that a run stays within it.
#pragma once

#include "core/base/result.h"
#include "core/model/graph/graph.h"

namespace layerheat {

/// Returns LAYERHEAT_MEMORY_LIMIT (given in MiB), or else nine tenths of the machine's memory.
std::int64_t allowed_bytes();

/// Fails if a run on the CPU would exceed `allowed_bytes`. It counts the inputs and activations at
/// the type `cast`, and also the weights unless they are mapped from their file.
Result<> check_memory(const Graph& graph, DType cast, bool weights_mapped);

}  // namespace layerheat
