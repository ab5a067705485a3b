// Predicts a graph after a change that people are advised to make.
#pragma once

#include "core/predict/attention_sites.h"
#include "core/predict/predict.h"

namespace layerheat::predict {

/// Returns the GPU that the times are of, if it is in the catalogue or the user described it.
std::optional<GpuSpec> gpu_of(const Recording& recording);

/// Predicts the model with channels last in all of its convolutions.
Result<Recording> forecast_channels_last(const Analysis& analysis, const GpuSpec& gpu,
                                         Precision precision);

/// Returns the time of one fused kernel for all calls of the site, multiplying in `dtype`.
double fused_attention_us(const Analysis& analysis, const AttentionSite& site, DType dtype,
                          const GpuSpec& gpu);

/// Returns a node's predicted time, had its products' sizes been padded to multiples of 8.
double aligned_us(std::span<const Term> terms, const GpuSpec& gpu);

}  // namespace layerheat::predict
