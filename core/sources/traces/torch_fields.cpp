#include "core/sources/traces/torch_fields.h"

#include <simdjson.h>

#include <algorithm>
#include <ranges>

#include "core/base/text.h"
#include "core/timing/gpus/catalogue.h"

namespace layerheat::traces {
namespace {

namespace lazy = simdjson::ondemand;

static_assert(item_padding >= simdjson::SIMDJSON_PADDING);

/// Returns a number or a string as it is written, without quotes.
std::string_view token_of(lazy::value value) {
  std::string_view token = trim(value.raw_json_token());
  if (token.size() >= 2 && token.starts_with('"')) token = token.substr(1, token.size() - 2);
  return token;
}

/// The arguments that make up an event's details.
constexpr std::array<std::string_view, 5> kept_keys{"Input Dims", "Input dims", "Input type",
                                                    "Input Strides", "Concrete Inputs"};

  std::optional<Event::Type> event_type(const EventFields& fields) {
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

class FieldParser {
 public:
  ParsedEvents parse_all(std::span<const JsonItem> items) && {
    parsed_.events.reserve(items.size());
    for (const auto& [key, item] : items) {
      if (key == "deviceProperties") add_gpu(item);
      if (key == "traceEvents" || key.empty()) add_event(item);
    }
    return std::move(parsed_);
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
      parsed_.gpus.emplace_back(number, distinct_gpu_name(name, multiprocessors));
    } catch (const simdjson::simdjson_error&) {
      ++parsed_.lost;
    }
  }

  void add_event(std::string_view item) {
    EventFields fields;
    kept_ = {};
    try {
      lazy::document document = parse(item);
      if (!read_fields(document.get_object(), item, fields)) return;
    } catch (const simdjson::simdjson_error&) {
      // What is damaged is mostly the name of a Python file, or an argument after those that count.
      if (item.contains("\"python_function\"") && !item.contains(module_prefix)) return;
      if (fields.link.empty() || fields.duration.empty()) {
        ++parsed_.lost;
        return;
      }
    }
    if (fields.phase == "X") fields.period = period_of(fields.start, fields.duration);
    if (fields.phase == "X" && !fields.is_python_call()) fields.type = event_type(fields);
    if (fields.type == Event::Type::operator_call) fields.details = details();
    parsed_.events.push_back(fields);
  }

  /// Returns false as soon as the event turns out to be of no use.
  bool read_fields(lazy::object object, std::string_view item, EventFields& fields) {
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
          fields.name = parsed_.texts.emplace_back(plain);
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

  void read_arguments(lazy::object arguments, EventFields& fields) {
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
        kept_.at(static_cast<std::size_t>(kept - kept_keys.begin())) =
            trim(value.raw_json().value());
      }
    }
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

  lazy::parser parser_;
  std::array<std::string_view, kept_keys.size()> kept_;  ///< The JSON of each of `kept_keys`.
  ParsedEvents parsed_;
};

}  // namespace

ParsedEvents parse_events(std::span<const JsonItem> items) { return FieldParser().parse_all(items); }

}  // namespace layerheat::traces
