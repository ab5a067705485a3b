// Reads the profile that ONNX Runtime writes.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/model/graph/tensor_type.h"
#include "core/sources/wire/onnx_wire.h"
#include "core/timing/events/timeline.h"

namespace layerheat::ort_runtime {

/// One whole run, or one call of a node. Times count from the start of profiling.
struct Event {
  std::string node;  ///< Empty for a whole run.
  std::int64_t thread = 0;
  std::int64_t start_us = 0;
  std::int64_t duration_us = 0;
  bool on_cpu = true;
  std::vector<TensorType> outputs;
};

/// In the order in which they ended. The file can hold a million events, so no tree is built of it.
std::vector<Event> read_events(const std::filesystem::path& file, bool with_outputs);

/// Adds the runs after the first `warmup`, and their calls, on the clock of `origin_ns`. Unit N is
/// executed[N]; a node that the saved model does not show is added to it.
void add_events(Timeline& timeline, const std::vector<Event>& events, std::int64_t origin_ns,
                int warmup, std::vector<NodeOutline>& executed);

}  // namespace layerheat::ort_runtime
