// Finds a model's repeated layers in a bare sequence of kernels.
#pragma once

#include <span>
#include <vector>

#include "core/timing/events/kernel_roles.h"

namespace layerheat::traces {

/// Where one layer of a transformer lies in a sequence. The members are ascending positions.
struct LayerCuts {
  std::size_t begin = 0;      ///< The norm before the attention.
  std::size_t attention = 0;  ///< The first position after that norm.
  std::size_t core = 0;       ///< The attention's own first kernel.
  std::size_t middle = 0;     ///< The norm before the MLP.
  std::size_t mlp = 0;        ///< The first position after that norm.
  std::size_t end = 0;        ///< The next layer's first norm, or the model's last norm.
};

/// Counts the attention layers. Attention kernels with no product between them are one layer's.
std::size_t attention_layers(std::span<const KernelRole> roles);

/// Cuts a sequence at the norms between its blocks. Returns nothing unless each attention is
/// followed by a product, a norm, the MLP's products and another norm.
std::vector<LayerCuts> transformer_layers(std::span<const KernelRole> roles);

/// A stretch of a sequence that repeats.
struct Repetition {
  std::size_t first = 0;
  std::size_t length = 0;  ///< 0 if nothing repeats.
  std::size_t times = 0;
};

/// Finds the shortest stretch that covers over half of the sequence in at least three repeats.
Repetition find_repetition(std::span<const std::int32_t> names);

}  // namespace layerheat::traces
