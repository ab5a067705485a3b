// What a part of a run's time is spent on.
#pragma once

#include <cstdint>

namespace layerheat {

/// The names are those of reports and saved files. The overheads come first, up to `profiler`.
enum class TimeKind : std::uint8_t {
  between_nodes,  ///< A CPU's time between two operators.
  cast,           ///< Changes of type that the runtime added.
  copy,           ///< Transfers between the host and the GPU.
  idle,           ///< The GPU waits for the host.
  layout,         ///< Changes of memory layout that the runtime added.
  overlap,        ///< Negative: time that is counted twice, because streams ran side by side.
  profiler,       ///< The profiler's own cost.
  nodes,
  cpu_fallback,  ///< Nodes that a GPU run left on the CPU.
  unattributed,
  // The nodes again, divided by what limits them.
  compute,
  memory,
  launch,
  communication,
  unknown,
  measurement  ///< In a comparison: the part of the difference that the other parts do not explain.
};

constexpr bool is_overhead(TimeKind kind) { return kind <= TimeKind::profiler; }

struct TimePart {
  TimeKind kind = TimeKind::unattributed;
  double latency_us = 0;
};

}  // namespace layerheat
