// Finds the operators that a subclass of Tensor handles in Python, as sharded and quantized ones
// do. Such an operator is recorded with the wrapper's shapes, and the real work lies inside it.
#pragma once

#include <unordered_set>

#include "core/timing/events/events.h"

namespace layerheat::traces {

struct SubclassCalls {
  std::unordered_set<const Event*> wrappers;  ///< The operators around a subclass's own code.
  std::unordered_set<const Event*> fakes;     ///< Operators run on fake tensors, to find a shape.
};

SubclassCalls find_subclass_calls(const Events& events);

}  // namespace layerheat::traces
