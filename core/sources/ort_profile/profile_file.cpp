#include "core/sources/ort_profile/profile_file.h"

#include <fstream>

#include "core/sources/trace_json/json_values.h"

namespace layerheat::ort_profile {
namespace {

using traces::Json;

/// The members of an event that are used, as they are written.
struct Members {
  std::string_view category, name, process, thread, start, duration;
  std::string_view parent, op, provider, inputs, outputs;

  void take(std::string_view key, std::string_view value, bool is_argument) {
    using Field = std::pair<std::string_view, std::string_view Members::*>;
    static constexpr std::array own{
        Field{"cat", &Members::category}, Field{"name", &Members::name},
        Field{"pid", &Members::process},  Field{"tid", &Members::thread},
        Field{"ts", &Members::start},     Field{"dur", &Members::duration}};
    static constexpr std::array arguments{
        Field{"parent_name", &Members::parent}, Field{"op_name", &Members::op},
        Field{"provider", &Members::provider}, Field{"input_type_shape", &Members::inputs},
        Field{"output_type_shape", &Members::outputs}};
    for (const auto& [known, field] : is_argument ? std::span<const Field>(arguments) : own) {
      if (key == known) this->*field = value;
    }
  }
};

std::string_view unquoted(std::string_view json) {
  return json.size() >= 2 && json.starts_with('"') ? json.substr(1, json.size() - 2) : json;
}

class ProfileReader {
 public:
  Events read(traces::TextSource& source) && {
    events_.cut = !traces::read_items(
        source, [&](std::string_view /*key*/, std::string_view item) { add(item); });
    return std::move(events_);
  }

 private:
  /// A node's event is called NODE_kernel_time.
  TextId add_name(std::string_view json) {
    const std::string unescaped =
        json.contains('\\') ? traces::text_of(traces::parse_json(json)) : "";
    std::string_view name = unescaped.empty() ? unquoted(json) : unescaped;
    if (name.ends_with(node_suffix)) name.remove_suffix(node_suffix.size());
    return events_.texts.add(name);
  }

  /// The runtime writes the arguments in any order. In one fixed order, equal calls have equal
  /// text.
  TextId add_details(const Members& event) {
    details_ = "[";
    for (const std::string_view each : {event.op, event.provider, event.inputs, event.outputs})
      details_.append(each.empty() ? "null" : each).append(1, ',');
    details_.back() = ']';
    return events_.texts.add(details_);
  }

  void add(std::string_view item) {
    Members found;
    if (!traces::read_members(item, std::bind_front(&Members::take, &found))) {
      ++events_.lost;
      return;
    }
    const std::string_view category = unquoted(found.category);
    Event event;
    if (category == "Node" && unquoted(found.name).ends_with(node_suffix)) {
      event.details = add_details(found);
    } else if (category == "Session" && unquoted(found.name) == "model_run") {
      event.type = Event::Type::step;
    } else if (category == "Kernel") {
      event = {.details = add_name(found.parent), .type = work_type(found.name)};
    } else {
      return;
    }
    const auto period = traces::period_of(unquoted(found.start), unquoted(found.duration));
    if (!period) {
      ++events_.lost;
      return;
    }
    std::tie(event.start_ns, event.end_ns) = *period;
    event.name = add_name(found.name);
    const std::string_view process = unquoted(found.process);
    event.track = event.on_device() ? events_.track("", process, unquoted(found.thread))
                                    : events_.track(process, "", unquoted(found.thread));
    if (events_.processes.empty() && !event.on_device()) events_.processes = {printable(process)};
    events_.add(event);
  }

  static constexpr std::string_view node_suffix = "_kernel_time";
  Events events_;
  std::string details_;
};

class PlainFile : public traces::TextSource {
 public:
  explicit PlainFile(const std::filesystem::path& path) : file_(path) {}

