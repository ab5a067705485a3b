// Tells whether an operator that checkpointing called again has really computed.
//
// Checkpointing stops as soon as the last tensor is saved, and selective checkpointing answers from
// its cache. Such an operator is recorded all the same.
#pragma once

#include "core/sources/traces/torch_calls.h"

namespace layerheat::traces {

enum class Computed : std::uint8_t { yes, no, unknown };

/// `inner` has the operators inside the call.
Computed did_compute(const Events& events, const TorchCall& call,
                     const std::vector<const Event*>& inner);

}  // namespace layerheat::traces
