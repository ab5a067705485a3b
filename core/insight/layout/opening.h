// Chooses the modules that start open: those that hold the cost.
#pragma once

#include "core/insight/layout/outline.h"

namespace layerheat {

/// `costs` has each item's cost with all that is inside it. The modules come by their importance,
/// and each after the one around it. Of a stack only the first module opens, unless another holds
/// most of the cost of all.
std::vector<ItemId> modules_to_open(const Outline& outline, IdVector<ItemId, double> costs);

}  // namespace layerheat
