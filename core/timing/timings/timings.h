// A model's latency, as a whole and per node.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/timing/events/fusion.h"
#include "core/timing/events/origin.h"
#include "core/timing/events/timeline.h"
#include "core/timing/roofline/limits.h"
#include "core/timing/roofline/roofline.h"
#include "core/timing/roofline/settings.h"
#include "core/timing/timings/forecast.h"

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
  std::optional<Arithmetic> arithmetic;  ///< Of imported times, where their file tells.
  std::vector<Term> terms;               ///< Of a predicted time: its parts.
  double bytes = 0;  ///< Of a predicted time: those of its own kernel, without casts and copies.

  /// Whether they exchange data with other GPUs.
  [[nodiscard]] bool communicates() const;
};

/// The model at one size of a sweep, with no profiler.
struct SweepPoint {
  std::int64_t batch = 1;
  Samples runs;  ///< Empty if it could not run.
  std::optional<std::int64_t> peak_memory_bytes;
  Message problem;
  std::int64_t size = 1;             ///< Of the swept dimension.
  std::optional<Interval> interval;  ///< Of a predicted time.

  [[nodiscard]] Spread spread() const;
};

/// Where times come from: our own run, another profiler's file, or a model of the device.
enum class Source : std::uint8_t { measured, imported, predicted };

Message source_words(Source source);

/// What may have slowed the runs that had no profiler.
struct Conditions {
  /// The CPU time that they got, over that which they could have used. Absent if nobody measured
  /// it.
  std::optional<double> cpu_share;
  bool profiler_attached = false;  ///< An earlier profile had left CUPTI in the way of each launch.
};

/// All that was found, and nothing that follows from it. A saved analysis keeps this.
struct Recording {
  Source source = Source::measured;
  Environment environment;
  RunSettings settings;
  Samples plain_runs;  ///< With no profiler attached.
  Samples profiled_runs;
  std::vector<TimedNodes> timed;
  std::map<std::string, Samples> overheads;
  Samples unattributed;
  std::optional<std::int64_t> peak_memory_bytes;
  std::optional<Limits> limits;
  std::vector<SweepPoint> sweep;
  std::vector<Message> warnings;
  std::string swept;  ///< The name of the sweep's dimension; empty for the batch.
  TraceOrigin origin;
  Forecast forecast;  ///< Of predicted times, which are one run.
  Conditions conditions;

  /// Those have no runs without a profiler, and no settings.
  [[nodiscard]] bool imported() const { return source == Source::imported; }
  [[nodiscard]] bool predicted() const { return source == Source::predicted; }
  /// Imported times, and a live module's. Those have an `origin`.
  [[nodiscard]] bool from_trace() const { return imported() || origin.placed_share; }
  [[nodiscard]] bool has_published_limits() const {
    return limits && (from_trace() || predicted()) && environment.on_gpu();
  }

  /// Hands the runtime's units to the file's nodes. No time is shared out or rescaled.
  void attribute(const std::vector<TimedGroup>& groups, const Trace& trace);
  /// Whether each node is timed at most once, and every series has a value per run.
  [[nodiscard]] bool fits(const Graph& graph) const;
};

struct NodeTiming {
  /// Absent for a node that did not run, and for the members of a fused group but its costliest.
  std::optional<Spread> latency;
  NodeId fused_into;
  std::int32_t timed = -1;  ///< Its place in `Recording::timed`, if it ran.
  Work work;                ///< Of its whole group.
  std::optional<Arithmetic> arithmetic;
  std::optional<RooflinePoint> roofline;
  std::string fused_as;  ///< The operator that ran for its group, if its own name would mislead.
  bool unknown = false;  ///< Its cost is, so it has no predicted time.

  /// What was achieved of `Work::flops` or `Work::bytes`.
  [[nodiscard]] std::optional<double> per_second(std::optional<double> Work::* amount) const;
};

struct Overhead {
  std::string kind;
  double latency_us = 0;
};

struct Timings {
  Recording recording;
  Spread latency;  ///< Of the plain runs, or a prediction with its interval.
  IdVector<NodeId, NodeTiming> nodes;
  IdVector<GroupId, std::optional<double>> groups;  ///< The summed medians inside each module.
  double nodes_us = 0;
  double fell_back_us = 0;  ///< The part of `nodes_us` that a GPU run spent on the CPU.
  double unattributed_us = 0;
  std::vector<Overhead> overheads;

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
  /// Whether any node was free to multiply in TF32.
  [[nodiscard]] bool used_tf32() const;
  /// Sentences on what makes these figures less certain.
  [[nodiscard]] std::vector<Message> caveats() const;
};

Timings summarize(const Graph& graph, const Counts& counts, Recording recording);

/// What a node ran as: its own operator, unless its group was fused into one of another name.
const std::string& operator_of(const Graph& graph, const Timings* profile, NodeId node);

/// How many runs to measure, with and again without the profiler, if one takes `run_us`.
int planned_runs(const RunSettings& settings, double run_us);

/// The weights and inputs that lie on the device before a run, at the type `cast`.
std::int64_t resident_bytes(const Graph& graph, DType cast);

/// Whether the name is that of a kernel which exchanges data between GPUs.
bool is_collective_kernel(std::string_view kernel);

}  // namespace layerheat
