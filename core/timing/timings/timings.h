// A model's latency, as a whole and per node.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/timing/events/fusion.h"
#include "core/timing/events/step_timeline.h"
#include "core/timing/events/time_kind.h"
#include "core/timing/events/times.h"
#include "core/timing/roofline/limits.h"
#include "core/timing/roofline/roofline.h"
#include "core/timing/roofline/settings.h"
#include "core/timing/timings/timing_source.h"

namespace layerheat {

struct Spread {
  double median = 0;
  double p5 = 0;
  double p95 = 0;
};

/// Percentiles by linear interpolation, as NumPy gives them.
Spread spread_of(Samples samples);

/// File nodes that ran as one, and what was seen of them.
struct TimedNodes {
  std::vector<NodeId> members;  ///< Sorted, and never empty.
  Samples time;                 ///< Per profiled run.
  double calls = 0;             ///< Per run.
  std::vector<std::string> kernels;
  bool fell_back = false;  ///< Computed on the CPU in a GPU run; the time is the host's.
  std::string ran_as;      ///< The operator that the runtime executed for them, where it says.
  std::optional<Arithmetic> arithmetic;  ///< Set for imported times, if their file tells.
  std::vector<Term> terms;               ///< The parts of a predicted time.
  double bytes = 0;  ///< In a prediction: the bytes of its own kernel, without casts and copies.
  /// In a server's prediction: one GPU's operations, with its share of other users' prompts.
  std::optional<double> flops;

  /// Whether these nodes exchange data with other GPUs.
  [[nodiscard]] bool communicates() const;
};

/// The model at one size of a sweep, with no profiler.
struct SweepPoint {
  std::int64_t batch = 1;
  Samples runs;  ///< Empty if it could not run.
  std::optional<std::int64_t> peak_memory_bytes;
  Message problem;  ///< Why it could not run. A prediction has a time all the same, but no rate.
  std::int64_t size = 1;             ///< The size of the swept dimension.
  std::optional<Interval> interval;  ///< The interval around a predicted time.
  int gpus = 1;                      ///< The GPUs of a predicted server.

  [[nodiscard]] Spread spread() const;
};

/// The raw times, and how they were obtained. A saved analysis keeps this, and `summarize` derives
/// everything else from it.
struct Recording {
  TimingSource source;
  Environment environment;
  Samples plain_runs;  ///< With no profiler attached.
  Samples profiled_runs;
  std::vector<TimedNodes> timed;
  std::map<TimeKind, Samples> overheads;
  Samples unattributed;
  std::optional<std::int64_t> peak_memory_bytes;
  std::optional<Limits> limits;
  std::vector<SweepPoint> sweep;
  std::vector<Message> warnings;
  std::string swept;  ///< The name of the sweep's dimension; empty for the batch.
  StepTimeline timeline;
  /// If a trace's times were laid on another graph: the share of them that found a node there.
  std::optional<double> placed_share;
  Idling idling;

