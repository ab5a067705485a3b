// Whether a model fits a GPU's memory, and how long a context does.
#pragma once

#include "core/timing/analysis/view.h"

namespace layerheat {

struct Fit {
  /// Requires a view that has a `gpu`.
  explicit Fit(View view);

  std::optional<bool> fits;  ///< Absent if the counted memory fits, but the rest may not.
  /// For a decoder: the most tokens that fit in its phase, which may be 0.
  std::optional<std::int64_t> longest;
  bool longest_is_exact = true;  ///< False if `longest` is an upper bound.
  Message words;
};

/// Returns a text such as "15 GiB: weights 14.9 GiB, cache 64 MiB, activations 50 MiB".
Message memory_words(View view);
/// Returns a text such as "a prompt of 512 tokens".
Message phase_words(const Decoding& decoding);

}  // namespace layerheat
