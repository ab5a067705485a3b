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

struct Serving {
  int gpus = 1;
  double first_token_us = 0;
  double time_per_token_us = 0;
  std::vector<double> flops;    ///< One GPU's, for each of the timed groups.
  std::vector<int> sweep_gpus;  ///< For each point of the sweep.
};
LH_KEYS(Serving, gpus, first_token_us, time_per_token_us, flops, sweep_gpus)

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
  bool lacks_memory = false;
  std::optional<Serving> serving;
  // For imported times.
  bool lacks_kernels = false;
  bool placed_by_order = false;
  // For measured and imported times.
  Idling idling;
};
LH_KEYS(TimingDetails, in_python, optimized, cpu_share, profiler_attached, compiler_events,
        compiled, channels_last, gradient_bytes, host_us, gpu_description, lacks_memory, serving,
        lacks_kernels, placed_by_order, idling)

struct Residents {
  std::vector<format_2::Id> gradients;
  std::vector<format_2::Id> kept;
  std::vector<format_2::Id> released;
  format_2::Sum other_bytes{0, true};
  bool sharded = false;
};
LH_KEYS(Residents, gradients, kept, released, other_bytes, sharded)

struct ServerKernel {
  std::string type;
  std::string storage;
  std::int64_t parts = 1;
  std::int64_t kv_parts = 1;
  std::int64_t inputs = 0;
  std::int64_t outputs = 0;
  std::int64_t kv_outputs = 0;
  std::int64_t count = 0;
  std::int64_t chosen = 0;
  double bytes = 0;
  bool splits_inputs = false;
  bool once_per_sequence = false;
};
LH_KEYS(ServerKernel, type, storage, parts, kv_parts, inputs, outputs, kv_outputs, count, chosen,
        bytes, splits_inputs, once_per_sequence)

struct Served {
  std::vector<ServerKernel> kernels;
  std::vector<std::pair<std::int32_t, std::vector<format_2::Id>>> launches;
  std::vector<std::pair<std::int64_t, std::int64_t>> split_bytes;
  std::vector<int> gpu_counts;
  std::optional<int> gpus;
};
LH_KEYS(Served, kernels, launches, split_bytes, gpu_counts, gpus)

struct DecodingDetails {
  /// For each entry of the cache, or for none: its parts, and whether it is a state.
  std::vector<std::pair<std::int64_t, bool>> cache;
  std::optional<Served> served;
  /// The tokens of the prompt and of the answer, and the prompt's activation bytes or -1.
  std::optional<std::array<std::int64_t, 3>> requests;
};
LH_KEYS(DecodingDetails, cache, served, requests)

struct StepMemory {
  std::vector<format_2::Id> moments;
  /// For each block: its bytes, its first and last moment, its node, and its place in `kinds`.
  std::vector<std::array<std::int64_t, 5>> blocks;
  std::vector<std::string> kinds;
  bool exact = true;
  bool measured = false;
  int gpus = 1;
};
LH_KEYS(StepMemory, moments, blocks, kinds, exact, measured, gpus)

struct File : format_2::File {
  Origin origin;
  std::vector<NodeDetails> node_details;
  std::vector<TimingDetails> timing_details;  ///< One for each of `timings`.
  Residents residents;
  bool lacks_weights = false;
  DecodingDetails decoding_details;
  std::optional<StepMemory> memory;
};
LH_MORE_KEYS(File, format_2::File, origin, node_details, timing_details, residents, lacks_weights,
             decoding_details, memory)

}  // namespace layerheat::format_3
