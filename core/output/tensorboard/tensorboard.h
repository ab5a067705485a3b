// An event file for TensorBoard's Graphs tab.
#pragma once

#include <string>

#include "core/timing/analysis/analysis.h"

namespace layerheat {

/// Modules become name scopes, counts become attributes, and a profile becomes run metadata.
/// `wall_time` is in seconds since 1970.
std::string to_event_file(const Analysis& analysis, double wall_time);

}  // namespace layerheat
