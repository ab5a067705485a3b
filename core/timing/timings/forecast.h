// The terms that a predicted time is the sum of.
#pragma once

#include "core/model/graph/graph.h"

namespace layerheat {

/// The kinds of kernel that have efficiencies of their own. The multiplying kinds come first.
enum class KernelKind : std::uint8_t {
  convolution,
  pointwise_convolution,
  first_convolution,  ///< A convolution over the few channels of an image.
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
  decoding_attention,  ///< With one query. It streams the cache as a thin product does its weights.
  batch_norm,
  layer_norm,
  group_norm,
  softmax,
  long_softmax,
  reduction,
  max_pool,
  average_pool,
  elementwise,
  strided_elementwise,
  cast,
  strided_copy,
  transposing_copy,
  layout_change,  ///< A copy to or from channels last, for a convolution on tensor cores.
  concatenation,
  gather,
  resampling,
  // The kernels of an inference server. A number is that of the bits of its weights or cache.
  product16,
  product8,
  product4,
  quantizing8,  ///< It converts the activations before such a product.
  quantizing4,
  experts16,
  experts8,
  experts4,
  packed_experts,
  expert_rows,  ///< The tokens that go to the experts and come back.
  prompt_attention,
  prompt_heads,  ///< The queries, keys, values and results of a prompt's attention.
  cached_attention16,
  cached_attention8,
  latent_attention,
  token_selection,
  scan_step,
  prompt_scan,
  pointwise,
  all_reduce,
  pcie_all_reduce,
  // These two are only a time.
  other_prompts,
  scheduling
};

constexpr std::size_t eager_kinds = static_cast<std::size_t>(KernelKind::product16);

Message kernel_kind_words(KernelKind kind);

/// One part of a node's predicted time, for its kernels of one kind. The time is a smooth maximum
/// of the compute time and the memory time (the cube root of the sum of their cubes), plus a fixed
/// cost per kernel.
struct Term {
  KernelKind kind = KernelKind::elementwise;
  double compute_us = 0;  ///< At the published peak, with whole tiles.
  double memory_us = 0;   ///< At the published bandwidth, and faster for what the cache holds.
  double compute_efficiency = 1;
  double memory_efficiency = 1;
  double kernels = 1;
  double kernel_us = 0;

  [[nodiscard]] double time_us() const;
  /// Spells out the sum, so that a reader can follow the estimate.
  [[nodiscard]] Message words() const;
};

/// A range that holds the true time nine times in ten.
struct Interval {
  double low_us = 0;
  double high_us = 0;
};

}  // namespace layerheat
