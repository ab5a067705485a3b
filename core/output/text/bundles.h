// The rows of a comparison, summed by module, block, type or operator.
#pragma once

#include "core/insight/differences/comparison.h"
#include "core/output/text/tables.h"

namespace layerheat::compare {

/// Rows that are summed. A module or a block has all that is inside it.
struct RowGroup {
  Message name;
  std::vector<std::size_t> rows;
  std::int64_t depth = 0;
  std::int64_t count = 1;  ///< The modules of a block or a type, on the side that has more.
};

/// `by` is node, module, op, block or type. They come in the order of execution.
std::vector<RowGroup> bundles_by(By by, const Comparison& comparison);

/// The largest difference first. Bundles in which nothing differs are left out.
std::vector<RowGroup> ranked(std::vector<RowGroup> bundles, const Comparison& comparison,
                             Metric metric);

/// The most noise first, of those that have a signal-to-noise ratio.
std::vector<RowGroup> ranked_by_noise(std::vector<RowGroup> bundles, const Comparison& comparison);

std::string operator_of(const Comparison& comparison, const Row& row);
Change change_of(const Comparison& comparison, const RowGroup& bundle);
/// Whether the latency of no row differs by more than noise.
bool within_noise(const Comparison& comparison, const RowGroup& bundle);
/// That of the row with the most noise; absent if no row's results were compared.
std::optional<Deviation> worst_deviation(const Comparison& comparison, const RowGroup& bundle);

}  // namespace layerheat::compare
