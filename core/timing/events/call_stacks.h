// The calls that were open on one thread at each moment of a period.
#pragma once

#include "core/timing/events/events.h"

namespace layerheat {

/// Python's calls do not nest with the profiler's other events: a label begins inside one call of
/// Python and ends inside another. So a thread has one `CallStack` for each.
class CallStack {
 public:
  /// An index into `frames`, or -1.
  using FrameIndex = std::int32_t;

  struct Frame {
    std::int64_t start_ns = 0;
    std::int64_t end_ns = 0;
    TextId name;
    FrameIndex parent = -1;
    const Event* event = nullptr;  ///< Null for a call of Python.
  };

  CallStack() = default;
  /// Holds the operators, launches, modules and labels.
  static CallStack of_events(const Events& events, std::int32_t track, Period period);
  /// Holds the calls of Python's functions, without the built-in ones.
  static CallStack of_python(const Events& events, std::int32_t track, Period period);

  /// Each frame comes after its parent.
  [[nodiscard]] const std::vector<Frame>& frames() const { return frames_; }
  [[nodiscard]] const Frame& operator[](FrameIndex index) const {
    return frames_[static_cast<std::size_t>(index)];
  }
  /// Returns the innermost open frame, and the time at which that changes. It is quickest if
  /// the time is just after that of the call before.
  [[nodiscard]] std::pair<FrameIndex, std::int64_t> at(std::int64_t time_ns) const;

 private:
  explicit CallStack(std::vector<Frame> frames);

  std::vector<Frame> frames_;
  std::vector<std::pair<std::int64_t, FrameIndex>> changes_;
  mutable std::size_t latest_ = 0;  ///< The first of `changes_` after the time of the latest `at`.
};

/// Whether a function only passes a call on or waits, as those of threading.py do. Its caller says
/// more.
bool is_plumbing(const PythonFunction& function);

/// Returns a text such as "resize (data/images.py:12)", which reveals no private folder.
std::string function_text(const PythonFunction& function);

/// Returns the class in the name of a module's event: Linear for Linear_0.
std::string_view module_class(const Events& events, TextId name);

}  // namespace layerheat
