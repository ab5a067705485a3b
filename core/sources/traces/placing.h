// Lays a trace's times on the graph of a model file.
#pragma once

#include "core/sources/traces/traces.h"

namespace layerheat::traces {

/// Returns the recording, with the model's nodes in place of the trace's. What has no place there
/// is unattributed. A trace of another model, or of other input sizes, is refused with the
/// evidence.
Result<Recording> place(Trace trace, const Graph& model, const Counts& counts);

// The ways to find where a trace's nodes lie in a model. They throw a `Failure`.
std::vector<Placed> place_by_alignment(const Trace& trace, const Graph& model,
                                       const Counts& counts);
std::vector<Placed> place_tensorrt(const Trace& trace, const Graph& model, const Counts& counts);
std::vector<Placed> place_onnx_runtime(const Trace& trace, const Graph& model,
                                       const Counts& counts);

[[noreturn]] void refuse_other_model(const Message& evidence);
[[noreturn]] void refuse_other_sizes(const Message& evidence);

}  // namespace layerheat::traces
