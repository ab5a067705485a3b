// Analyses and comparisons as JSON. docs/scripting.md lists the keys.
#pragma once

#include <nlohmann/json.hpp>

#include "core/insight/breakdown/breakdown.h"
#include "core/insight/differences/comparison.h"
#include "core/output/table/tables.h"

namespace layerheat {

using Json = nlohmann::ordered_json;

constexpr int json_schema = 1;

Json json_of(const Cell& cell);
/// Returns an array with an object per row.
Json json_of(const Table& table);
Json totals_json(const Analysis& analysis);
/// Requires timings.
/// Requires `view.step_peak`.
Json memory_json(View view);
Json profile_json(const Breakdown& breakdown);
std::string json_text(const Json& report);

std::string to_json(std::span<const View> views, By by, const RowChoice& choice = {});

namespace compare {
std::string to_json(const Comparison& comparison, By by, const RowChoice& choice = {});
}

}  // namespace layerheat
