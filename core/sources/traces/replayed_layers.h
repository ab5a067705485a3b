// What can be told of a trace's calls from the names of their kernels alone.
#pragma once

#include "core/sources/traces/torch_calls.h"
#include "core/timing/events/kernel_roles.h"

namespace layerheat::traces {

/// Returns for each call the role that holds most of its kernels' time.
std::vector<KernelRole> roles_of_calls(const Events& events, const TorchCalls& found);

/// Finds the repeated layers among the kernels of replayed graphs, and makes them those kernels'
/// modules. `steps` has each step's calls in their order. Returns whether it found any.
bool add_replayed_layers(const Events& events, std::span<const KernelRole> roles,
                         const std::vector<std::vector<std::size_t>>& steps, TorchCalls& found);

}  // namespace layerheat::traces
