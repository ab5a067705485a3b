#include "core/timing/events/host_thread.h"

#include <algorithm>

#include "core/base/meanwhile.h"
#include "core/base/text.h"

namespace layerheat {
namespace {

bool manages_memory(std::string_view call) {
  return call.contains("Malloc") || call.contains("Free") || call.contains("Alloc") ||
         call.starts_with("cuMemCreate") || call.starts_with("cuMemMap");
}

/// A shorter operator with no kernel is a view or an allocation, and so a part of launching.
bool computes_long(const Event* aten) {
  constexpr std::int64_t computing_ns = 200'000;
  return aten != nullptr && aten->end_ns - aten->start_ns > computing_ns;
}

/// Returns the outermost folder of an installed package's file. The profiler shortens such paths,
/// so a path that is still absolute is the user's, and gives an empty text.
std::string_view package_of(const PythonFunction& function) {
  constexpr std::string_view installed = "-packages/";
  std::string_view file = function.file;
  if (const auto at = file.rfind(installed); at != std::string_view::npos)
    file.remove_prefix(at + installed.size());
  return file.contains('/') ? file.substr(0, file.find('/')) : "";
}

std::string label_text(const Events& events, const Event& label) {
  const std::string_view name = events.texts[label.name];
  if (!name.starts_with("enumerate(DataLoader)")) return printable(name);
  return name.contains("SingleProcess") ? "DataLoader(num_workers=0)" : "DataLoader";
}

}  // namespace

HostThread::HostThread(const Events& events, std::int32_t track, Period period)
    : events_(events), calls_(CallStack::of_events(events, track, period)) {
  scopes_.reserve(calls_.frames().size());
  auto with_scopes = meanwhile(calls_.frames().size(), [this] {
    for (const CallStack::Frame& frame : calls_.frames()) add_scope(frame);
  });
  python_ = CallStack::of_python(events, track, period);
  python_scopes_.reserve(python_.frames().size());
  std::unordered_map<std::int32_t, PythonScope> by_name;
  for (FrameIndex index = 0; const CallStack::Frame& frame : python_.frames()) {
    const auto [found, is_new] = by_name.try_emplace(frame.name.value);
    PythonScope& own = found->second;
    if (is_new) {
      const PythonFunction function = python_function(events.texts[frame.name]);
      own = {is_plumbing(function) ? -1 : 0,
             function.file.ends_with("data/dataloader.py") &&
                 (function.name == "__next__" || function.name == "__iter__"),
             function.file.ends_with("_dynamo/convert_frame.py"),
             function.file.contains("torch/profiler/")};
    }
    const PythonScope around = python_scope(frame.parent);
    python_scopes_.push_back({own.function < 0 ? around.function : index,
                              around.loading || own.loading, around.compiling || own.compiling,
                              around.profiling || own.profiling});
    ++index;
  }
  with_scopes.get();
}

void HostThread::add_scope(const CallStack::Frame& frame) {
  Scope scope = scope_of({.event = frame.parent});
  const Event* event = scope.innermost = frame.event;
  const std::string_view name = events_.texts[event->name];
  if (name.starts_with("enumerate(DataLoader)")) {
    scope.loader = event;
  } else if (name.contains("dynamo_timed") || name.contains("_compile.compile_inner")) {
    scope.compiling = true;
  } else if (event->type == Event::Type::module) {
    scope.module = event;
  } else if (event->type == Event::Type::annotation) {
    if (!name.starts_with("## Call ")) scope.label = event;
  } else if (event->type == Event::Type::launch) {
    if (computes_long(scope.outer_aten)) launching_.insert(scope.outer_aten);
  } else {
    if (scope.outer_operator == nullptr) scope.outer_operator = event;
    if (scope.outer_aten == nullptr && name.starts_with("aten::")) scope.outer_aten = event;
  }
  scopes_.push_back(scope);
}

HostThread::Moment HostThread::at(std::int64_t time_ns) const {
  const auto [event, event_until] = calls_.at(time_ns);
  const auto [python, python_until] = python_.at(time_ns);
  return {event, python, std::min(event_until, python_until)};
}

HostThread::Scope HostThread::scope_of(const Moment& moment) const {
  return moment.event < 0 ? Scope() : scopes_[static_cast<std::size_t>(moment.event)];
}

IdleCause HostThread::cause_of(const Moment& moment) const {
  const Scope scope = scope_of(moment);
  const PythonScope python = python_scope(moment.python);
  if (scope.loader != nullptr || python.loading) return IdleCause::data_loader;
  if (scope.compiling || python.compiling) return IdleCause::compile;
  if (scope.innermost != nullptr && scope.innermost->type == Event::Type::launch) {
    const std::string_view call = events_.texts[scope.innermost->name];
    if (manages_memory(call)) return IdleCause::allocator;
    return call.contains("Synchronize") ? IdleCause::synchronize : IdleCause::launch;
  }
  if (events_.has_launches && computes_long(scope.outer_aten) &&
      !launching_.contains(scope.outer_aten))
    return IdleCause::host_operator;
  if (scope.outer_operator != nullptr || scope.module != nullptr) return IdleCause::launch;
  return scope.label != nullptr || moment.python >= 0 ? IdleCause::python : IdleCause::unknown;
}

bool HostThread::is_in_profiler(const Moment& moment) const {
  return python_scope(moment.python).profiling;
}

HostThread::FrameIndex HostThread::function_of(const Moment& moment) const {
  return python_scope(moment.python).function;
}

std::string HostThread::place_text(FrameIndex function, const Scope& scope) const {
  const Event* label = scope.loader != nullptr ? scope.loader : scope.label;
  const auto is_inside_label = [&](FrameIndex frame) {
    return frame >= 0 && (label == nullptr || python_[frame].start_ns >= label->start_ns);
  };
  std::vector<std::string> parts;
  if (is_inside_label(function)) {
    const PythonFunction own = python_function(events_.texts[name_of(function)]);
    parts.push_back(function_text(own));
    for (FrameIndex at = caller_of(function); is_inside_label(at); at = caller_of(at)) {
      const PythonFunction caller = python_function(events_.texts[name_of(at)]);
      if (package_of(caller) == package_of(own) || package_of(caller) == "torch") continue;
      if (!package_of(own).empty()) parts.push_back(function_text(caller));
      break;
    }
  }
  if (label != nullptr) parts.push_back(label_text(events_, *label));
  return join(parts, " ← ");
}

std::vector<StepTimeline::Span> HostThread::spans(Period period, StepTimeline& timeline) const {
  constexpr std::ptrdiff_t most_of_a_row = 10'000;
  const auto length = [](const CallStack::Frame* frame) { return frame->end_ns - frame->start_ns; };
  std::vector<StepTimeline::Span> all;
  std::unordered_map<std::int32_t, std::int32_t> labels;
  for (const CallStack* stack : {&calls_, &python_}) {
    std::vector<const CallStack::Frame*> kept;
    for (FrameIndex index = 0; const CallStack::Frame& frame : stack->frames()) {
      const Scope scope = frame.event != nullptr ? scope_of({.event = index}) : Scope();
      const bool is_shown = frame.event == nullptr
                                ? python_scope(index).function == index
                                : frame.event == scope.module || frame.event == scope.label ||
                                      frame.event == scope.loader;
      if (is_shown && frame.end_ns > period.first && frame.start_ns < period.second)
        kept.push_back(&frame);
      ++index;
    }
    if (std::ssize(kept) > most_of_a_row) {
      std::ranges::nth_element(kept, kept.begin() + most_of_a_row, std::greater{}, length);
      kept.resize(most_of_a_row);
      std::ranges::sort(kept);
    }
    for (const CallStack::Frame* frame : kept) {
      const auto [label, is_new] =
          labels.try_emplace(frame->name.value, static_cast<std::int32_t>(timeline.labels.size()));
      if (is_new && frame->event == nullptr) {
        timeline.labels.push_back(function_text(python_function(events_.texts[frame->name])));
      } else if (is_new) {
        timeline.labels.push_back(frame->event->type == Event::Type::module
                                      ? printable(module_class(events_, frame->name))
                                      : label_text(events_, *frame->event));
      }
      const std::int64_t start_ns = std::max(frame->start_ns, period.first);
      all.push_back({in_us(start_ns - period.first),
                     in_us(std::min(frame->end_ns, period.second) - start_ns), label->second,
                     frame->event == nullptr});
    }
  }
  return all;
}

}  // namespace layerheat
