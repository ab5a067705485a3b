
#include "core/base/text.h"
#include "core/insight/differences/cards.h"
#include "core/insight/differences/findings.h"
#include "core/output/json/json.h"
#include "core/output/text/formats.h"
#include "core/output/text/text.h"

namespace layerheat::compare {
namespace {

Table waterfall_table(const Comparison& comparison) {
  constexpr std::size_t rows_shown = 5;
  const auto steps =
      std::make_shared<const std::vector<WaterfallStep>>(waterfall(comparison, rows_shown));
  const auto [low, high] = noise_band(comparison);
  const std::array<std::array<std::string, 2>, 2> ending{
      {{"total", signed_text(comparison.latency->delta.value, Unit::time)},
       {comparison.has_prediction() ? "band of error" : "band of noise",
        signed_text(low, Unit::time) + " to " + signed_text(high, Unit::time)}}};
  Table table{.rows = steps->size() + (low < high ? 2 : 1)};
  table.add("", "From A's latency to B's", Unit::text, [steps, ending](std::size_t row) {
    if (row >= steps->size()) return ending[row - steps->size()][0];
    return (*steps)[row].row ? (*steps)[row].name : replace_all((*steps)[row].name, "_", " ");
  });
  table.add("", "Δ Latency", Unit::plain, [steps, ending](std::size_t row) {
    return row < steps->size() ? signed_text((*steps)[row].delta_us, Unit::time)
                               : ending[row - steps->size()][1];
  });
  return table;
}

std::string cards_text(const Comparison& comparison) {
  const std::vector<Card> all = cards(comparison);
  Table table{.rows = all.size()};
  for (const auto member : {&Card::label, &Card::figure, &Card::detail})
    table.add("", " ", Unit::text, [&, member](std::size_t row) { return all[row].*member; });
  const std::string text = to_text(table, 80);
  return text.substr(text.find('\n', text.find('-')) + 1);  // The cards need no heading.
}

}  // namespace

std::string write_comparison(const Comparison& comparison, By by, OutputFormat format,
                             const RowChoice& choice) {
  constexpr std::size_t rows_in_markdown = 25;
  if (format == OutputFormat::json) return to_json(comparison, by, choice);
  std::vector<RowGroup> bundles = bundles_by(by, comparison);
  if (format == OutputFormat::csv)
    return to_csv(chosen(bundle_table(comparison, by, std::move(bundles)), choice));

  if (choice.sort.empty())
    bundles = ranked(std::move(bundles), comparison,
                     comparison.latency ? Metric::latency : leading_metric(comparison));
  Table rows = chosen(bundle_table(comparison, by, std::move(bundles)), choice);
  // If the total is within noise, a waterfall from A to B would suggest a real difference.
  const bool has_steps = comparison.latency && comparison.latency->verdict != Verdict::within_noise;
  std::string text;
  if (format == OutputFormat::table) {
    constexpr std::size_t rows_in_terminal = 10;
    if (by == By::node && !choice.top && choice.sort.empty() && rows.rows > rows_in_terminal) {
      rows.cut += rows.rows - rows_in_terminal;
      rows.rows = rows_in_terminal;
    }
    text = cards_text(comparison) + '\n' + to_text(totals_table(comparison));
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
    const auto line = [](const Timings& timings) {
      const std::string device = escaped_for_markdown(timings.environment().device_text());
      if (timings.recording.measured()) return "Measured on " + device;
      return std::format("Times on {}, {}", device, timings.recording.source_words().text());
    };
    const std::string a = line(comparison.timings(0));
    const std::string b = line(comparison.timings(1));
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
