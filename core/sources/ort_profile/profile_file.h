// The one parser of the profile that ONNX Runtime writes. The ort worker reads its own profiles
// with it, and the app reads those that users bring.
#pragma once

#include <filesystem>

#include "core/model/graph/tensor_type.h"
#include "core/sources/trace_json/json_items.h"
#include "core/timing/events/records.h"

namespace layerheat::ort_profile {

/// Each run becomes a step, and each call of a node an operator call that has the node's name. The
/// events are in the order in which they ended, and their times count from the start of profiling.
Events read_events(traces::TextSource& source);
/// Reads a file that this process has just written. Throws a `Failure` unless the file is whole.
Events read_own_events(const std::filesystem::path& file);

struct CallDetails {
  std::string op;
  std::string provider;
  std::vector<TensorType> inputs;
  std::vector<TensorType> outputs;
};

/// Parses the `details` of an operator call.
CallDetails details_of(const Events& profile, const Event& call);

/// Adds the runs after the first `warmup`, and their calls, on the clock of `origin_ns`. A node
/// that `records.executed` does not have is added to it.
void add_runs(const Events& profile, std::int64_t origin_ns, int warmup, Records& records);

}  // namespace layerheat::ort_profile
