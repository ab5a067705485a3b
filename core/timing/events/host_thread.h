// What one thread of the host is doing at each moment of a step, and where in the user's program.
#pragma once

#include "core/timing/events/call_stacks.h"
#include "core/timing/events/idle_time.h"
#include "core/timing/events/step_timeline.h"

namespace layerheat {

class HostThread {
 public:
  using FrameIndex = CallStack::FrameIndex;

  /// The innermost open frames at one moment.
  struct Moment {
    FrameIndex event = -1;
    FrameIndex python = -1;
    std::int64_t until_ns = 0;  ///< The end of the time for which both stay innermost.
  };

  /// The open events that say most about a moment. Each may be null.
  struct Scope {
    const Event* loader = nullptr;
    const Event* label = nullptr;
    const Event* module = nullptr;
    const Event* outer_operator = nullptr;
    const Event* outer_aten = nullptr;
    const Event* innermost = nullptr;
    bool compiling = false;
  };

  HostThread(const Events& events, std::int32_t track, Period period);

  [[nodiscard]] Moment at(std::int64_t time_ns) const;
  [[nodiscard]] Scope scope_of(const Moment& moment) const;
  [[nodiscard]] IdleCause cause_of(const Moment& moment) const;
  [[nodiscard]] bool is_in_profiler(const Moment& moment) const;

  /// Returns the innermost function of the moment that is worth naming, or -1.
  [[nodiscard]] FrameIndex function_of(const Moment& moment) const;
  /// Returns the nearest function worth naming that called this one, or -1.
  [[nodiscard]] FrameIndex caller_of(FrameIndex function) const {
    return function_of({.python = python_[function].parent});
  }
  [[nodiscard]] TextId name_of(FrameIndex function) const { return python_[function].name; }
  /// Names a function, its caller if that lies in another package, and the label around them.
  [[nodiscard]] std::string place_text(FrameIndex function, const Scope& scope) const;

  /// Returns the longest calls of modules, labels and functions, cut to the period.
  [[nodiscard]] std::vector<StepTimeline::Span> spans(Period period, StepTimeline& timeline) const;

 private:
  struct PythonScope {
    FrameIndex function = -1;  ///< The innermost function that is worth naming.
    bool loading = false;
    bool compiling = false;
    bool profiling = false;
  };

  [[nodiscard]] PythonScope python_scope(FrameIndex frame) const {
    return frame < 0 ? PythonScope() : python_scopes_[static_cast<std::size_t>(frame)];
  }
  void add_scope(const CallStack::Frame& frame);

  const Events& events_;
  CallStack calls_;
  CallStack python_;
  std::vector<Scope> scopes_;                   ///< For each frame of `calls_`.
  std::vector<PythonScope> python_scopes_;      ///< For each frame of `python_`.
  std::unordered_set<const Event*> launching_;  ///< The long outer operators that use the GPU.
};

}  // namespace layerheat
