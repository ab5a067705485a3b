#include "core/output/text/formats.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/insight/facts/facts.h"
#include "core/insight/facts/first_screen.h"
#include "core/insight/findings/diagnosis.h"
#include "core/insight/findings/findings.h"
#include "core/output/json/json.h"
#include "core/output/text/text.h"

namespace layerheat {
namespace {

/// Returns the tables that people read beside a profile's rows.
std::vector<Table> side_tables(View view, By by) {
  constexpr std::size_t hot_spots_shown = 5;
  std::vector<Table> tables;
  if (!view.timings) return tables;
  if (by != By::time) tables.push_back(table_by(By::time, view));
  if (by != By::batch && view.timings->recording.sweep.size() > 1)
    tables.push_back(table_by(By::batch, view));
  if (Table spots = hot_spot_table(view, hot_spots_shown); spots.rows > 0)
    tables.push_back(std::move(spots));
  return tables;
}

std::string name_among_several(View view) {
  return view.is_predicted() && view.gpu
             ? std::format("{} on {}", view->file_name(), view.gpu->name)
             : view->file_name();
}

}  // namespace

Result<OutputFormat> format_of(const std::filesystem::path& path) {
  const std::string extension = lower(path.extension().string());
  if (extension == ".csv") return OutputFormat::csv;
  if (extension == ".json") return OutputFormat::json;
  if (extension == ".md" || extension == ".markdown") return OutputFormat::markdown;
  if (extension == ".html" || extension == ".htm") return OutputFormat::html;
  if (extension.empty() || extension == ".txt") return OutputFormat::table;
  return error(Fault::usage, say("'{}' names no format.", printable(extension)),
               say("End the file's name in .csv, .json, .md, .html or .txt."));
}

std::string write_report(std::span<const View> views, By by, OutputFormat format,
                         const RowChoice& choice) {
  if (format == OutputFormat::json) return to_json(views, by, choice);
  const Table table = chosen(table_by(by, views, format != OutputFormat::csv), choice);
  if (format == OutputFormat::csv) return to_csv(table);

  const bool markdown = format == OutputFormat::markdown;
  std::string lead;
  std::string text = markdown ? to_markdown(table) : to_text(table);
  const bool across_gpus =
      by == By::batch && views.size() > 1 && std::ranges::all_of(views, &View::is_predicted);
  for (const View view : by == By::model || across_gpus ? views.first(0) : views) {
    const Breakdown breakdown(view);
    if (view.timings)
      lead += about(views.size() > 1 ? name_among_several(view) : "", diagnose(breakdown).sentence)
                  .printable_text() +
              '\n';
    for (const Table& side : side_tables(view, by))
      text += '\n' + (markdown ? to_markdown(side) : to_text(side));
    text += '\n';
    const Trust trust(view);
    std::vector<Fact> all = facts(view);
    all.push_back({say("Costliest"), {{{headline(breakdown)}}}});
    for (const Finding& finding : findings_of(view))
      all.push_back({finding.label(), {{{finding.words()}}}});
    all.push_back({say("Trust"), {{{about(trust.mark.text(), trust.reason)}}}});
    for (const Fact& fact : all) {
      const std::string label = fact.label.text();
      const std::string value = printable(join(fact.plain_lines(), ", "));
      if (value.empty()) continue;
      text += markdown ? std::format("- **{}:** {}\n", label, escaped_for_markdown(value))
                       : std::format("{:<14}{}\n", label, value);
    }
  }
  return markdown && !lead.empty() ? escaped_for_markdown(lead) + '\n' + text : led_by(lead, text);
}

}  // namespace layerheat
