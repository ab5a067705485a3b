#include "core/timing/events/call_stacks.h"

#include <algorithm>
#include <array>
#include <limits>
#include <ranges>
#include <span>

#include "core/base/name_table.h"
#include "core/base/shareable_path.h"
#include "core/base/text.h"

namespace layerheat {

CallStack CallStack::of_events(const Events& events, std::int32_t track, Period period) {
  const std::ranges::subrange begun(
      events.host.begin(),
      std::ranges::lower_bound(events.host, period.second, {}, &Event::start_ns));
  const auto is_frame = [&](const Event& event) {
    return event.track == track && event.end_ns > period.first && event.type != Event::Type::step;
  };
  const std::ranges::subrange rest(std::ranges::find_if(begun, is_frame), begun.end());
  std::vector<Frame> frames;
  frames.reserve(rest.size());  // Pages that stay unused take no memory.
  for (const Event& event : rest | std::views::filter(is_frame))
    frames.push_back({event.start_ns, event.end_ns, event.name, -1, &event});
  return CallStack(std::move(frames));
}

CallStack CallStack::of_python(const Events& events, std::int32_t track, Period period) {
  std::vector<Frame> frames;
  for (const PythonCall& call : events.python_calls) {
    if (call.track == track && call.start_ns < period.second && call.end_ns > period.first &&
        events.texts[call.name].contains("): "))
      frames.push_back({call.start_ns, call.end_ns, call.name});
  }
  const auto order = [](const Frame& frame) { return std::pair(frame.start_ns, -frame.end_ns); };
  if (!std::ranges::is_sorted(frames, {}, order)) std::ranges::stable_sort(frames, {}, order);
  return CallStack(std::move(frames));
}

CallStack::CallStack(std::vector<Frame> frames) : frames_(std::move(frames)) {
  constexpr std::int64_t rounding_ns = 1000;
  constexpr std::size_t most_overlapping = 8;
  std::vector<FrameIndex> open;
  changes_.reserve(2 * frames_.size());
  const auto close_until = [&](std::int64_t time_ns) {
    while (!open.empty() && (*this)[open.back()].end_ns <= time_ns) {
      const std::int64_t end_ns = std::max((*this)[open.back()].end_ns, changes_.back().first);
      open.pop_back();
      changes_.emplace_back(end_ns, open.empty() ? -1 : open.back());
    }
  };
  for (FrameIndex index = 0; Frame& frame : frames_) {
    close_until(frame.start_ns);
    // A label may begin inside the operator that opens it, and is no part of that operator.
    for (std::size_t back = 1; back <= std::min(open.size(), most_overlapping); ++back) {
      if ((*this)[open[open.size() - back]].end_ns + rounding_ns < frame.end_ns) continue;
      frame.parent = open[open.size() - back];
      break;
    }
    open.push_back(index);
    changes_.emplace_back(frame.start_ns, index++);
  }
  close_until(std::numeric_limits<std::int64_t>::max());
}

std::pair<CallStack::FrameIndex, std::int64_t> CallStack::at(std::int64_t time_ns) const {
  constexpr std::size_t nearby = 16;
  const auto is_past = [&](const auto& change) { return change.first <= time_ns; };
  std::span range = changes_;
  if (latest_ > 0 && is_past(changes_[latest_ - 1])) {
    range = range.subspan(latest_);
    if (range.size() > nearby && !is_past(range[nearby])) range = range.first(nearby);
  }
  latest_ = static_cast<std::size_t>(std::to_address(std::ranges::partition_point(range, is_past)) -
                                     changes_.data());
  const auto next = changes_.begin() + static_cast<std::ptrdiff_t>(latest_);
  return {next == changes_.begin() ? -1 : std::prev(next)->second,
          next == changes_.end() ? std::numeric_limits<std::int64_t>::max() : next->first};
}

bool is_plumbing(const PythonFunction& function) {
  constexpr std::array files{
      "threading.py",         "queue.py",         "selectors.py",        "contextlib.py",
      "functools.py",         "runpy.py",         "torch/_ops.py",       "torch/_tensor.py",
      "nn/modules/module.py", "cuda/__init__.py", "autograd/profiler.py"};
  return function.file.empty() || function.file.starts_with("<frozen") ||
         function.file.contains("multiprocessing/") ||
         one_of(function.name, "__torch_function__ __torch_dispatch__ wrapper decorate_context") ||
         (function.name.starts_with('<') && function.name != "<module>" &&
          function.name != "<lambda>") ||
         std::ranges::any_of(files,
                             [&](const char* file) { return function.file.ends_with(file); });
}

std::string function_text(const PythonFunction& function) {
  return printable(std::string(function.name) + " (" + shareable_path(function.file) +
                   (function.line ? ":" + std::to_string(*function.line) : "") + ")");
}

std::string_view module_class(const Events& events, TextId name) {
  if (const auto known = events.module_names.find(name); known != events.module_names.end())
    return known->second.second;
  const std::string_view text = events.texts[name];
  const auto at = text.rfind('_');
  return at != std::string_view::npos && parse_integer(text.substr(at + 1)) ? text.substr(0, at)
                                                                            : text;
}

}  // namespace layerheat
