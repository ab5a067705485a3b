#include "core/base/folders.h"

#include <array>
#include <cstdlib>
#include <utility>

namespace layerheat {

std::filesystem::path cache_folder() {
  constexpr std::array<std::pair<const char*, const char*>, 3> places{
      {{"LAYERHEAT_CACHE", ""}, {"XDG_CACHE_HOME", "layerheat"}, {"HOME", ".cache/layerheat"}}};
  for (const auto& [variable, below] : places) {
    const char* folder = std::getenv(variable);
    if (folder != nullptr && *folder != '\0') return std::filesystem::absolute(folder) / below;
  }
  return std::filesystem::absolute(".layerheat-cache");
}

const char* wheel_command() { return std::getenv("LAYERHEAT_WHEEL"); }

}  // namespace layerheat
