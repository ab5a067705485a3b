// Whether two models compute the same results, and where they first diverge.
#pragma once

#include "core/insight/differences/coarseness.h"
#include "core/model/matching/rows.h"
#include "core/model/values/sampled.h"

namespace layerheat::compare {

/// An element of B may differ from A's by atol + rtol × |A's|.
struct Tolerance {
  double rtol = 1e-3;
  std::optional<double> atol;  ///< By default, 1e-5 times the largest magnitude in A's tensor.
  bool is_given = false;       ///< True if the user set either figure. They then always hold.
  /// The coarsest number format of the two models. Below fp32, rounding alone breaks the rule
  /// above, so a tensor of floats also agrees if it has `least_snr_db`.
  Coarseness precision = Coarseness::fp32;

  [[nodiscard]] std::optional<double> least_snr_db() const;
};

struct Deviation {
  double absolute = 0;  ///< The largest error. Infinite if an element is finite on one side only.
  double relative = 0;  ///< The largest relative error among A's elements above atol.
  double scaled = 0;    ///< `absolute` divided by the largest magnitude in A's tensor.
  bool within = true;
  // These two cover the elements that are finite on both sides. Absent if a side has only zeros.
  std::optional<double> cosine;
  std::optional<double> noise;  ///< The norm of B − A divided by the norm of A.

  /// Returns infinity if the two tensors are equal.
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
      rows;  ///< Absent for a row whose results cannot be compared by element.
  std::optional<std::size_t> first_diverging;  ///< An index into `rows`.
  bool other_optimizations = false;            ///< True if the sides are optimized differently.

  [[nodiscard]] bool within() const;
  /// Returns the output with the most noise, or nothing if all are equal or have none.
  [[nodiscard]] std::optional<Deviation> noisiest() const;
};

/// `layers` holds the values of the rows' results.
OutputDifference compare_outputs(const std::vector<Row>& rows, const Both<SampledOutputs>& outputs,
                                 const Both<SampledTensors>& layers, const Tolerance& tolerance);

}  // namespace layerheat::compare
