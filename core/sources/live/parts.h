// The parts of reading a recording. They throw a `Failure`, or the JSON library's exception.
#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>

#include "core/timing/analysis/analysis.h"
#include "core/timing/events/events.h"

namespace layerheat::live {

using Json = nlohmann::json;

/// What one recorded call came to. The repeated calls of a function's modules share their nodes.
struct CountedCall {
  NodeId node;
  std::int64_t macs = 0;
  bool copies = false;  ///< It only moves data.
};

struct CountedGraph {
  Graph graph;
  std::vector<CountedCall> calls;
  std::unordered_map<std::int64_t, TensorId> tensors;  ///< By their numbers in the recording.
};

TensorType tensor_type_of(const Json& entry);

CountedGraph graph_of(const Json& recording);

/// Reads the recording of a block of code, whose trace lies in `folder`.
Analysis read_block(const Json& recording, const std::filesystem::path& folder);

/// Reads the samples of the module's tensors, whose file lies in `folder`.
RecordedValues values_of(const Json& recording, const std::filesystem::path& folder,
                         const CountedGraph& counted);

struct JoinedSteps {
  Recording recording;  ///< Only the whole steps are runs of this recording.
  std::size_t steps = 0;
  std::size_t whole_steps = 0;              ///< The steps that have all their kernels.
  std::vector<std::string> direct_kernels;  ///< The kernels that no operator launched.
};

JoinedSteps join_steps(const Events& events, const Json& recording, const CountedGraph& counted,
                       const Counts& counts);

/// Returns the memory of the trace's one step.
std::optional<StepMemory> join_memory(const Events& events, const Json& recording,
                                      const CountedGraph& counted, const Counts& counts);

/// Returns the memory that the recorder followed, which it does in a training step.
std::optional<StepMemory> counted_memory(const Json& recording, const CountedGraph& counted);
/// Returns the memory that the profiler measured. Its trace lies in `folder`.
std::optional<StepMemory> profiled_memory(const Json& recording,
                                          const std::filesystem::path& folder,
                                          const CountedGraph& counted, const Counts& counts);

/// Returns the times of the trace in `folder`. Adds to the graph what that trace shows it to lack.
Recording times_of(const Json& recording, const std::filesystem::path& folder,
                   CountedGraph& counted);

}  // namespace layerheat::live
