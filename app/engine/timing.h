// Profiles open sessions.
#pragma once

#include <span>

#include "app/engine/session.h"

namespace layerheat {

/// Gives each analysis measured timings; one that came with timings keeps those. Several sessions
/// take turns, so that a change in the machine's load meets all alike. Nothing runs after this.
Result<> profile(std::span<Session* const> sessions, const ProfilePlan& plan, const Job& job);

}  // namespace layerheat
