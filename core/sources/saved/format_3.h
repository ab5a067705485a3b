// Format 3 of the saved analysis. The names of the members are the file's keys. Once a format is
// released, a change needs a new one.
#pragma once

#include "core/sources/saved/format_2.h"

namespace layerheat::format_3 {

struct Origin {
  std::string type;
  std::string framework;
};
LH_KEYS(Origin, type, framework)

/// The file has these only for nodes in which a member differs from its default.
struct NodeDetails {
  format_2::Id node;
  std::string pass = "forward";
  bool causal = false;
  bool channels_last = false;
  bool batch_first = false;
  std::int64_t window = 0;
  std::int32_t kernels = 1;

  bool operator==(const NodeDetails&) const = default;
};
LH_KEYS(NodeDetails, node, pass, causal, channels_last, batch_first, window, kernels)

struct CompilerEvent {
  bool recompiled = false;
  std::string source;
  std::string reason;
  format_2::Id node;
};
LH_KEYS(CompilerEvent, recompiled, source, reason, node)

/// A place's name and node.
using Place = std::pair<std::string, format_2::Id>;
/// The cause, the kind of gap, the place, the place of the wait before it, and the time.
using IdleTime = std::tuple<std::string, std::string, Place, Place, double>;
/// A gap's start, length and main cause.
using Gap = std::tuple<double, double, IdleTime>;
/// A span's start, length and label, and whether it is a call of Python.
using Span = std::tuple<double, double, std::int32_t, bool>;

struct Idling {
  std::vector<IdleTime> times;
  bool replays_graph = false;
  std::vector<Gap> longest_gaps;
  std::vector<Span> spans;
  /// For each bar of the timeline, or for none: the lane and the time of its launch.
  std::vector<std::pair<std::int32_t, double>> launches;
};
LH_KEYS(Idling, times, replays_graph, longest_gaps, spans, launches)

struct TimingDetails {
  // For measured times.
  bool in_python = false;
  bool optimized = false;
  std::optional<double> cpu_share;
  bool profiler_attached = false;
  std::vector<CompilerEvent> compiler_events;
  bool compiled = false;
  bool channels_last = false;
  // For predicted times.
  format_2::Sum gradient_bytes{0, true};
  double host_us = 0;
  std::string gpu_description;
  // For imported times.
  bool lacks_kernels = false;
  bool placed_by_order = false;
  // For measured and imported times.
  Idling idling;
};
LH_KEYS(TimingDetails, in_python, optimized, cpu_share, profiler_attached, compiler_events,
        compiled, channels_last, gradient_bytes, host_us, gpu_description, lacks_kernels,
        placed_by_order, idling)

struct Residents {
  std::vector<format_2::Id> gradients;
  std::vector<format_2::Id> kept;
  std::vector<format_2::Id> released;
  format_2::Sum other_bytes{0, true};
  bool sharded = false;
};
LH_KEYS(Residents, gradients, kept, released, other_bytes, sharded)

struct File : format_2::File {
  Origin origin;
  std::vector<NodeDetails> node_details;
  std::vector<TimingDetails> timing_details;  ///< One for each of `timings`.
  Residents residents;
  bool lacks_weights = false;
};
NLOHMANN_DEFINE_DERIVED_TYPE_NON_INTRUSIVE(File, format_2::File, origin, node_details,
                                           timing_details, residents, lacks_weights)

}  // namespace layerheat::format_3
