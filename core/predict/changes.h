// Predicts a graph after a change that people are advised to make.
#pragma once

#include "core/predict/predict.h"

namespace layerheat::predict {

/// Returns the GPU that the times are of, if it is in the catalogue or the user described it.
std::optional<GpuSpec> gpu_of(const Recording& recording);

/// Predicts the model with channels last in all of its convolutions.
Result<Recording> forecast_channels_last(const Analysis& analysis, const GpuSpec& gpu,
                                         Precision precision);

struct AttentionSizes {
  DType dtype = DType::float32;
  std::int64_t heads = 1;  ///< Summed over the batch.
  std::int64_t queries = 1;
  std::int64_t keys = 1;
  std::int64_t key_width = 1;
  std::int64_t value_width = 1;
  bool masked = false;
};

/// Returns the time of one call of scaled_dot_product_attention.
double fused_attention_us(const AttentionSizes& sizes, const GpuSpec& gpu);

/// Returns a node's predicted time, had its products' sizes been padded to multiples of 8.
double aligned_us(std::span<const Term> terms, const GpuSpec& gpu);

}  // namespace layerheat::predict
