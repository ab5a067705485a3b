// Lays a trace's times on the graph of a model file.
#pragma once

#include "core/sources/traces/traces.h"

namespace layerheat::traces {

/// The recording, with the model's nodes in place of the trace's. What has no place there is
/// unattributed. A trace of another model, or of other input sizes, is refused with the evidence.
Result<Recording> place(Imported trace, const Graph& model, const Counts& counts);

/// Nodes of the trace whose time belongs to some nodes of the model, or to an overhead.
struct Placed {
  std::vector<NodeId> of_trace;
  std::vector<NodeId> of_model;
  std::string overhead;
};

// The ways to find those. They throw a `Failure`.
std::vector<Placed> place_by_alignment(const Imported& trace, const Graph& model,
                                       const Counts& counts);
std::vector<Placed> place_tensorrt(const Imported& trace, const Graph& model, const Counts& counts);
std::vector<Placed> place_onnx_runtime(const Imported& trace, const Graph& model,
                                       const Counts& counts);

[[noreturn]] void refuse_other_model(const Message& evidence);
[[noreturn]] void refuse_other_sizes(const Message& evidence);

}  // namespace layerheat::traces
