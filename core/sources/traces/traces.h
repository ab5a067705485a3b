// Other profilers' files, as a graph with its timings.
#pragma once

#include "core/base/result.h"
#include "core/sources/traces/text_stream.h"
#include "core/timing/timings/timings.h"

namespace layerheat::traces {

enum class TraceKind : std::uint8_t {
  none,
  torch,
  onnx_runtime,
  trtexec_profile,
  trtexec_log,
  trtexec_layers  ///< It has no times, and goes with one of the two before.
};

/// By the start of the file's text.
TraceKind kind_of(const std::filesystem::path& path);

/// Whether it is the file that trex writes beside a profile of trtexec, which is read with that.
bool is_metadata(const std::filesystem::path& path);
/// Whether it is JSON under gzip, which unpacking would make no model of.
bool is_gzipped_json(const std::filesystem::path& path);

struct Options {
  std::filesystem::path layers;
  std::optional<std::int64_t> step;
  bool forward_only = false;  ///< All other work is unattributed.
  Progress progress;
  std::optional<std::int64_t> rank;
};

struct Imported {
  TraceKind kind = TraceKind::none;
  Graph graph;
  Recording recording;  ///< With no runs if the file has no times that may be shown.
  /// Of trtexec and ONNX Runtime: per node, the runtime's own name for it, and then any names that
  /// it gives for the ONNX nodes in it.
  IdVector<NodeId, std::vector<std::string>> names;
  /// Those of the graph's warnings that also hold where the times are laid on another graph.
  std::vector<Message> notes_on_times;
  bool partial = false;  ///< It is known to hold only a part of a run, so a model may have more.
};

Result<Imported> read(const std::filesystem::path& path, const Options& options = {});

/// A published roof for each number format that the nodes use.
void add_limits(Recording& recording);

/// The share of the operators' and kernels' time that belongs to a node.
double placed_share(const Recording& recording);

// One for each kind. They throw a `Failure`.
Imported read_torch(TextStream& stream, const Options& options);
Imported read_onnx_runtime(TextStream& stream, const Options& options);
Imported read_trtexec(const std::filesystem::path& path, TraceKind kind, const Options& options);

/// What each of them says of a file that was cut off.
Message cut_off_note();

}  // namespace layerheat::traces
