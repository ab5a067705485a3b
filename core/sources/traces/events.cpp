#include "core/sources/traces/events.h"

#include <simdjson.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ranges>

#include "core/base/text.h"
#include "core/sources/traces/json_items.h"
#include "core/sources/traces/traces.h"
#include "core/timing/gpus/catalogue.h"

namespace layerheat::traces {
namespace {

namespace lazy = simdjson::ondemand;
using Type = Event::Type;

static_assert(item_padding >= simdjson::SIMDJSON_PADDING);
constexpr std::size_t most_events = 50'000'000;

/// A number or a string as it is written, without quotes.
std::string_view token_of(lazy::value value) {
  std::string_view token = trim(value.raw_json_token());
  if (token.size() >= 2 && token.starts_with('"')) token = token.substr(1, token.size() - 2);
  return token;
}

/// A double has too few digits for the nanoseconds since 1970.
std::optional<std::int64_t> nanoseconds_of(std::string_view microseconds) {
  constexpr std::int64_t most_us = 4'000'000'000'000'000;
  std::int64_t whole = 0;
  const auto [end, problem] = std::from_chars(microseconds.begin(), microseconds.end(), whole);
  const std::string_view rest(end, microseconds.end());
  if (problem != std::errc() || whole < 0 || whole > most_us) return std::nullopt;
  if (rest.empty()) return whole * 1000;
  if (rest.contains('e') || rest.contains('E')) {
    const double value = parse_real(microseconds).value_or(-1);
    if (value < 0 || value > most_us) return std::nullopt;
    return std::llround(value * 1000);
  }
  std::int64_t thousandths = 0;
  for (std::size_t place = 1; place <= 3; ++place)
    thousandths =
        (thousandths * 10) + (place < rest.size() ? std::clamp(rest[place] - '0', 0, 9) : 0);
  return (whole * 1000) + thousandths;
}

/// The arguments that make up an event's details.
constexpr std::array<std::string_view, 9> kept_keys{
    "Input Dims", "Input dims", "Input type",       "Input Strides",    "Concrete Inputs",
    "op_name",    "provider",   "input_type_shape", "output_type_shape"};

/// The fields of one event, as views of its text.
struct Fields {
  std::string_view phase;
  std::string_view category;
  std::string_view name;
  std::string_view process;
  std::string_view thread;
  std::string_view start;
  std::string_view duration;
  std::string_view link;
  std::string_view forward_thread;
  std::string_view parent;
  std::string_view allocated;
  std::string_view device_type;
  std::string_view device;
  std::string_view flow;
  std::array<std::string_view, kept_keys.size()> kept;  ///< The JSON of each of `kept_keys`.
};

class EventReader {
 public:
  void read(TextStream& stream) {
    const auto host_before = std::ssize(events_.host);
    const auto device_before = std::ssize(events_.device);
    events_.cut |= !read_items(stream, [&](std::string_view key, std::string_view item) {
      if (key == "deviceProperties") add_gpu(item);
      if (key == "traceEvents" || key.empty()) add_event(item);
    });
    const auto host = events_.host | std::views::drop(host_before);
    const auto device = events_.device | std::views::drop(device_before);
    if (!host.empty() && !device.empty())
      events_.collected.emplace_back(std::ranges::min(host, {}, &Event::start_ns).start_ns,
                                     std::ranges::max(device, {}, &Event::start_ns).start_ns);
  }

  Events finish() && {
    if (events_.cut) events_.notes.push_back(cut_off_note());
    events_.damaged = damaged_ > 0;
    if (events_.damaged)
      events_.notes.push_back(
          say("Damaged events were left out, so times and counts may be too low: {}.",
              grouped(damaged_)));
    // Of two that start together, a launch is the inner one, even if it was rounded to be longer.
    std::ranges::stable_sort(events_.host, {}, [](const Event& each) {
      return std::tuple(each.start_ns, each.type == Type::launch, -each.end_ns, each.type);
    });
    std::ranges::stable_sort(events_.device, {}, &Event::start_ns);
    learn_forward_tracks();
    return std::move(events_);
  }

 private:
  lazy::document parse(std::string_view item) {
    return parser_.iterate(item.data(), item.size(), item.size() + item_padding).value();
  }

  void add_gpu(std::string_view item) {
    try {
      lazy::document gpu = parse(item);
      const std::string number(token_of(gpu["id"]));
      const std::string name = printable(std::string_view(gpu["name"]));
      std::int64_t multiprocessors = 0;
      if (gpu["numSms"].get(multiprocessors) != simdjson::SUCCESS) multiprocessors = 0;
      events_.gpu_names[number] = distinct_gpu_name(name, multiprocessors);
    } catch (const simdjson::simdjson_error&) {
      ++damaged_;
    }
  }

