#include "core/base/shareable_path.h"

#include <algorithm>
#include <cstdlib>

#include "core/base/name_table.h"

namespace layerheat {
namespace {

using Parts = std::vector<std::string>;

/// Returns the number of parts in `folder` if the path lies inside it, and otherwise 0.
std::ptrdiff_t depth_inside(const Parts& path, std::string_view folder) {
  const Parts start = split(folder, '/');
  return start.size() < path.size() && std::equal(start.begin(), start.end(), path.begin())
             ? std::ssize(start)
             : 0;
}

std::string_view home_folder() {
  const char* home = std::getenv("HOME");
  return home != nullptr ? home : "";
}

/// Returns how many leading parts of the path are private, or 0 if it lies in no known folder.
std::ptrdiff_t private_depth(const Parts& path) {
  std::error_code ignored;
  std::ptrdiff_t depth =
      std::max(depth_inside(path, home_folder()),
               depth_inside(path, std::filesystem::current_path(ignored).string()));
  for (std::ptrdiff_t folders = 1; folders < std::ssize(path); ++folders) {
    const std::string& folder = path[static_cast<std::size_t>(folders - 1)];
    if (one_of(folder, "site-packages dist-packages") || (folders == 1 && folder == "root"))
      depth = std::max(depth, folders);
    if (one_of(folder, "home homes Users users") && folders + 1 < std::ssize(path))
      depth = std::max(depth, folders + 1);
  }
  return depth;
}

}  // namespace

std::string with_tilde(const std::filesystem::path& path) {
  const Parts parts = split(path.native(), '/');
  const std::ptrdiff_t depth = path.is_absolute() ? depth_inside(parts, home_folder()) : 0;
  return depth == 0 ? path.string() : "~/" + join({parts.begin() + depth, parts.end()}, "/");
}

std::string shareable_path(std::string_view path) {
  const std::string slashes = replace_all(std::string(path), "\\", "/");
  const bool has_drive = slashes.size() > 2 && slashes.compare(1, 2, ":/") == 0;
  if (!slashes.starts_with('/') && !has_drive && !slashes.starts_with("../"))
    return std::string(path);
  const Parts parts = split(slashes, '/');
  std::ptrdiff_t depth = private_depth(parts);
  if (depth == 0 && slashes.starts_with("../")) return std::string(path);
  if (depth == 0 && parts.size() > 2) depth = std::ssize(parts) - 2;
  return join({parts.begin() + depth, parts.end()}, "/");
}

}  // namespace layerheat
