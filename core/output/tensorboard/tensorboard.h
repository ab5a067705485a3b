// An event file for TensorBoard's Graphs tab.
#pragma once

#include <string>

#include "core/timing/analysis/view.h"

namespace layerheat {

/// Modules become name scopes, counts become attributes, and a profile becomes run metadata.
/// `wall_time` is in seconds since 1970.
std::string to_event_file(View view, double wall_time);

}  // namespace layerheat
