// The rows of a comparison, summed by module, block, type or operator.
#pragma once

#include "core/insight/breakdown/by.h"
#include "core/insight/differences/comparison.h"

namespace layerheat::compare {

/// Rows that are summed. The group of a module or a block includes everything inside it.
struct RowGroup {
  Message name;
  std::vector<std::size_t> rows;
  std::int64_t depth = 0;
  std::int64_t count = 1;  ///< How many modules a block or a type has, on the side with more.
};

/// Returns the groups in execution order. `by` is node, module, op, block or type.
std::vector<RowGroup> bundles_by(By by, const Comparison& comparison);

/// Sorts the groups with the largest difference first, and drops those with no difference.
std::vector<RowGroup> ranked(std::vector<RowGroup> bundles, const Comparison& comparison,
                             Metric metric);

/// Sorts the groups with the noisiest first, and drops those with no signal-to-noise ratio.
std::vector<RowGroup> ranked_by_noise(std::vector<RowGroup> bundles, const Comparison& comparison);

std::string operator_of(const Comparison& comparison, const Row& row);
Change change_of(const Comparison& comparison, const RowGroup& bundle);
/// True if no row's latency differs by more than noise.
bool within_noise(const Comparison& comparison, const RowGroup& bundle);
/// Returns the deviation of the noisiest row, or nothing if no row's results were compared.
std::optional<Deviation> worst_deviation(const Comparison& comparison, const RowGroup& bundle);

}  // namespace layerheat::compare
