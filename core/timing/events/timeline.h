// What a runtime's profiler saw, in our own terms, and the time per run that follows from it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/base/result.h"

namespace layerheat {

/// A unit is one thing that the runtime executes: a node, or several that it fused.
constexpr std::int32_t no_unit = -1;

/// An interval on a host thread.
struct Span {
  std::int32_t unit = no_unit;
  std::int64_t thread = 0;
  std::int64_t start_ns = 0;
  std::int64_t end_ns = 0;
};

/// The host call that queued work on the GPU.
struct Launch {
  std::uint64_t correlation = 0;
  std::int64_t thread = 0;
  std::int64_t start_ns = 0;
};

struct DeviceWork {
  enum class Type : std::uint8_t {
    kernel,
    transfer
  };  ///< A transfer crosses between host and GPU.
  Type type = Type::kernel;
  std::uint64_t correlation = 0;
  std::string name;
  std::int64_t start_ns = 0;
  std::int64_t end_ns = 0;
};

/// Records may come in any order.
struct Timeline {
  bool on_gpu = false;
  std::vector<Span> runs;  ///< Each ends after the device has finished.
  std::vector<Span> calls;
  std::vector<Launch> launches;
  std::vector<DeviceWork> work;
  std::set<std::int32_t> host_units;  ///< Units of a GPU run that computed on the CPU.
  std::uint64_t dropped_records = 0;
};

/// Microseconds, one value per run.
using Samples = std::vector<double>;

struct UnitSamples {
  Samples time;
  std::int64_t calls = 0;  ///< Over all runs.
  std::set<std::string> kernels;
  bool on_host = false;  ///< Computed on the CPU.
};

/// In each run, the units, the overheads and `unattributed` add up to `run`.
struct Trace {
  Samples run;
  std::map<std::int32_t, UnitSamples> units;
  std::map<std::string, Samples> overheads;
  Samples unattributed;

  void append(const Trace& later);
  /// Moves what a profiler on the CPU adds to each call into the overhead `profiler`. A call keeps
  /// `least_us`, if it took that long.
  void take_out_profiler(double cost_us, double least_us);
};

/// Per launch, the index of the innermost call that was open on its thread when it began, or -1.
std::vector<std::int64_t> owners(const std::vector<Span>& calls,
                                 const std::vector<Launch>& launches);

/// On the CPU a unit gets its own time, less that of the units inside it. On a GPU it gets the time
/// of the kernels that it launched, however late they ran.
Result<Trace> to_trace(Timeline timeline);

}  // namespace layerheat
