// The parts that the JSON of every command has in common.
#pragma once

#include <nlohmann/json.hpp>

#include "core/insight/metrics/table.h"
#include "core/timing/analysis/analysis.h"

namespace layerheat {

using Json = nlohmann::ordered_json;

constexpr int json_schema = 1;

Json json_of(const Cell& cell);
/// An object per row.
Json json_of(const Table& table);
Json totals_json(const Analysis& analysis);
/// The analysis must have a profile.
Json profile_json(const Analysis& analysis);
std::string json_text(const Json& report);

}  // namespace layerheat
