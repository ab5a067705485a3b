// Other profilers' files, as a graph with its timings.
#pragma once

#include "core/base/result.h"
#include "core/sources/traces/text_stream.h"
#include "core/timing/timings/timings.h"

namespace layerheat::traces {

enum class TraceKind : std::uint8_t {
  none,
  events,  ///< A file of events, which needs no other file.
  trtexec_profile,
  trtexec_log,
  trtexec_layers  ///< A layer file has no times, and goes with a profile or a log.
};

/// Tells the kind by the start of the file's text.
TraceKind kind_of(const std::filesystem::path& path);

/// Whether this is the file that trex writes beside a profile of trtexec. It is read with the
/// profile.
bool is_metadata(const std::filesystem::path& path);
/// Whether the file is gzipped JSON that would be no model even if it were unpacked.
bool is_gzipped_json(const std::filesystem::path& path);

struct Options {
  std::filesystem::path layers;
  std::optional<std::int64_t> step;
  bool forward_only = false;  ///< All other work is unattributed.
  Progress progress;
  std::optional<std::int64_t> rank;
  std::filesystem::path capture;  ///< A trace of the capture of the graphs that this one replays.
};

/// One profiler's advice for a recording that lacks something. Any of the messages may be empty.
struct HowToRecord {
  Message anything;  ///< For a file with no operator and no kernel.
  Message kernels;
  Message operators;
  Message shapes;
  Message modules;
  Message steps;  ///< For a recording in which several steps look like one.
};

struct TraceFormat;

struct Trace {
  const TraceFormat* format = nullptr;
  Graph graph;
  Recording recording;  ///< It has no runs if the file has no times that may be shown.
  /// For each node of trtexec or ONNX Runtime: the runtime's own name for it, and then any names
  /// that the runtime gives for the ONNX nodes in it.
  IdVector<NodeId, std::vector<std::string>> names;
  /// The graph's warnings that also hold where the times are laid on another graph.
  std::vector<Message> notes_on_times;
  bool partial = false;  ///< The file holds only a part of a run, so a model may have more nodes.
  HowToRecord how_to_record;
};

/// Nodes of the trace whose time belongs to some nodes of the model, or to an overhead.
struct Placed {
  std::vector<NodeId> of_trace;
  std::vector<NodeId> of_model;
  std::optional<TimeKind> overhead;
};

/// A row in the table of the files that can be imported.
struct TraceFormat {
  std::string_view name;      ///< As reports and saved analyses give it.
  std::string_view profiler;  ///< The tool that writes such files.
  std::string_view runtime;   ///< What ran the model.
  std::string_view patterns;  ///< The usual names of its files, for a file dialog.
  TraceKind kind;
  bool has_ranks;
  /// Gets the first 256 KiB of the file, unpacked.
  bool (*recognises)(std::string_view head);
  Trace (*read)(const std::filesystem::path& path, const Options& options);
  std::vector<Placed> (*find_places)(const Trace& trace, const Graph& model, const Counts& counts);
};

/// Returns the first format that recognises the file, or null.
const TraceFormat* format_of(const std::filesystem::path& path);

/// Returns the patterns of all formats, between spaces.
std::string file_patterns();

/// Returns the profilers of all formats, as in "trtexec, ONNX Runtime or torch.profiler".
Message profiler_names();

Result<Trace> read(const std::filesystem::path& path, const Options& options = {});

/// Adds the GPU's published peak for each number format that the nodes use.
void add_limits(Recording& recording);

/// The share of the operators' and kernels' time that belongs to a node.
double placed_share(const Recording& recording);

/// Makes the graph and the times from sorted events. Only kernels are required: launches tie them
/// to the steps, modules and operators around them. Like the two readers below, this function
/// throws a `Failure`.
Trace import_events(Events events, const Options& options, const HowToRecord& how = {});
Trace read_onnx_runtime(const std::filesystem::path& path, const Options& options);
Trace read_trtexec(const std::filesystem::path& path, TraceKind kind, const Options& options);

/// The note on a file that was cut off.
Message cut_off_note();

}  // namespace layerheat::traces
