#include "core/sources/live/live.h"

#include "core/base/text.h"
#include "core/sources/live/parts.h"

namespace layerheat::live {

bool is_recording(std::string_view bytes) { return bytes.starts_with(R"({"layerheat_live":)"); }

Result<Analysis> read(std::string_view text, const std::filesystem::path& folder) {
  return guarded(Fault::bad_file, [&] {
    try {
      const Json recording = Json::parse(text);
      if (recording.contains("trace")) return read_block(recording, folder);
      CountedGraph counted = graph_of(recording);
      counted.graph.memory = counted_memory(recording, counted);
      std::optional<Recording> times;
      if (recording.contains("profile")) times = times_of(recording, folder, counted);
      const auto values =
          recording.contains("values")
              ? std::make_shared<RecordedValues>(values_of(recording, folder, counted))
              : nullptr;
      Analysis analysis{.path = printable(recording.at("name").get<std::string>()),
                        .origin = {.type = Origin::Type::live_module,
                                   .format = std::string(format_name),
                                   .held_by_python = true},
                        .graph = std::move(counted.graph),
                        .recorded_values = values};
      if (recording.value("from_folder", false))
        analysis.graph.warnings.push_back(
            say("transformers built this folder's model on the meta device. It is counted in eager "
                "mode, and not as a server runs it. No code in the folder was run."));
      analysis.counts = count(analysis.graph);
      if (times)
        analysis.timings.push_back(summarize(analysis.graph, analysis.counts, std::move(*times)));
      return analysis;
    } catch (const Json::exception& problem) {
      fail(Fault::bad_file,
           say("The recording of the module is damaged ({}).", printable(problem.what())),
           say("Reinstall LayerHeat."));
    }
  });
}

}  // namespace layerheat::live