  /// Each of these three returns null if the source is another.
  [[nodiscard]] const Measured* measured() const { return std::get_if<Measured>(&source); }
  [[nodiscard]] const Imported* imported() const { return std::get_if<Imported>(&source); }
  [[nodiscard]] const Predicted* predicted() const { return std::get_if<Predicted>(&source); }
  /// Returns "measured", "imported" or "predicted": as files have it, and as people read it.
  [[nodiscard]] std::string source_name() const;
  [[nodiscard]] Message source_words() const;
  [[nodiscard]] std::span<const CompilerEvent> compiler_events() const {
    return measured() != nullptr ? std::span(measured()->compiler_events)
                                 : std::span<const CompilerEvent>();
  }
  /// Returns null unless the times are those of a TensorRT engine.
  [[nodiscard]] const EngineTimes* engine() const;
  /// Returns the settings of measured times. For imported or predicted times, returns the default
  /// settings, except that a prediction keeps its precision.
  [[nodiscard]] RunSettings settings() const;
  [[nodiscard]] Precision precision() const { return settings().precision; }
  /// True if the times were read from a profiler's trace: imported times, and a live module's.
  [[nodiscard]] bool from_trace() const;
  /// True for a prediction that leaves out work of unknown cost.
  [[nodiscard]] bool is_lower_bound() const {
    return predicted() != nullptr && predicted()->partial;
  }
  [[nodiscard]] bool profiler_attached() const {
    return measured() != nullptr && measured()->profiler_attached;
  }
  [[nodiscard]] bool has_published_limits() const {
    return limits && (from_trace() || predicted() != nullptr) && environment.on_gpu();
  }
  /// Returns the whole runs as one point of a sweep.
  [[nodiscard]] SweepPoint as_point(std::int64_t batch, std::int64_t size) const;
  /// Hands the units' times and the timeline's bars to the file's nodes. No time is shared out or
  /// rescaled. `environment` must already name the device.
  void add_times(const std::vector<TimedGroup>& groups, Times times);
  /// Replaces each node that the timeline and the idle times name. A null id stays null.
  void map_nodes(const std::function<NodeId(NodeId)>& new_node);
  /// Whether each node is timed at most once, and every series has a value per run.
  [[nodiscard]] bool fits(const Graph& graph) const;
};

struct NodeTiming {
  /// The node's time. In a fused group, only the costliest member has a time. It is also absent for
  /// a node that did not run.
  std::optional<Spread> latency;
  NodeId fused_into;
  std::int32_t timed = -1;  ///< The node's index in `Recording::timed`, if it ran.
  Work work;                ///< The work of the node's whole group.
  std::optional<Arithmetic> arithmetic;
  std::optional<RooflinePoint> roofline;
  std::string fused_as;  ///< The operator that ran for its group, if its own name would mislead.
  bool unknown = false;  ///< The node's cost is unknown, so no time can be predicted.

  /// Returns the achieved rate of `Work::flops` or `Work::bytes`.
  [[nodiscard]] std::optional<double> per_second(std::optional<double> Work::* amount) const;
};

struct Timings {
  Recording recording;
  Spread latency;  ///< The plain runs' spread, or a prediction with its interval.
  IdVector<NodeId, NodeTiming> nodes;
  IdVector<GroupId, std::optional<double>> groups;  ///< The summed medians inside each module.
  double nodes_us = 0;
  double fell_back_us = 0;  ///< The part of `nodes_us` that a GPU run spent on the CPU.
  double unattributed_us = 0;
  std::vector<TimePart> overheads;

  [[nodiscard]] const Environment& environment() const { return recording.environment; }
  /// The device, and the source unless the times were measured.
  [[nodiscard]] Message device_and_source() const;
  /// Null for a node that did not run.
  [[nodiscard]] const TimedNodes* timed(NodeId node) const;
  [[nodiscard]] bool noisy() const;
  /// True if other work on the machine has slowed the runs so much that no verdict can rest on
  /// them.
  [[nodiscard]] bool busy() const;
  /// The time for which a GPU waited for the host in a run with no profiler.
  [[nodiscard]] double idle_us() const;
  /// The idle time on a GPU, or the time between nodes on a CPU, divided by its causes.
  [[nodiscard]] std::vector<IdleTime> idle_times() const;
  /// Whether any node was free to multiply in TF32.
  [[nodiscard]] bool used_tf32() const;
  /// Sentences on what makes these figures less certain.
  [[nodiscard]] std::vector<Message> caveats() const;
};

Timings summarize(const Graph& graph, const Counts& counts, Recording recording);

/// What a node ran as: its own operator, unless its group was fused into one of another name.
const std::string& operator_of(const Graph& graph, const Timings* profile, NodeId node);

/// Returns the number of runs to measure, given that one run takes `run_us`. That many runs are
/// made with the profiler, and as many again without it.
int planned_runs(const RunSettings& settings, double run_us);

/// The weights and inputs that lie on the device before a run, at the type `cast`.
std::int64_t resident_bytes(const Graph& graph, DType cast);

}  // namespace layerheat
