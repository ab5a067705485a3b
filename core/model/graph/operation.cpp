#include "core/model/graph/operation.h"

#include <array>

namespace layerheat {

bool writes_memory(Kind kind) { return kind < Kind::view; }

Operation& Operation::then(const Operation& part, Count times) {
  for (CostStep step : part.steps) {
    step.times *= times;
    steps.push_back(std::move(step));
  }
  return *this;
}

}  // namespace layerheat
