// Values to run a model on: the user's where given, else seeded ones that the model accepts.
#pragma once

#include "core/base/result.h"
#include "core/model/graph/graph.h"
#include "core/model/inputs/options.h"

namespace layerheat {

/// The rows of the smallest table that an input indexes, or 0 if it indexes none that is known.
std::int64_t index_limit(const Graph& graph, TensorId input);

/// Values for input number `index`; token ids lie below `limit`. docs/commands.md lists the rules.
Result<HostTensor> make_input(const std::vector<ModelInput>& inputs, std::size_t index,
                              const InputSpec* given, std::int64_t limit);

/// Values for all inputs of a graph whose inputs are all tensors.
Result<std::vector<HostTensor>> make_inputs(const Graph& graph, const InputOptions& options);

}  // namespace layerheat
