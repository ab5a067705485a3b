// A comparison as tables, and in each output format. docs/comparing.md lists the columns.
#pragma once

#include "core/insight/differences/comparison.h"
#include "core/output/text/bundles.h"
#include "core/output/text/formats.h"

namespace layerheat::compare {

Table bundle_table(const Comparison& comparison, By by, std::vector<RowGroup> bundles);
/// Refuses, before any model is read, a column that such rows never have.
Result<> check_sorted_column(By by, const RowChoice& choice, bool with_outputs);

/// A row per figure, with A, B and the difference.
struct Total {
  std::string_view key;
  std::string_view title;
  Unit unit;
  Both<std::string> texts;  ///< A latency is a range wherever its median would belie the verdict.
  Cell delta;
  Cell ratio;
  bool within_noise = false;
};
std::vector<Total> totals_of(const Comparison& comparison);
Table totals_table(const Comparison& comparison);

/// From A's latency to B's: the largest rows, the other rows as one, and the overheads.
struct WaterfallStep {
  std::string name;
  std::optional<std::size_t> row;
  double delta_us = 0;
};
std::vector<WaterfallStep> waterfall(const Comparison& comparison, std::size_t most_rows);

/// The verdict first: on the latency, on the outputs, or else on the counts. Then the others.
std::vector<Message> findings(const Comparison& comparison);

std::string write_comparison(const Comparison& comparison, By by, OutputFormat format,
                             const RowChoice& choice = {});
std::string to_json(const Comparison& comparison, By by, const RowChoice& choice = {});

}  // namespace layerheat::compare
