// Time in which a GPU idles, or a CPU is between two nodes, with what the host was doing then.
#pragma once

#include "core/model/graph/graph.h"

namespace layerheat {

/// What the launching thread is in. The names are those of reports and saved files.
enum class IdleCause : std::uint8_t {
  data_loader,
  python,         ///< Code outside any operator and any module's forward.
  host_operator,  ///< An operator that computes on the CPU.
  synchronize,
  allocator,
  compile,
  launch,  ///< The model, as it issues operators and kernels.
  unknown
};

/// A place in the user's program.
struct CodePlace {
  /// A label, a module's class, or a function with its file and line. If it is empty, the place is
  /// the call of `node`.
  std::string name;
  /// The node that runs or comes next. Until `Recording::add_times`, this is the number of a unit.
  NodeId node;

  explicit operator bool() const { return !name.empty() || node; }
  auto operator<=>(const CodePlace&) const = default;
};

struct IdleTime {
  /// The names are those of saved files.
  enum class Gap : std::uint8_t {
    brief,     ///< The host needs this long to launch the next kernel.
    pause,     ///< The host does something else.
    stall,     ///< One operator takes long on the host, as its first call may.
    blameless  ///< The next kernel is already launched, or the host is in the profiler.
  };

  IdleCause cause = IdleCause::unknown;
  Gap gap = Gap::blameless;
  CodePlace place;
  /// Set if the host had waited for the GPU here, and would otherwise have been far enough ahead.
  CodePlace synchronized_at;
  double latency_us = 0;

  [[nodiscard]] bool is_long() const { return gap == Gap::pause || gap == Gap::stall; }
};

/// The idle time of the step in which it is the median.
struct Idling {
  std::vector<IdleTime> times;
  bool replays_graph = false;  ///< The step replays a CUDA graph.
};

}  // namespace layerheat
