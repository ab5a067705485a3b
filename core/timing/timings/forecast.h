// What predicted timings have beside their times: how each came about, and how far to trust them.
#pragma once

#include "core/model/costs/decoding.h"
#include "core/model/graph/graph.h"

namespace layerheat {

/// The kinds of kernel that have efficiencies of their own. Those that multiply come first.
enum class KernelKind : std::uint8_t {
  convolution,
  pointwise_convolution,
  first_convolution,  ///< Over the few channels of an image.
  grouped_convolution,
  depthwise_convolution,
  wide_depthwise_convolution,
  channels_last_depthwise,
  product,
  thin_product,
  unaligned_product,
  batched_product,
  attention,
  masked_attention,
  decoding_attention,  ///< Of one query. It streams the cache as a thin product does its weights.
  batch_norm,
  layer_norm,
  group_norm,
  softmax,
  reduction,
  max_pool,
  average_pool,
  elementwise,
  strided_elementwise,
  cast,
  strided_copy,
  transposing_copy,
  layout_change,  ///< To channels last and back, around a convolution on tensor cores.
  concatenation,
  gather,
  resampling
};

Message kernel_kind_words(KernelKind kind);

/// The time of some kernels of one node: a roofline with a rounded corner, and a fixed cost for
/// each.
struct Term {
  KernelKind kind = KernelKind::elementwise;
  double compute_us = 0;  ///< At the published peak, with whole tiles.
  double memory_us = 0;   ///< At the published bandwidth, and faster for what the cache holds.
  double compute_efficiency = 1;
  double memory_efficiency = 1;
  double kernels = 1;
  double kernel_us = 0;

  [[nodiscard]] double time_us() const;
  /// Its figures, with their working.
  [[nodiscard]] Message words() const;
};

/// Nine in ten true times lie between its ends.
struct Interval {
  double low_us = 0;
  double high_us = 0;
};

struct Forecast {
  Interval interval;
  std::vector<NodeId> unknown;  ///< Sorted. These have no time, so the total is a lower bound.
  bool partial = false;         ///< For that reason, or because work is missing from the graph.
  MemoryUse memory;             ///< At the precision of the prediction.
  /// Of a decoder: the latency of the phase that is not shown, at the same length.
  std::optional<double> other_phase_us;
};

}  // namespace layerheat
