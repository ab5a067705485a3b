#include "core/output/json/json.h"

#include <cmath>

#include "core/base/shareable_path.h"
#include "core/insight/differences/findings.h"
#include "core/output/table/comparison_tables.h"

namespace layerheat::compare {
namespace {

/// JSON has no infinity, so an infinite error is null. The key `within` still has the verdict.
Json number(double value) { return std::isfinite(value) ? Json(value) : Json(); }

/// Turns each column delta_X into the key X of an object `delta`.
Json nested(const Table& table) {
  Json rows = json_of(table);
  for (Json& row : rows) {
    for (const Column& column : table.columns) {
      if (!column.key.starts_with("delta_")) continue;
      const std::string key = column.key.substr(std::size("delta_") - 1);
      Json value = std::move(row[column.key]);
      row.erase(column.key);
      row["delta"][key] = std::move(value);
    }
  }
  return rows;
}

Json latency_json(const Comparison& comparison) {
  const LatencyDifference& latency = *comparison.latency;
  const auto [value, margin] = latency.delta;
  Json overheads = Json::array();
  for (const TimePart& each : latency.overheads)
    overheads.push_back({{"kind", name_of(each.kind)}, {"latency_us", each.latency_us}});
  return {{"delta_us", value},
          {"interval_us", margin ? Json{value - *margin, value + *margin} : Json()},
          {"verdict", name_of(latency.verdict)},
          {"same_device", latency.same_device},
          {"overheads", overheads},
          {"a", profile_json(Breakdown(comparison.view(0)))},
          {"b", profile_json(Breakdown(comparison.view(1)))}};
}

Json outputs_json(const Comparison& comparison) {
  const OutputDifference& outputs = *comparison.outputs;
  Json list = Json::array();
  for (const OutputCheck& check : outputs.outputs) {
    const auto& deviation = check.deviation;
    list.push_back({{"a", check.names[0]},
                    {"b", check.names[1]},
                    {"within", deviation && deviation->within},
                    {"max_abs_error", deviation ? number(deviation->absolute) : Json()},
                    {"max_rel_error", deviation ? number(deviation->relative) : Json()},
                    {"cosine", json_of(Cell(deviation.value_or(Deviation{}).cosine))},
                    {"snr_db", json_of(Cell(deviation.and_then(&Deviation::snr_db)))},
                    {"problem", deviation ? Json() : Json(check.problem.text())}});
  }
  const auto row = outputs.first_diverging;
  return {{"within", outputs.within()},
          {"rtol", outputs.tolerance.rtol},
          {"atol", json_of(Cell(outputs.tolerance.atol))},
          {"precision", name_of(outputs.tolerance.precision)},
          {"least_snr_db", json_of(Cell(outputs.tolerance.least_snr_db()))},
          {"tensors", list},
          {"first_diverging",
           row ? Json{{"row", *row}, {"name", comparison.name_of(*row).text()}} : Json()}};
}

}  // namespace

std::string to_json(const Comparison& comparison, By by, const RowChoice& choice) {
  const auto& [a, b] = comparison.sides;
  Json report{{"schema", json_schema},         {"a_file", with_tilde(a->path)},
              {"b_file", with_tilde(b->path)}, {"a", totals_json(*a)},
              {"b", totals_json(*b)},          {"warnings", texts_of(comparison.caveats())}};
  report["a_name"] = comparison.title(0);
  report["b_name"] = comparison.title(1);
  for (const std::size_t side : {0U, 1U}) {
    if (comparison.view(side).step_peak() != nullptr)
      report[side == 0 ? "a_memory" : "b_memory"] = memory_json(comparison.view(side));
  }
  if (comparison.latency) report["latency"] = latency_json(comparison);
  if (comparison.outputs) report["outputs"] = outputs_json(comparison);
  report["summary"] = texts_of(findings(comparison));
  const auto rows_of = [&](By rows) {
    return nested(chosen(bundle_table(comparison, rows, bundles_by(rows, comparison)),
                         rows == by ? choice : RowChoice()));
  };
  report["rows"] = rows_of(By::node);
  if (by != By::node) report[std::format("{}s", name_of(by))] = rows_of(by);
  return json_text(report);
}

}  // namespace layerheat::compare
