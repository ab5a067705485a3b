// The memory of one step, from the allocations that torch.profiler saw under profile_memory=True.
#pragma once

#include <span>

#include "core/sources/traces/torch_calls.h"

namespace layerheat::traces {

struct StepCalls {
  const std::vector<Event>& steps;
  StepIndex shown;
  std::span<const TorchCall> calls;
  std::span<const NodeId> nodes;  ///< For each call. Unset for one that is no node.
};

/// Returns the memory of the fullest GPU, or else of the host. Each block is charged to the node
/// that runs when it is allocated, or else to the next. Returns nothing if the step allocates
/// nothing.
std::optional<StepMemory> measured_memory(const Events& events, const StepCalls& step,
                                          const Graph& graph);

}  // namespace layerheat::traces