  void add_event(std::string_view item) {
    Fields fields;
    try {
      lazy::document document = parse(item);
      if (!read_fields(document.get_object(), item, fields)) return;
    } catch (const simdjson::simdjson_error&) {
      // What is damaged is mostly the name of a Python file, or an argument after those that count.
      if (item.contains("\"python_function\"") && !item.contains("nn.Module: ")) return;
      if (fields.link.empty() || fields.duration.empty()) {
        ++damaged_;
        return;
      }
    }
    if (fields.name == "[memory]") add_memory(fields);
    if (fields.phase == "X") add_interval(fields);
    if (fields.category == "fwdbwd") add_flow(fields);
  }

  /// False as soon as the event turns out to be of no use.
  static bool read_fields(lazy::object object, std::string_view item, Fields& fields) {
    for (lazy::field field : object) {
      const std::string_view key = field.escaped_key();
      lazy::value value = field.value();
      if (key == "ph") {
        fields.phase = token_of(value);
        if (fields.phase != "X" && fields.phase != "i" && !item.contains("\"fwdbwd\""))
          return false;
      } else if (key == "id") {
        fields.flow = token_of(value);
      } else if (key == "cat") {
        fields.category = token_of(value);
      } else if (key == "name") {
        fields.name = token_of(value);
        if (fields.category == "python_function" && !fields.name.starts_with("nn.Module: "))
          return false;
        if (std::string_view plain;
            fields.name.contains('\\') && value.get_string(true).get(plain) == simdjson::SUCCESS)
          fields.name = plain;
      } else if (key == "pid") {
        fields.process = token_of(value);
      } else if (key == "tid") {
        fields.thread = token_of(value);
      } else if (key == "ts") {
        fields.start = token_of(value);
      } else if (key == "dur") {
        fields.duration = token_of(value);
      } else if (key == "args" && value.type() == lazy::json_type::object) {
        read_arguments(value.get_object(), fields);
      }
    }
    return true;
  }

  static void read_arguments(lazy::object arguments, Fields& fields) {
    for (lazy::field field : arguments) {
      const std::string_view key = field.escaped_key();
      lazy::value value = field.value();
      if (key == "correlation" || key == "Sequence number") {
        fields.link = token_of(value);
      } else if (key == "Fwd thread id") {
        fields.forward_thread = token_of(value);
      } else if (key == "parent_name") {
        fields.parent = value.get_string(true);
      } else if (key == "Total Allocated") {
        fields.allocated = token_of(value);
      } else if (key == "Device Type") {
        fields.device_type = token_of(value);
      } else if (key == "Device Id") {
        fields.device = token_of(value);
      } else if (const auto* kept = std::ranges::find(kept_keys, key); kept != kept_keys.end()) {
        fields.kept.at(static_cast<std::size_t>(kept - kept_keys.begin())) =
            trim(value.raw_json().value());
      }
    }
  }

  /// In one order, so that equal arguments give equal text. ONNX Runtime's order varies.
  std::string_view details_of(const Fields& fields) {
    details_.clear();
    for (const auto [key, json] : std::views::zip(kept_keys, fields.kept)) {
      if (!json.empty())
        details_.append(details_.empty() ? "{\"" : ",\"").append(key).append("\":").append(json);
    }
    return details_.empty() ? details_ : details_ += '}';
  }

  /// A flow leads from a forward operator to autograd's call for it.
  void add_flow(const Fields& fields) {
    const auto number = parse_integer(fields.flow);
    const auto when = nanoseconds_of(fields.start);
    if (!number || !when || flows_.size() >= most_events) return;
    Flow& flow = flows_[{process_keys_.find(fields.process).value, *number}];
    (fields.phase == "s" ? flow.from : flow.to) = track_of(fields, false);
    if (fields.phase != "s") flow.end_ns = *when;
  }

  void learn_forward_tracks() {
    for (const Flow& flow : flows_ | std::views::values) {
      if (flow.from < 0) continue;
      for (const Event& each :
           std::ranges::equal_range(events_.host, flow.end_ns, {}, &Event::start_ns)) {
        if (each.track == flow.to && each.is_backward())
          events_.forward_tracks[{each.track, each.link, each.forward_thread}] = flow.from;
      }
    }
  }

  void add_memory(const Fields& fields) {
    const auto when = nanoseconds_of(fields.start);
    const auto bytes = parse_integer(fields.allocated);
    if (when && bytes >= 0 && fields.device_type != "0")
      events_.allocated.push_back(
          {*when, *bytes, parse_integer(fields.device).value_or(0), process_of(fields)});
  }

