// Finds the modules that repeat, so that the first of them can stand for all.
#pragma once

#include <cstdint>

#include "core/insight/layout/outline.h"

namespace layerheat {

/// Equal for nodes with the same operator on the same shapes.
std::uint64_t fingerprint(const Graph& graph, const Node& node);

/// Counts each module's twins: its siblings with the same products and kinds of operators, and the
/// same name but for numbers. Of three or more in a row, all but the first go into a stack.
void make_stacks(const Graph& graph, Outline& outline);

/// Fills `Outline::stacks`, once the items are final.
void pair_stacks(Outline& outline);

}  // namespace layerheat
