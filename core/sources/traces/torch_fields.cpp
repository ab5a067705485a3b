#include "core/sources/traces/torch_fields.h"

#include <simdjson.h>

#include <algorithm>
#include <ranges>

#include "core/base/text.h"
#include "core/sources/trace_json/value_ends.h"
#include "core/timing/gpus/catalogue.h"

namespace layerheat::traces {
namespace {

/// Returns a number or a string as it is written, without quotes.
std::string_view token_of(std::string_view value) {
  return value.size() >= 2 && value.starts_with('"') ? value.substr(1, value.size() - 2) : value;
}

/// The arguments that make up an event's details.
constexpr std::array<std::string_view, 5> kept_keys{"Input Dims", "Input dims", "Input type",
                                                    "Input Strides", "Concrete Inputs"};

[[gnu::flatten]] std::optional<Event::Type> event_type(const EventFields& fields) {
  const auto is = [&](auto... categories) { return ((fields.category == categories) || ...); };
  const std::string_view name = fields.name;
  // A build without Kineto gives no categories.
  if (is("cpu_op", "Operator", "operator", "user_annotation") ||
      (is("") && fields.process == "CPU functions")) {
    if (name.starts_with("ProfilerStep#")) return Event::Type::step;
    return is("user_annotation") ? Event::Type::annotation : Event::Type::operator_call;
  }
  if (is("Runtime", "runtime") || fields.category.ends_with("_runtime") ||
      fields.category.ends_with("_driver"))
    return Event::Type::launch;
  if (is("kernel", "Kernel", "gpu_memset", "Memset", "gpu_memcpy", "Memcpy"))
    return work_type(name);
  if (is("python_function")) return Event::Type::module;
  return std::nullopt;
}

// The functions that compare many keys are flattened, so that no comparison is a call.
class FieldParser {
 public:
  ParsedEvents parse_all(std::span<const JsonItem> items) && {
    parsed_.events.reserve(items.size());
    for (const auto& [key, item] : items) {
      if (key == "deviceProperties") add_gpu(item);
      if ((key == "traceEvents" || key.empty()) && !read_event(item, parsed_.events.emplace_back()))
        parsed_.events.pop_back();
    }
    return std::move(parsed_);
  }

 private:
  /// Returns a string's text. Stray bytes in it are replaced, and a stray backslash stays.
  [[gnu::noinline]] std::string_view text_of(std::string_view value) {
    if (is_plain(value)) return token_of(value);
    std::string_view text = token_of(value);
    std::ignore = unescaper_.parse(value.data(), value.size()).get(text);
    return parsed_.texts.emplace_back(printable(text));
  }

  void add_gpu(std::string_view item) {
    std::string_view number;
    std::string_view name;
    std::int64_t multiprocessors = 0;
    read_members(item, [&](std::string_view key, std::string_view value, bool /*is_argument*/) {
      if (key == "id") number = token_of(value);
      if (key == "name") name = text_of(value);
      if (key == "numSms") multiprocessors = parse_integer(value).value_or(0);
    });
    if (number.empty() || name.empty()) {
      ++parsed_.lost;
    } else {
      parsed_.gpus.emplace_back(number, distinct_gpu_name(printable(name), multiprocessors));
    }
  }

  /// Returns false for an event that is of no use, or too damaged.
  bool read_event(std::string_view item, EventFields& fields) {
    kept_ = {};
    const bool is_sound =
        read_members(item, [this, &fields](auto key, auto value, bool is_argument) {
          is_argument ? read_argument(key, value, fields) : read_member(key, value, fields);
        });
    if (!fields.phase.empty() && fields.phase != "X" && fields.phase != "i" &&
        !item.contains("\"fwdbwd\""))
      return false;
    // What is damaged is mostly the name of a Python file, or an argument after those that count.
    if (!is_sound && item.contains("\"python_function\"") && !item.contains(module_prefix)) {
      if (fields.duration.empty()) return false;
    } else if (!is_sound && (fields.link.empty() || fields.duration.empty())) {
      ++parsed_.lost;
      return false;
    }
    if (fields.phase == "X") fields.period = period_of(fields.start, fields.duration);
    if (fields.phase == "X" && !fields.is_python_call()) fields.type = event_type(fields);
    if (fields.type == Event::Type::operator_call) fields.details = details();
    return true;
  }

  [[gnu::flatten]] void read_member(std::string_view key, std::string_view value,
                                    EventFields& fields) {
    const std::string_view token = token_of(value);
    if (key == "ph") fields.phase = token;
    if (key == "id") fields.flow = token;
    if (key == "cat") fields.category = token;
    if (key == "name") fields.name = text_of(value);
    if (key == "pid") fields.process = token;
    if (key == "tid") fields.thread = token;
    if (key == "ts") fields.start = token;
    if (key == "dur") fields.duration = token;
  }

  [[gnu::flatten]] void read_argument(std::string_view key, std::string_view value,
                                      EventFields& fields) {
    const std::string_view token = token_of(value);
    if (key == "correlation" || key == "Sequence number") fields.link = token;
    if (key == "kernel") fields.kernel = token;
    if (key == "Fwd thread id") fields.forward_thread = token;
    if (key == "Total Allocated") fields.allocated = token;
    if (key == "Bytes") fields.bytes = token;
    if (key == "Addr") fields.address = token;
    if (key == "Device Type") fields.device_type = token;
    if (key == "Device Id") fields.device = token;
    if (!value.starts_with('[')) return;
    if (const auto* kept = std::ranges::find(kept_keys, key); kept != kept_keys.end())
      kept_.at(static_cast<std::size_t>(kept - kept_keys.begin())) = value;
  }

  /// Joins the kept arguments in a fixed order, so that equal arguments give equal text.
  std::string_view details() {
    std::string& text = parsed_.texts.emplace_back();
    text.reserve(256);
    for (const auto [key, json] : std::views::zip(kept_keys, kept_)) {
      if (!json.empty())
        text.append(text.empty() ? "{\"" : ",\"").append(key).append("\":").append(json);
    }
    return text.empty() ? text : text += '}';
  }

  simdjson::dom::parser unescaper_;
  std::array<std::string_view, kept_keys.size()> kept_;  ///< The JSON of each of `kept_keys`.
  ParsedEvents parsed_;
};

}  // namespace

ParsedEvents parse_events(std::span<const JsonItem> items) {
  return FieldParser().parse_all(items);
}

}  // namespace layerheat::traces
