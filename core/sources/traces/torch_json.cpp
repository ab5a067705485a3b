#include "core/sources/traces/torch_json.h"

#include <simdjson.h>

#include <algorithm>
#include <ranges>

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/timing/gpus/catalogue.h"

namespace layerheat::traces {
namespace {

/// The profiler names a module's call as in "nn.Module: Linear_0".
constexpr std::string_view module_prefix = "nn.Module: ";

namespace lazy = simdjson::ondemand;
using Type = Event::Type;

static_assert(item_padding >= simdjson::SIMDJSON_PADDING);
constexpr std::size_t most_extras = 50'000'000;  // Flows, Python calls or labels on streams.

/// Returns a number or a string as it is written, without quotes.
std::string_view token_of(lazy::value value) {
  std::string_view token = trim(value.raw_json_token());
  if (token.size() >= 2 && token.starts_with('"')) token = token.substr(1, token.size() - 2);
  return token;
}

/// The arguments that make up an event's details.
constexpr std::array<std::string_view, 5> kept_keys{"Input Dims", "Input dims", "Input type",
                                                    "Input Strides", "Concrete Inputs"};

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
  std::string_view allocated;
  std::string_view bytes;
  std::string_view address;
  std::string_view device_type;
  std::string_view device;
  std::string_view flow;
  std::string_view kernel;
  std::array<std::string_view, kept_keys.size()> kept;  ///< The JSON of each of `kept_keys`.

