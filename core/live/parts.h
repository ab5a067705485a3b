// The two halves of reading a recording. They throw a `Failure`, or the JSON library's exception.
#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>

#include "core/profile/timings.h"
#include "core/stats/counts.h"

namespace layerheat::live {

using Json = nlohmann::json;

Graph graph_of(const Json& recording);

Recording times_of(const Json& profile, const std::filesystem::path& folder, const Graph& graph,
                   const Counts& counts);

}  // namespace layerheat::live
