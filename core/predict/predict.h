// A model's times on a GPU that need not be there. docs/predicting.md has the method.
#pragma once

#include "core/timing/analysis/analysis.h"
#include "core/timing/gpus/gpus.h"

namespace layerheat::predict {

/// For PyTorch's eager mode. An error if no node has a known cost.
Result<Recording> forecast(const Analysis& analysis, const GpuSpec& gpu, Precision precision);

}  // namespace layerheat::predict
