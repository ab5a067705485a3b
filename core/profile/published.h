// The peaks that vendors publish, for GPUs that LayerHeat cannot measure.
#pragma once

#include <set>

#include "core/profile/limits.h"

namespace layerheat {

/// With the peaks of the `wanted` formats, and no time for a launch. Absent if the name, as the
/// driver gives it, is of no GPU that is listed, or if that has none of those formats.
std::optional<Limits> published_limits(std::string_view device_name,
                                       const std::set<Arithmetic>& wanted);

}  // namespace layerheat
