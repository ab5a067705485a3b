// Reads what layerheat.record() wrote: a trace in which labels mark the calls of modules.
#include "core/base/text.h"
#include "core/sources/live/parts.h"
#include "core/sources/traces/torch_json.h"
#include "core/sources/traces/traces.h"

namespace layerheat::live {

Analysis read_block(const Json& recording, const std::filesystem::path& folder) {
  Events events =
      traces::read_torch_events(std::array{folder / recording.at("trace").get<std::string>()});
  for (const auto& [label, module] : recording.at("modules").items()) {
    if (const TextId name = events.texts.find(label))
      events.module_names[name] = {printable(module.at(0).get<std::string>()),
                                   printable(module.at(1).get<std::string>())};
  }
  for (Event& event : events.host) {
    if (events.module_names.contains(event.name)) event.type = Event::Type::module;
  }
  if (recording.at("compiled"))
    events.notes.push_back(say("In a recorded block, a compiled module has no modules inside it.")
                               .with(say("Pass it to layerheat.profile to see them.")));
  if (recording.at("steps_left_out") > 0)
    events.notes.push_back(say("Only the first {} steps were recorded.",
                               grouped(recording.at("steps").get<std::int64_t>())));
  traces::Trace trace = traces::import_events(std::move(events), {},
                                              {.anything = say("Run the model inside the block.")});
  Analysis analysis{.path = printable(recording.at("name").get<std::string>()),
                    .origin = {.type = Origin::Type::trace, .format = "recorded block"},
                    .graph = std::move(trace.graph)};
  analysis.counts = count(analysis.graph);
  if (trace.recording.plain_runs.empty()) return analysis;
  trace.recording.environment.runtime = printable(recording.at("runtime").get<std::string>());
  trace.recording.environment.tf32.reset();
  traces::add_limits(trace.recording);
  analysis.timings.push_back(
      summarize(analysis.graph, analysis.counts, std::move(trace.recording)));
  return analysis;
}

}  // namespace layerheat::live
