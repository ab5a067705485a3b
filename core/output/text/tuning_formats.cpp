#include "core/base/text.h"
#include "core/output/json/json.h"
#include "core/output/table/tuning_table.h"
#include "core/output/text/formats.h"
#include "core/output/text/text.h"

namespace layerheat::compare {
namespace {

std::string tuning_json(const Tuning& tuning, const Table& table) {
  Json report{{"schema", json_schema},
              {"file", tuning.model},
              {"summary", tuning.summary().text()},
              {"baseline", nullptr}};
  if (const Timings* base = tuning.baseline())
    report["baseline"] = {{"latency_us", base->latency.median},
                          {"peak_memory_bytes", json_of(Cell(base->recording.peak_memory_bytes))},
                          {"source", base->recording.source_name()},
                          {"device", base->environment().device},
                          {"device_name", base->environment().device_name}};
  report["variants"] = json_of(table);
  const Variant* best = tuning.best();
  Json chosen = best != nullptr
                    ? report["variants"][static_cast<std::size_t>(best - tuning.variants.data())]
                    : Json();
  report["best"] = std::move(chosen);
  return json_text(report);
}

}  // namespace

std::string write_tuning(const Tuning& tuning, OutputFormat format) {
  const Table table = tuning_table(tuning);
  if (format == OutputFormat::json) return tuning_json(tuning, table);
  if (format == OutputFormat::csv) return to_csv(table);
  const bool markdown = format == OutputFormat::markdown;
  const auto line = [&](const Message& words) {
    const std::string text = words.printable_text();
    return markdown ? escaped_for_markdown(text) + "\n\n" : text + '\n';
  };
  std::string text = line(tuning.summary());
  if (const Timings* base = tuning.baseline())
    text += line(say("As it is, {} takes {} on {}.", tuning.model, time_text(base->latency.median),
                     base->environment().device_words()));
  text += markdown ? to_markdown(table) + '\n' : '\n' + to_text(table);
  for (const Variant& each : tuning.variants) {
    if (!each.comparison) text += line(about(each.name, each.problem));
  }
  if (const Variant* best = tuning.best()) {
    text += '\n' + line(say("To apply {}:", best->name)) + (markdown ? "" : "\n");
    for (const std::string& code : split(best->code, '\n')) text += "    " + printable(code) + '\n';
  }
  return text;
}

}  // namespace layerheat::compare
