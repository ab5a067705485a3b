// Variants of one model, each compared with the model as it is.
#pragma once

#include "core/insight/differences/comparison.h"

namespace layerheat::compare {

/// The baseline's latency over a variant's.
struct Speedup {
  double value = 1;
  /// The range in which it lies in another process. Absent if there were too few runs.
  std::optional<Both<double>> interval;
};

struct Variant {
  std::string name;
  std::string code;  ///< The lines of Python that apply it.
  /// A is the baseline. It has timings that were taken in turns, and outputs. Null if the variant
  /// could not be measured.
  std::shared_ptr<const Comparison> comparison;
  Message problem;  ///< Why there is no comparison.

  /// These three require a comparison.
  [[nodiscard]] Speedup speedup() const;
  [[nodiscard]] Verdict verdict() const;
  /// Returns the output with the lowest signal-to-noise ratio.
  [[nodiscard]] Deviation worst_output() const;
  /// True if it is faster beyond noise, and its outputs agree.
  [[nodiscard]] bool helps() const;
};

struct Tuning {
  std::string model;
  std::vector<Variant> variants;

  /// Returns the fastest variant that helps, or null.
  [[nodiscard]] const Variant* best() const;
  /// Returns the baseline's timings beside the best variant, or else beside the first that ran.
  [[nodiscard]] const Timings* baseline() const;
  /// Says which variant to take, or why none.
  [[nodiscard]] Message summary() const;
  /// Returns what makes the result less certain.
  [[nodiscard]] std::vector<Message> notes() const;
};

/// The problems of a variant that was not measured to the end.
Message out_of_time();
Message stopped_by_user();

}  // namespace layerheat::compare