  static std::optional<Type> type_of(const Fields& fields) {
    const auto is = [&](auto... categories) { return ((fields.category == categories) || ...); };
    const std::string_view name = fields.name;
    // A build without Kineto gives no categories.
    if (is("cpu_op", "Operator", "operator", "user_annotation") ||
        (is("") && fields.process == "CPU functions")) {
      if (name.starts_with("ProfilerStep#")) return Type::step;
      return is("user_annotation") ? Type::annotation : Type::operator_call;
    }
    if (is("Runtime", "runtime") || fields.category.ends_with("_runtime") ||
        fields.category.ends_with("_driver"))
      return Type::launch;
    if (is("kernel", "Kernel", "gpu_memset", "Memset", "gpu_memcpy", "Memcpy")) {
      constexpr std::array directions{"HtoD", "DtoH", "HostToDevice", "DeviceToHost",
                                      "H2D",  "D2H",  "M2D",          "D2M"};
      const bool crosses =
          name.contains("emcpy") &&
          std::ranges::any_of(directions, [&](const char* each) { return name.contains(each); });
      return crosses ? Type::transfer : Type::kernel;
    }
    if (is("python_function") && name.starts_with("nn.Module: ")) return Type::module;
    if (is("Node") && name.ends_with("_kernel_time")) return Type::operator_call;
    if (is("Session") && name == "model_run") return Type::step;
    return std::nullopt;
  }

  std::int32_t track_of(const Fields& fields, bool on_device) {
    track_key_.assign(fields.process).append(1, on_device ? '\n' : '\t').append(fields.thread);
    const TextId id = track_keys_.add(track_key_);
    if (id.index() == events_.tracks.size())
      events_.tracks.push_back({printable(fields.process), printable(fields.thread)});
    return id.value;
  }

  /// It also becomes the process of the kernels that follow in the file.
  std::uint16_t process_of(const Fields& fields) {
    constexpr std::size_t most_processes = 4096;
    std::vector<std::string>& known = events_.processes;
    if (!known.empty() && process_keys_[TextId(process_)] == fields.process) return process_;
    const TextId id = process_keys_.add(fields.process);
    if (!id) return process_;
    if (id.index() >= most_processes)
      fail(Fault::bad_file,
           say("The trace has more than the limit of {} processes.", grouped(most_processes)),
           say("Open the file that one rank wrote."));
    events_.processes_in_turn &= id.index() == known.size();
    if (id.index() == known.size()) known.push_back(printable(fields.process));
    return process_ = static_cast<std::uint16_t>(id.value);
  }

  void add_interval(const Fields& fields) {
    constexpr std::int64_t longest_ns = 1'000'000'000'000'000;
    const std::optional<Type> type = type_of(fields);
    events_.used_gpu |= !type && fields.process == "CUDA functions";
    if (!type) return;
    if (fields.category == "xpu_runtime") events_.device_type = "xpu";
    const auto start = nanoseconds_of(fields.start);
    const auto duration = nanoseconds_of(fields.duration);
    if (!start || !duration || *duration > longest_ns) {
      ++damaged_;
      return;
    }
    if (events_.host.size() + events_.device.size() >= most_events)
      fail(Fault::bad_file,
           say("The trace has more than the limit of {} events.", grouped(most_events)),
           say("Record fewer steps."));
    const bool on_device = *type >= Type::kernel;
    const std::string_view details = *type == Type::operator_call ? details_of(fields) : "";
    const std::string_view link =
        *type == Type::step ? fields.name.substr(fields.name.find('#') + 1) : fields.link;
    const std::int64_t thread = parse_integer(fields.forward_thread).value_or(0);
    (on_device ? events_.device : events_.host)
        .push_back({*start, *start + *duration, parse_integer(link).value_or(-1),
                    events_.texts.add(fields.name),
                    events_.texts.add(details.empty() ? fields.parent : details),
                    track_of(fields, on_device), *type,
                    static_cast<std::uint8_t>(thread > 0 ? ((thread - 1) % 255) + 1 : 0),
                    on_device ? process_ : process_of(fields)});
  }

  struct Flow {
    std::int32_t from = -1;
    std::int32_t to = -1;
    std::int64_t end_ns = 0;
  };

  std::map<std::pair<std::int32_t, std::int64_t>, Flow> flows_;  ///< By process and id.
  lazy::parser parser_;
  Events events_;
  Texts track_keys_;
  Texts process_keys_;
  std::uint16_t process_ = 0;
  std::string track_key_;
  std::string details_;
  std::int64_t damaged_ = 0;
};

}  // namespace

Events read_events(TextStream& stream) {
  EventReader reader;
  reader.read(stream);
  return std::move(reader).finish();
}

Events read_events(std::span<const std::filesystem::path> files) {
  EventReader reader;
  for (const std::filesystem::path& file : files) {
    TextStream stream(file);
    reader.read(stream);
  }
  return std::move(reader).finish();
}

}  // namespace layerheat::traces
