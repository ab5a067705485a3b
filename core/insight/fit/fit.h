// Whether a model fits a GPU's memory, and how long a context does.
#pragma once

#include "core/timing/analysis/analysis.h"

namespace layerheat {

struct Fit {
  /// Only of an analysis that has a `gpu`.
  explicit Fit(const Analysis& analysis);

  std::optional<bool> fits;  ///< Absent if what is counted fits, and what is not counted may not.
  /// Of a decoder: the most tokens of its phase that fit; 0 if none do.
  std::optional<std::int64_t> longest;
  bool longest_is_exact = true;  ///< Otherwise it is an upper bound.
  Message words;
};

/// "15 GiB: weights 14.9 GiB, cache 64 MiB, activations 50 MiB".
Message memory_words(const Analysis& analysis);
/// "a prompt of 512 tokens".
Message phase_words(const Decoding& decoding);

}  // namespace layerheat
