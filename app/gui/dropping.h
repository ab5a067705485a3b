// What files that are dropped together mean.
#pragma once

#include "app/engine/request.h"

namespace layerheat {

/// Returns one request to open, or two to compare. `files` must not be empty. A trace goes onto the
/// model that comes with it or that is `open`, and trtexec's layer file goes with its times. `open`
/// may be null.
std::vector<ModelRequest> requests_for(const std::vector<std::filesystem::path>& files,
                                       const ModelRequest* open);

}  // namespace layerheat
