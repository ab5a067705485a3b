// The saved comparison: two analyses and what running them together showed, in a file that opens
// without the models.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/insight/differences/comparison.h"

namespace layerheat {

std::string to_saved(const compare::Comparison& comparison);
/// Any text is safe to pass.
Result<compare::Comparison> comparison_from_saved(std::string_view text);
/// Reads only the start of the file. Returns false for a file that cannot be read.
bool is_saved_comparison(const std::filesystem::path& path);

}  // namespace layerheat
