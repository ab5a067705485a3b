// What the window remembers between starts, in the user's settings. docs/window.md lists the keys.
#pragma once

#include <filesystem>
#include <vector>

#include "app/engine/request.h"

namespace layerheat {

/// Newest first; files that are gone are left out.
std::vector<std::filesystem::path> recent_files();

/// Also keeps the sizes and values that were set for the model's inputs, but no data.
void remember(const ModelRequest& request);
/// What was last set for this model's inputs; empty if nothing was.
InputOptions remembered_inputs(const std::filesystem::path& path);

}  // namespace layerheat
