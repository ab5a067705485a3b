#include <cmath>

#include "core/base/enum_names.h"
#include "core/base/shareable_path.h"
#include "core/base/text.h"
#include "core/output/text/comparison_tables.h"
#include "core/output/text/json.h"

namespace layerheat::compare {
namespace {

/// JSON has no infinity; `within` still tells.
Json number(double value) { return std::isfinite(value) ? Json(value) : Json(); }

/// Its columns delta_X become delta.X.
Json nested(const Table& table) {
  Json rows = json_of(table);
  for (Json& row : rows) {
    for (const std::string key : {"params", "macs", "flops", "activations", "latency_us"}) {
      Json value = std::move(row["delta_" + key]);
      row.erase("delta_" + key);
      row["delta"][key] = std::move(value);
    }
  }
  return rows;
}

Json latency_json(const Comparison& comparison) {
  const LatencyDifference& latency = *comparison.latency;
  const auto [value, margin] = latency.delta;
  Json overheads = Json::array();
  for (const Overhead& each : latency.overheads)
    overheads.push_back({{"kind", each.kind}, {"latency_us", each.latency_us}});
  return {{"delta_us", value},
          {"interval_us", margin ? Json{value - *margin, value + *margin} : Json()},
          {"verdict", name_of(latency.verdict)},
          {"same_device", latency.same_device},
          {"overheads", overheads},
          {"a", profile_json(*comparison.sides[0])},
          {"b", profile_json(*comparison.sides[1])}};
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
          {"tensors", list},
          {"first_diverging",
           row ? Json{{"row", *row}, {"name", comparison.name_of(*row).text()}} : Json()}};
}

Table waterfall_table(const Comparison& comparison) {
  constexpr std::size_t rows_shown = 5;
  const auto steps =
      std::make_shared<const std::vector<WaterfallStep>>(waterfall(comparison, rows_shown));
  Table table{.rows = steps->size()};
  table.add("", "From A's latency to B's", Unit::text, [steps](std::size_t row) {
    return (*steps)[row].row ? (*steps)[row].name : replace_all((*steps)[row].name, "_", " ");
  });
  table.add("", "Δ Latency", Unit::plain,
            [steps](std::size_t row) { return signed_text((*steps)[row].delta_us, Unit::time); });
  return table;
}

}  // namespace

std::string to_json(const Comparison& comparison, By by, const RowChoice& choice) {
  const auto& [a, b] = comparison.sides;
  Json report{{"schema", json_schema},         {"a_file", with_tilde(a->path)},
              {"b_file", with_tilde(b->path)}, {"a", totals_json(*a)},
              {"b", totals_json(*b)},          {"warnings", texts_of(comparison.caveats())}};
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

std::string write_comparison(const Comparison& comparison, By by, OutputFormat format,
                             const RowChoice& choice) {
  constexpr std::size_t rows_in_markdown = 25;
  if (format == OutputFormat::json) return to_json(comparison, by, choice);
  std::vector<RowGroup> bundles = bundles_by(by, comparison);
  if (format == OutputFormat::csv)
    return to_csv(chosen(bundle_table(comparison, by, std::move(bundles)), choice));

  if (choice.sort.empty())
    bundles = ranked(std::move(bundles), comparison,
                     comparison.latency ? Metric::latency : Metric::flops);
  Table rows = chosen(bundle_table(comparison, by, std::move(bundles)), choice);
  // Where the whole is within noise, steps from A to B would seem to say otherwise.
  const bool has_steps = comparison.latency && comparison.latency->verdict != Verdict::within_noise;
  std::string text;
  if (format == OutputFormat::table) {
    text = to_text(totals_table(comparison));
    if (has_steps) text += '\n' + to_text(waterfall_table(comparison));
    if (rows.rows > 0) text += '\n' + to_text(rows);
    return led_by(join(texts_of(findings(comparison)), "\n") + '\n', text);
  }

  // A pull request's reader wants the verdict first, and not a thousand rows.
  for (const std::string& line : texts_of(findings(comparison)))
    text += std::format("- {}\n", escaped_for_markdown(line));
  for (const std::string& line : texts_of(comparison.caveats()))
    text += std::format("- **Note:** {}\n", escaped_for_markdown(line));
  if (comparison.latency) {
    const auto line = [](const Analysis& side) {
      const Timings& timings = *side.profile();
      const std::string device = escaped_for_markdown(timings.environment().device_text());
      if (timings.recording.source == Source::measured) return "Measured on " + device;
      return std::format("Times on {}, {}", device, name_of(timings.recording.source));
    };
    const std::string a = line(*comparison.sides[0]);
    const std::string b = line(*comparison.sides[1]);
    text += a == b ? std::format("- {}.\n", a) : std::format("- A: {}.\n- B: {}.\n", a, b);
  }
  text += '\n' + to_markdown(totals_table(comparison));
  if (has_steps) text += '\n' + to_markdown(waterfall_table(comparison));
  const std::size_t all = rows.rows + rows.cut;
  if (!choice.top) rows.rows = std::min(rows.rows, rows_in_markdown);
  if (rows.rows > 0)
    text += std::format(
        "\n<details><summary>The largest differences ({} of {})</summary>\n\n{}\n</details>\n",
        rows.rows, all, to_markdown(rows));
  return text;
}

}  // namespace layerheat::compare
