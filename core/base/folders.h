// Where LayerHeat keeps what it can make again.
#pragma once

#include <filesystem>

namespace layerheat {

/// LAYERHEAT_CACHE, or layerheat in the user's cache folder. It may not exist yet.
std::filesystem::path cache_folder();

/// The `layerheat` command of the wheel that started this program; null outside a wheel. Such a
/// program has no runtimes of its own, and is told where the user's are.
const char* wheel_command();

}  // namespace layerheat
