// All that is known of how two models differ. Jobs make it; reports and views only read it.
#pragma once

#include <memory>

#include "core/insight/differences/latency.h"
#include "core/insight/differences/outputs.h"
#include "core/insight/metrics/metric.h"

namespace layerheat::compare {

struct Comparison {
  Both<std::shared_ptr<const Analysis>> sides;
  std::vector<Row> rows;
  std::optional<LatencyDifference> latency;  ///< If both sides have timings.
  std::optional<OutputDifference> outputs;
  bool paired = false;  ///< The timings were taken in turns.

  /// A row's figure on one side; 0 for what it has none of.
  [[nodiscard]] double amount(std::size_t row, std::size_t side, Metric metric) const;
  [[nodiscard]] double delta(std::size_t row, Metric metric) const {
    return amount(row, 1, metric) - amount(row, 0, metric);
  }
  /// Its lead's module, or else its name; B's if there is a B.
  [[nodiscard]] Message name_of(std::size_t row) const;
  /// Whether the two medians differ as the turns do. Needs `latency`.
  [[nodiscard]] bool medians_agree() const;
  [[nodiscard]] bool has_prediction() const {
    return sides[0]->is_predicted() || sides[1]->is_predicted();
  }
  /// Of the comparison itself, and not of either model.
  [[nodiscard]] std::vector<Message> caveats() const;
};

std::vector<Row> compare_rows(const Analysis& a, const Analysis& b);

/// `paired` says that their timings were taken in turns.
Comparison make_comparison(Analysis a, Analysis b, std::vector<Row> rows, bool paired);

/// With B as A. The errors stay as they were measured, against the first A.
Comparison swapped(const Comparison& comparison);

}  // namespace layerheat::compare
