// Input values for running a model: the user's if given, or else seeded random values that the
// model accepts.
#pragma once

#include "core/base/result.h"
#include "core/model/graph/graph.h"
#include "core/model/inputs/options.h"

namespace layerheat {

/// Returns the number of rows in the smallest table that an input indexes, or 0 if none is known.
std::int64_t index_limit(const Graph& graph, TensorId input);

/// Makes the values for input number `index`, with token ids below `limit`. docs/commands.md lists
/// the rules.
Result<HostTensor> make_input(const std::vector<ModelInput>& inputs, std::size_t index,
                              const InputSpec* given, std::int64_t limit);

/// Makes the values for all inputs of a graph. Every input must be a tensor.
Result<std::vector<HostTensor>> make_inputs(const Graph& graph, const InputOptions& options);

}  // namespace layerheat