  bool append_to(std::string& text, std::size_t most) override {
    const std::size_t before = text.size();
    text.resize(before + most);
    file_.read(&text[before], static_cast<std::streamsize>(most));
    text.resize(before + static_cast<std::size_t>(file_.gcount()));
    return text.size() > before;
  }

 private:
  std::ifstream file_;
};

/// The list is as in [{"float": [1, 3]}].
std::vector<TensorType> types_of(const Json& list) {
  std::vector<TensorType> types;
  for (const Json& each : list) {
    if (each.is_object() && !each.empty())
      types.push_back({parse_dtype(each.begin().key()).value_or(DType::unknown),
                       traces::shape_of(each.front())});
  }
  return types;
}

/// The parts of an operator that the runtime expanded have no names, and the profile calls them
/// OP_INDEX. The saved model lists them in the order in which they run.
void name_the_nameless(const Events& profile, std::vector<NodeOutline>& executed) {
  std::set<std::string> known;
  std::map<std::string, std::vector<NodeOutline*>> nameless;
  for (NodeOutline& node : executed) {
    known.insert(node.name);
    if (node.name.empty()) nameless[node.op].push_back(&node);
  }
  std::map<std::string, std::vector<std::string>> made_up;
  for (const Event& event : profile.host) {
    const std::string name(profile.texts[event.name]);
    if (event.type == Event::Type::operator_call && known.insert(name).second)
      made_up[name.substr(0, name.rfind('_'))].push_back(name);
  }
  for (const auto& [op, nodes] : nameless) {
    for (std::size_t index = 0; index < nodes.size() && nodes.size() == made_up[op].size(); ++index)
      nodes[index]->name = made_up[op][index];
  }
}

}  // namespace

Events read_events(traces::TextSource& source) { return ProfileReader().read(source); }

Events read_own_events(const std::filesystem::path& file) {
  PlainFile source(file);
  Events events = read_events(source);
  if (events.cut || events.lost > 0)
    fail(Fault::cannot_run, say("ONNX Runtime's profile could not be read."),
         say("Check that the temporary folder (TMPDIR) has room."));
  return events;
}

CallDetails details_of(const Events& profile, const Event& call) {
  using traces::element;
  const Json list = traces::parse_json(profile.texts[call.details]);
  return {traces::text_of(element(list, 0)), traces::text_of(element(list, 1)),
          types_of(element(list, 2)), types_of(element(list, 3))};
}

void add_runs(const Events& profile, std::int64_t origin_ns, int warmup, Records& records) {
  std::vector<NodeOutline>& executed = records.executed;
  name_the_nameless(profile, executed);
  IdVector<TextId, std::int32_t> units(profile.texts.size(), no_unit);
  for (std::size_t unit = executed.size(); unit-- > 0;) {
    if (const TextId name = profile.texts.find(executed[unit].name))
      units[name] = static_cast<std::int32_t>(unit);
  }
  IdVector<TextId, std::string> operators(profile.texts.size());
  for (const Event& event : profile.host) {
    const bool is_run = event.type == Event::Type::step;
    const Period period(origin_ns + event.start_ns, origin_ns + event.end_ns);
    const std::int64_t thread = parse_integer(profile.track_of(event).thread).value_or(0);
    if (warmup > 0) {
      warmup -= is_run ? 1 : 0;
    } else if (is_run) {
      records.add_run(thread, period);
    } else if (event.name) {
      std::int32_t& unit = units[event.name];
      if (unit == no_unit) {
        unit = static_cast<std::int32_t>(executed.size());
        executed.push_back({.name = std::string(profile.texts[event.name])});
      }
      if (operators[event.name].empty()) {
        const CallDetails details = details_of(profile, event);
        operators[event.name] = details.op;
        if (details.provider.starts_with("CPU")) records.host_units.insert(unit);
      }
      records.add_call(unit, operators[event.name], thread, period);
    }
  }
}

}  // namespace layerheat::ort_profile
