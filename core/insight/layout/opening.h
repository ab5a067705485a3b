// Chooses the modules that start open: those that hold the cost.
#pragma once

#include "core/insight/layout/outline.h"

namespace layerheat {

/// Returns the modules to open, most important first and each after its parent. `costs` has each
/// item's cost, including its children. In a stack only the first module opens, unless another has
/// most of the stack's cost. The `needed` modules open in any case. Other modules open only if they
/// hold most of the cost, or while the picture is small unless they are to stay `whole`.
std::vector<ItemId> modules_to_open(const Outline& outline, IdVector<ItemId, double> costs,
                                    const OpenSet& needed = {}, const OpenSet& whole = {});

}  // namespace layerheat
