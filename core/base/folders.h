// Where LayerHeat keeps its cached files.
#pragma once

#include <filesystem>

namespace layerheat {

/// Returns LAYERHEAT_CACHE, or else layerheat in the user's cache folder. It may not exist yet.
std::filesystem::path cache_folder();

/// Returns the `layerheat` command of the Python wheel that started this program, or null outside a
/// wheel. A wheel bundles no runtimes, and tells the program where the user's are installed.
const char* wheel_command();

}  // namespace layerheat
