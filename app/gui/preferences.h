// What the window remembers between starts, in the user's settings. docs/window.md lists the keys.
#pragma once

#include <filesystem>
#include <vector>

#include "app/engine/request.h"

namespace layerheat {

/// Returns the newest first, and leaves out files that are gone.
std::vector<std::filesystem::path> recent_files();

/// Adds the file to the recent files, and stores its input sizes and values, but no tensor data.
void remember(const ModelRequest& request);
/// Returns the options that were last set for this model's inputs, if any.
InputOptions remembered_inputs(const std::filesystem::path& path);

}  // namespace layerheat
