#include "core/runtimes/ort/events.h"

#include <fstream>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "core/base/result.h"

namespace layerheat::ort_runtime {
namespace {

using Json = nlohmann::json;
constexpr std::string_view kernel_suffix = "_kernel_time";

std::vector<TensorType> output_types(const Json& arguments) {
  std::vector<TensorType> types;
  for (const Json& output : arguments.value("output_type_shape", Json::array())) {
    if (output.is_object() && !output.empty())
      types.push_back({parse_dtype(output.begin().key()).value_or(DType::unknown),
                       output.front().get<Shape>()});
  }
  return types;
}

/// The parts of an operator that the runtime expanded have no names, and the profile calls them
/// OP_INDEX. The saved model lists them in the order in which they run.
void name_the_nameless(const std::vector<Event>& events, std::vector<NodeOutline>& executed) {
  std::set<std::string> known;
  std::map<std::string, std::vector<NodeOutline*>> nameless;
  for (NodeOutline& node : executed) {
    known.insert(node.name);
    if (node.name.empty()) nameless[node.op].push_back(&node);
  }
  std::map<std::string, std::vector<std::string>> made_up;
  for (const Event& event : events) {
    if (known.insert(event.node).second)
      made_up[event.node.substr(0, event.node.rfind('_'))].push_back(event.node);
  }
  for (const auto& [op, nodes] : nameless) {
    for (std::size_t index = 0; index < nodes.size() && nodes.size() == made_up[op].size(); ++index)
      nodes[index]->name = made_up[op][index];
  }
}

}  // namespace

std::vector<Event> read_events(const std::filesystem::path& file, bool with_outputs) {
  std::vector<Event> events;
  const auto take = [&](int depth, Json::parse_event_t what, Json& parsed) {
    if (what == Json::parse_event_t::key) {
      return parsed != "thread_scheduling_stats" && parsed != "input_type_shape" &&
             (with_outputs || parsed != "output_type_shape");
    }
    if (depth != 1 || what != Json::parse_event_t::object_end) return true;
    const std::string name = parsed.value("name", "");
    Event event{.thread = parsed.value("tid", std::int64_t{0}),
                .start_us = parsed.value("ts", std::int64_t{0}),
                .duration_us = parsed.value("dur", std::int64_t{0})};
    if (name.ends_with(kernel_suffix)) {
      event.node = name.substr(0, name.size() - kernel_suffix.size());
      event.on_cpu = parsed["args"].value("provider", "").starts_with("CPU");
      event.outputs = output_types(parsed["args"]);
    }
    if (!event.node.empty() || name == "model_run") events.push_back(std::move(event));
    return false;
  };
  std::ifstream stream(file);
  if (Json::parse(stream, take, false).is_discarded()) {
    fail(Fault::cannot_run, say("ONNX Runtime's profile could not be read."),
         say("Check that the temporary folder (TMPDIR) has room."));
  }
  return events;
}

void add_events(Timeline& timeline, const std::vector<Event>& events, std::int64_t origin_ns,
                int warmup, std::vector<NodeOutline>& executed) {
  name_the_nameless(events, executed);
  std::unordered_map<std::string, std::int32_t> units;
  for (const NodeOutline& node : executed)
    units.emplace(node.name, static_cast<std::int32_t>(&node - executed.data()));
  for (const Event& event : events) {
    Span span{no_unit, event.thread, origin_ns + (event.start_us * 1000),
              origin_ns + ((event.start_us + event.duration_us) * 1000)};
    if (warmup > 0) {
      warmup -= event.node.empty() ? 1 : 0;
    } else if (event.node.empty()) {
      timeline.runs.push_back(span);
    } else {
      const auto [unit, is_new] =
          units.try_emplace(event.node, static_cast<std::int32_t>(executed.size()));
      if (is_new) executed.push_back({.name = event.node});
      span.unit = unit->second;
      timeline.calls.push_back(span);
      if (event.on_cpu) timeline.host_units.insert(span.unit);
    }
  }
}

}  // namespace layerheat::ort_runtime
