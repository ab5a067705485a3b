// A comparison as tables, and in each output format. docs/comparing.md lists the columns.
#pragma once

#include "core/compare/comparison.h"
#include "core/report/formats.h"

namespace layerheat::compare {

/// Rows that are summed: one layer, one module with all inside it, or one type of operator.
struct RowGroup {
  Message name;
  std::vector<std::size_t> rows;
};

/// `by` is node, module or op. Layers come in the order of execution.
std::vector<RowGroup> bundles_by(By by, const Comparison& comparison);
/// The largest difference first. Bundles in which nothing differs are left out.
std::vector<RowGroup> ranked(std::vector<RowGroup> bundles, const Comparison& comparison,
                             Metric metric);

Table bundle_table(const Comparison& comparison, By by, std::vector<RowGroup> bundles);
/// A row per figure, with A, B and the difference.
struct Total {
  std::string_view key;
  std::string_view title;
  Unit unit;
  Both<Cell> cells;
  Cell delta;
  Cell ratio;
};
std::vector<Total> totals_of(const Comparison& comparison);

/// From A's latency to B's: the largest rows, the other rows as one, and the overheads.
struct WaterfallStep {
  std::string name;
  std::optional<std::size_t> row;
  double delta_us = 0;
};
std::vector<WaterfallStep> waterfall(const Comparison& comparison, std::size_t most_rows);

/// One sentence each on the counts, the latency and the outputs, as far as they are known.
std::vector<Message> findings(const Comparison& comparison);

std::string write_comparison(const Comparison& comparison, By by, OutputFormat format);
std::string to_json(const Comparison& comparison, By by);

}  // namespace layerheat::compare
