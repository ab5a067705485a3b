// What is read first about a model: a few large figures, one sentence, and how far to trust them.
// The window, the report and the terminal all show this.
#pragma once

#include "core/insight/breakdown/breakdown.h"
#include "core/insight/metrics/card.h"

namespace layerheat {

/// Returns time, bottleneck and possible saving if there are timings, and otherwise params, FLOPs
/// and memory. A GPU adds whether the model fits. The breakdown must be of the leading metric.
std::vector<Card> cards(const Breakdown& breakdown);

/// Says which part costs most, and calls that part `name`. Returns nothing if no cost is known.
Message headline(const Breakdown& breakdown, const Message& name);
Message headline(const Breakdown& breakdown);

/// How far the figures can be trusted.
struct Trust {
  /// The names are those of the JSON key `level`.
  enum class Level : std::uint8_t {
    high,
    medium,  ///< The figures rest on an assumption, an estimate, or noisy runs.
    low      ///< The figures may be far off. This alone deserves a warning.
  };

  explicit Trust(View view);

  Level level = Level::high;
  Message mark;    ///< A few words, such as "Measured, noisy".
  Message reason;  ///< A sentence on the worst doubt, or else on what the figures rest on.
};

}  // namespace layerheat
