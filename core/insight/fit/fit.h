// Whether a model fits a GPU's memory, and how long a context does.
#pragma once

#include "core/insight/metrics/cell.h"
#include "core/timing/analysis/view.h"

namespace layerheat {

struct Fit {
  /// Requires a view that has a `gpu`.
  explicit Fit(View view);

  /// Whether it fits the GPUs that the user asked for, or else one. Absent if the counted memory
  /// fits, but the rest may not.
  std::optional<bool> fits;
  bool is_tight = false;  ///< A training step fits, but what is not counted may not fit beside it.
  std::int64_t runtime_bytes = 0;  ///< What a server takes of each GPU for itself.
  /// For a served model: the fewest GPUs that it fits. Absent if no number does.
  std::optional<int> gpus_needed;
  /// For a served model: the most sequences of this length on the GPUs that the user asked for, or
  /// else on `gpus_needed`. Both figures leave out memory that is unknown.
  std::optional<std::int64_t> most_users;
  /// For a decoder: the most tokens that fit in its phase, which may be 0.
  std::optional<std::int64_t> longest;
  bool longest_is_exact = true;  ///< False if `longest` is an upper bound.
  /// For a training step: about the largest batch that fits, which may be 0.
  std::optional<std::int64_t> largest_batch;
  Message words;

 private:
  void add_training(View view);
  void add_serving(View view);
};

/// Returns `fit.most_users`, which is an upper bound if some memory is unknown.
Cell most_users_cell(View view, const Fit& fit);

/// Returns a text such as "15 GiB: weights 14.9 GiB, cache 64 MiB, activations 50 MiB".
Message memory_words(View view);
/// Returns a text such as "a prompt of 512 tokens". Requires a decoder.
Message phase_words(const Analysis& analysis);
/// Returns words such as "optimizer state".
Message holding_words(Holding kind);
/// Returns a text such as "in the backward pass, at layers.3.mlp/mm". Requires `view.step_peak`.
Message peak_place(View view);
/// Returns a sentence on the size and the place of the peak. Requires `view.step_peak`.
Message peak_words(View view);

}  // namespace layerheat
