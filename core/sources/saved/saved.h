// The saved analysis: all that was counted and measured, in a file that opens without the model.
#pragma once

#include <string>
#include <string_view>

#include "core/timing/analysis/analysis.h"

namespace layerheat {

/// Saves all timings of the analysis, and after them `earlier`: a profile of the same graph that
/// the window has kept.
std::string to_saved(const Analysis& analysis, const Timings* earlier = nullptr);
/// Leaves `Analysis::path` empty. The text may be damaged or hostile.
Result<Analysis> from_saved(std::string_view text);

}  // namespace layerheat
