#include "core/sources/traces/torch_json.h"

#include <algorithm>
#include <ranges>

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/sources/traces/torch_fields.h"

namespace layerheat::traces {
namespace {

using Type = Event::Type;

constexpr std::size_t most_extras = 50'000'000;  // Flows, Python calls or labels on streams.

class EventReader {
 public:
  void read(TextStream& stream) {
    const auto host_before = std::ssize(events_.host);
    const auto device_before = std::ssize(events_.device);
    events_.cut |= !parse_items(stream, [this](std::span<const JsonItem> items) {
      return [this, parsed = std::make_shared<ParsedEvents>(parse_events(items))] {
        for (const auto& [number, name] : parsed->gpus) events_.gpu_names[number] = name;
        for (const EventFields& fields : parsed->events) add_event(fields);
        events_.lost += parsed->lost;
      };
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
  void add_event(const EventFields& fields) {
    if (fields.name == "[memory]") add_memory(fields);
    if (fields.phase == "X")
      fields.is_python_call() ? add_python_call(fields) : add_interval(fields);
    if (fields.category == "fwdbwd") add_flow(fields);
  }

  /// A flow leads from a forward operator to autograd's call for it.
  void add_flow(const EventFields& fields) {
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

  void add_memory(const EventFields& fields) {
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

  std::int32_t track_of(const EventFields& fields, bool on_device) {
    return on_device ? events_.track("", fields.process, fields.thread)
                     : events_.track(fields.process, "", fields.thread);
  }

  /// Returns the process of a host event, and remembers it for the kernels that follow in the file.
  std::uint16_t process_of(const EventFields& fields) {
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
  void add_python_call(const EventFields& fields) {
    const std::optional<Period>& period = fields.period;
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

  void add_device_label(const EventFields& fields) {
    const std::optional<Period>& period = fields.period;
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
  void add_interval(const EventFields& fields) {
    const std::optional<Type> type = fields.type;
    events_.used_gpu |= !type && fields.process == "CUDA functions";
    if (fields.category == "gpu_user_annotation") add_device_label(fields);
    if (!type) return;
    if (fields.category == "xpu_runtime") events_.device_type = "xpu";
    const std::optional<Period>& period = fields.period;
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
         events_.texts.add(*type == Type::operator_call ? fields.details : kernel),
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
  Events events_;
  Texts process_keys_;
  std::uint16_t process_ = 0;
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
