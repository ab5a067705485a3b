// The saved analysis: all that was counted and measured, in a file that opens without the model.
#pragma once

#include <string>
#include <string_view>

#include "core/timing/analysis/analysis.h"

namespace layerheat {

std::string to_saved(const Analysis& analysis);
/// Leaves `path` empty. Any text is safe to give it.
Result<Analysis> from_saved(std::string_view text);

}  // namespace layerheat
