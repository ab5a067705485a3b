// Predicts a decoder's times in an inference server. docs/serving.md has the method.
#pragma once

#include "core/timing/analysis/analysis.h"
#include "core/timing/gpus/gpus.h"

namespace layerheat::predict {

// Each of these requires a decoder that is served.

/// Returns the number of GPUs that the user asked for, or else as many as the model needs.
int gpus_to_serve(const Analysis& analysis, const GpuSpec& gpu);

/// Returns the times of a server, without those of the nodes. It is fast enough for every GPU at
/// once. The times are absent if the model does not fit, or if the size of a weight is unknown.
std::optional<Serving> serving_times(const Analysis& analysis, const GpuSpec& gpu, int gpus);

/// Predicts the analysis's pass, node by node. A `precision` of 16 bits narrows the products that
/// are in float32.
Result<Recording> forecast_served(const Analysis& analysis, const GpuSpec& gpu,
                                  Precision precision);

}  // namespace layerheat::predict
