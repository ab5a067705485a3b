// Shortens paths, so that a file that is sent to other people does not reveal the user's folders.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace layerheat {

/// Makes an absolute path relative to the folder of installed packages, the current folder or a
/// home folder. The path may come from another machine. Any other path keeps its last two parts.
std::string shareable_path(std::string_view path);

/// A model's path as it was given, but with ~ for the user's home folder.
std::string with_tilde(const std::filesystem::path& path);

}  // namespace layerheat
