// Predicts a model's times on a GPU that the user need not have. docs/predicting.md has the method.
#pragma once

#include "core/timing/analysis/analysis.h"
#include "core/timing/gpus/gpus.h"

namespace layerheat::predict {

/// Predicts the times in PyTorch's eager mode, or for a served decoder in a server. Fails if no
/// node has a known cost. With `fuses`, an ONNX graph has the kernels that a runtime makes of it.
Result<Recording> forecast(const Analysis& analysis, const GpuSpec& gpu, Precision precision,
                           bool fuses = true);

}  // namespace layerheat::predict
