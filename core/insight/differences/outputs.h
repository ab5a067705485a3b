// Whether two models compute the same, and where they first part.
#pragma once

#include "core/model/matching/rows.h"
#include "core/model/values/sampled.h"

namespace layerheat::compare {

/// An element of B may differ from A's by atol + rtol × |A's|.
struct Tolerance {
  double rtol = 1e-3;
  std::optional<double> atol;  ///< Absent: 1e-5 times the largest magnitude in A's tensor.
};

struct Deviation {
  double absolute = 0;  ///< Infinite where only one side is finite.
  double relative = 0;  ///< Over the elements of A that are larger than atol.
  double scaled = 0;    ///< `absolute` over the largest magnitude in A's tensor.
  bool within = true;
  // Of the elements that are finite on both sides. Absent where a side has only zeros.
  std::optional<double> cosine;
  std::optional<double> noise;  ///< The norm of B − A over that of A.

  /// Infinite if the two are equal.
  [[nodiscard]] std::optional<double> snr_db() const;
};

struct OutputCheck {
  Both<std::string> names;
  std::optional<Deviation> deviation;
  Message problem;  ///< Why there is no deviation.
};

struct OutputDifference {
  Tolerance tolerance;
  std::vector<OutputCheck> outputs;
  std::vector<std::optional<Deviation>>
      rows;  ///< Absent where the results cannot be laid over each other.
  std::optional<std::size_t> first_diverging;  ///< A row.
  bool other_optimizations = false;  ///< The sides differ in them, which the rows cannot show.

  [[nodiscard]] bool within() const;
};

/// `outputs` and `layers` hold the values of the graphs' outputs, and of the rows' results.
OutputDifference compare_outputs(const std::vector<Row>& rows, const Both<const Graph*>& graphs,
                                 const Both<SampledTensors>& outputs,
                                 const Both<SampledTensors>& layers, const Tolerance& tolerance);

}  // namespace layerheat::compare
