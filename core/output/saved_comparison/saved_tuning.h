// A saved tuning: a folder with the list of variants, and a saved comparison for each that ran.
#pragma once

#include <filesystem>

#include "core/insight/differences/tuning.h"

namespace layerheat {

constexpr std::string_view tuning_list_name = "tuning.json";

/// Returns the name and the text of each file. The list comes last.
std::vector<std::pair<std::string, std::string>> to_saved(const compare::Tuning& tuning);
Result<compare::Tuning> tuning_from_saved(const std::filesystem::path& folder);

}  // namespace layerheat
