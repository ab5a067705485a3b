// Lays a trace's times on the graph of a model file.
#pragma once

#include "core/sources/traces/traces.h"

namespace layerheat::traces {

/// Returns the recording, with the model's nodes in place of the trace's. What has no place there
/// is unattributed. A trace of another model, or of other input sizes, is refused with the
/// evidence.
Result<Recording> place(Trace trace, const Graph& model, const Counts& counts,
                        bool is_decoder = false);

// The ways to find where a trace's nodes lie in a model. They throw a `Failure`.
std::vector<Placed> place_by_alignment(const Trace& trace, const Graph& model,
                                       const Counts& counts);
std::vector<Placed> place_tensorrt(const Trace& trace, const Graph& model, const Counts& counts);
std::vector<Placed> place_onnx_runtime(const Trace& trace, const Graph& model,
                                       const Counts& counts);

struct LayerPlaces {
  std::vector<Placed> places;
  bool sizes_agree = false;  ///< The trace has shapes, and they are the model's.
  bool is_shard = false;     ///< The layers exchange data, so the GPU has only a share of the work.
};
LayerPlaces place_by_layers(const Trace& trace, const Graph& model, const Counts& counts);

[[noreturn]] void refuse_other_model(const Message& evidence);
[[noreturn]] void refuse_other_sizes(const Message& evidence);

}  // namespace layerheat::traces
