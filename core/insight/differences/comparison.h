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
  std::optional<LatencyDifference> latency;  ///< Set if both sides have timings.
  std::optional<OutputDifference> outputs;
  bool paired = false;      ///< True if A and B ran alternately.
  Both<std::string> names;  ///< The user's names for the sides. Either both are empty, or neither.
  Both<DType> casts{};      ///< The types that the sides were converted to for their outputs.

  /// Returns the user's name for a side, or else its file's.
  [[nodiscard]] std::string title(std::size_t side) const {
    return names[side].empty() ? sides[side]->file_name() : names[side];
  }
  [[nodiscard]] View view(std::size_t side) const { return View(*sides[side]); }
  /// Requires timings on that side.
  [[nodiscard]] const Timings& timings(std::size_t side) const { return sides[side]->timings[0]; }
  /// Returns a row's figure on one side, or 0 if that side has none.
  [[nodiscard]] double amount(std::size_t row, std::size_t side, Metric metric) const;
  [[nodiscard]] double delta(std::size_t row, Metric metric) const {
    return amount(row, 1, metric) - amount(row, 0, metric);
  }
  /// Returns the module of the row's lead node, or else the node's name. B's side is preferred.
  [[nodiscard]] Message name_of(std::size_t row) const;
  /// True if the difference of the medians agrees with the paired estimate. Requires `latency`.
  [[nodiscard]] bool medians_agree() const;
  [[nodiscard]] bool has_prediction() const {
    return view(0).is_predicted() || view(1).is_predicted();
  }
  /// Returns what makes the comparison unfair, so that it must be read with the cards.
  [[nodiscard]] std::vector<Message> warnings() const;
  /// Returns the warnings and the other notes on the comparison, without those on either model.
  [[nodiscard]] std::vector<Message> caveats() const;
};

std::vector<Row> compare_rows(const Analysis& a, const Analysis& b);

/// `paired` is true if A and B ran alternately.
Comparison make_comparison(Analysis a, Analysis b, std::vector<Row> rows, bool paired,
                           Both<DType> casts = {});

/// Exchanges A and B. The errors stay as they were measured, against the original A.
Comparison swapped(const Comparison& comparison);

}  // namespace layerheat::compare