  [[nodiscard]] bool is_python_call() const {
    return category == "python_function" && !name.starts_with(module_prefix);
  }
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
    events_.sort();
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
      ++events_.lost;
    }
  }

  void add_event(std::string_view item) {
    Fields fields;
    try {
      lazy::document document = parse(item);
      if (!read_fields(document.get_object(), item, fields)) return;
    } catch (const simdjson::simdjson_error&) {
      // What is damaged is mostly the name of a Python file, or an argument after those that count.
      if (item.contains("\"python_function\"") && !item.contains(module_prefix)) return;
      if (fields.link.empty() || fields.duration.empty()) {
        ++events_.lost;
        return;
      }
    }
    if (fields.name == "[memory]") add_memory(fields);
    if (fields.phase == "X")
      fields.is_python_call() ? add_python_call(fields) : add_interval(fields);
    if (fields.category == "fwdbwd") add_flow(fields);
  }

  /// Returns false as soon as the event turns out to be of no use.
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
      } else if (key == "args" && !fields.name.empty() && fields.is_python_call()) {
        // A Python call's arguments are of no use, and they come last unless the keys were sorted.
        if (!fields.start.empty() && !fields.duration.empty() && !fields.thread.empty()) break;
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
      } else if (key == "kernel") {
        fields.kernel = token_of(value);
      } else if (key == "Fwd thread id") {
        fields.forward_thread = token_of(value);
      } else if (key == "Total Allocated") {
        fields.allocated = token_of(value);
      } else if (key == "Bytes") {
        fields.bytes = token_of(value);
      } else if (key == "Addr") {
        fields.address = token_of(value);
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

  /// Joins the kept arguments in a fixed order, so that equal arguments give equal text.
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
    if (!number || !when || flows_.size() >= most_extras) return;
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
    constexpr std::int64_t most_bytes = std::int64_t{1} << 44;
    const std::int64_t change = parse_integer(fields.bytes).value_or(0);
    if (when && bytes >= 0 && bytes < most_bytes && change > -most_bytes && change < most_bytes)
      events_.allocated.push_back(
          {*when, *bytes, change, parse_integer(fields.address).value_or(0),
           fields.device_type == "0" ? -1 : parse_integer(fields.device).value_or(0),
           process_of(fields)});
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
    if (is("kernel", "Kernel", "gpu_memset", "Memset", "gpu_memcpy", "Memcpy"))
      return work_type(name);
    if (is("python_function")) return Type::module;
    return std::nullopt;
  }

  std::int32_t track_of(const Fields& fields, bool on_device) {
    return on_device ? events_.track("", fields.process, fields.thread)
                     : events_.track(fields.process, "", fields.thread);
  }

  /// Returns the process of a host event, and remembers it for the kernels that follow in the file.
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
    events_.knows_owners &= id.index() == known.size();
    if (id.index() == known.size()) known.push_back(printable(fields.process));
    return process_ = static_cast<std::uint16_t>(id.value);
  }

  /// Python's calls and the labels on streams bear on no time, so a damaged one is left out
  /// quietly.
  void add_python_call(const Fields& fields) {
    const auto period = period_of(fields.start, fields.duration);
    if (!period || events_.python_calls.size() >= most_extras) return;
    // A built-in method is named with the address of its object, which would make each name new.
    std::string_view name = fields.name;
    if (name.starts_with("<built-in ")) {
      name.remove_prefix(1);
      name = name.substr(0, std::min(name.rfind(" at 0x"), name.rfind('>')));
    }
    events_.python_calls.push_back(
        {period->first, period->second, events_.texts.add(name), track_of(fields, false)});
  }

  void add_device_label(const Fields& fields) {
    const auto period = period_of(fields.start, fields.duration);
    if (!period || events_.device_labels.size() >= most_extras) return;
    events_.device_labels.push_back({.start_ns = period->first,
                                     .end_ns = period->second,
                                     .name = events_.texts.add(fields.name),
                                     .track = track_of(fields, true),
                                     .type = Type::annotation,
                                     .process = process_});
  }

  /// A kernel gets the process of the host event before it in the file. `keep_one_rank` corrects
  /// that where it can.
  void add_interval(const Fields& fields) {
    const std::optional<Type> type = type_of(fields);
    events_.used_gpu |= !type && fields.process == "CUDA functions";
    if (fields.category == "gpu_user_annotation") add_device_label(fields);
    if (!type) return;
    if (fields.category == "xpu_runtime") events_.device_type = "xpu";
    const auto period = period_of(fields.start, fields.duration);
    if (!period) {
      ++events_.lost;
      return;
    }
    const bool on_device = *type >= Type::kernel;
    const std::string_view link =
        *type == Type::step ? fields.name.substr(fields.name.find('#') + 1) : fields.link;
    const std::string_view kernel = *type == Type::launch ? fields.kernel : "";
    const std::int64_t thread = parse_integer(fields.forward_thread).value_or(0);
    events_.add(
        {period->first, period->second, parse_integer(link).value_or(-1),
         events_.texts.add(fields.name.substr(*type == Type::module ? module_prefix.size() : 0)),
         events_.texts.add(*type == Type::operator_call ? details_of(fields) : kernel),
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
  Texts process_keys_;
  std::uint16_t process_ = 0;
  std::string details_;
};

}  // namespace

Trace read_torch(const std::filesystem::path& path, const Options& options) {
  TextStream stream(path, options.progress);
  return import_events(
      read_torch_events(stream), options,
      {.anything = say("Run the model inside torch.profiler.profile, and save that with "
                       "export_chrome_trace."),
       .kernels = say("Record it with ProfilerActivity.CUDA among the activities."),
       .operators = say("Record it with ProfilerActivity.CPU too, record_shapes=True and "
                        "with_stack=True."),
       .shapes = say("Record it with record_shapes=True."),
       .modules = say("To see the modules of eager code, record it with with_stack=True."),
       .steps = say("If the trace covers several steps, mark them with the profiler's schedule and "
                    "step().")});
}

Events read_torch_events(TextStream& stream) {
  EventReader reader;
  reader.read(stream);
  return std::move(reader).finish();
}

Events read_torch_events(std::span<const std::filesystem::path> files) {
  EventReader reader;
  for (const std::filesystem::path& file : files) {
    TextStream stream(file);
    reader.read(stream);
  }
  return std::move(reader).finish();
}

}  // namespace layerheat::traces
