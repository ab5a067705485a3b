// Parses the events of a torch.profiler trace into their fields. Each event is parsed on its own,
// so several threads can share a file.
#pragma once

#include <deque>

#include "core/sources/trace_json/json_items.h"

namespace layerheat::traces {

/// The profiler names a module's call as in "nn.Module: Linear_0".
constexpr std::string_view module_prefix = "nn.Module: ";

/// The fields of one event, mostly as views of its text.
struct EventFields {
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
  std::string_view details;  ///< JSON with an operator's shapes and types.
  std::optional<Period> period;
  std::optional<Event::Type> type;

  [[nodiscard]] bool is_python_call() const {
    return category == "python_function" && !name.starts_with(module_prefix);
  }
};

/// What a stretch of the file holds.
struct ParsedEvents {
  std::vector<EventFields> events;
  std::vector<std::pair<std::string, std::string>> gpus;  ///< The number and the name of each.
  std::int64_t lost = 0;                                  ///< Entries too damaged to read.
  std::deque<std::string> texts;  ///< Holds the fields that are not in the file as they are.
};

ParsedEvents parse_events(std::span<const JsonItem> items);

}  // namespace layerheat::traces
