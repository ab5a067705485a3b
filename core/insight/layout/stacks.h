// Finds the modules that repeat, so that the first of them can stand for all.
#pragma once

#include <cstdint>

#include "core/insight/layout/outline.h"

namespace layerheat {

/// Returns a hash that is equal for nodes with the same operator on the same shapes.
std::uint64_t fingerprint(const Graph& graph, const Node& node);

/// Counts each module's twins: siblings with the same products and kinds of operators, whose names
/// differ only in numbers. Where three or more twins are consecutive, all but the first go into a
/// stack.
void make_stacks(const Graph& graph, Outline& outline);

/// Fills `Outline::stacks`, once the items are final.
void pair_stacks(Outline& outline);

}  // namespace layerheat
