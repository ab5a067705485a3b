// How an inference server runs a decoder: its fused kernels, and how each divides among GPUs. These
// hold for any batch, length and number of GPUs, so a prediction for another needs no new graph.
#pragma once

#include <algorithm>
#include <map>
#include <optional>

#include "core/model/graph/graph.h"

namespace layerheat {

/// The GPUs that one machine holds. More than these are joined by a network.
constexpr int gpus_in_a_machine = 8;
constexpr int most_gpus = 64;

/// The number format of a kernel's weights or cache. The names are those of saved files.
enum class Storage : std::uint8_t {
  bits16,
  bits32,
  fp8,
  int8,
  fp4,
  packed  ///< Integers that the kernel unpacks, and multiplies in 16 bits.
};

/// The sizes are those of the whole layer, before it is divided among GPUs.
struct ServerKernel {
  /// The names are those of saved files.
  enum class Type : std::uint8_t {
    pointwise,  ///< A norm, an activation, a copy or the like. It moves `bytes` for each token.
    product,    ///< Its matrix has `inputs` × (`outputs` + `kv_outputs`) weights.
    experts,    ///< Each of `count` experts has `inputs` × `outputs` weights.
    /// `count` heads read `kv_parts` cached heads. Keys are `inputs` wide, and values `outputs`.
    attention,
    /// A prompt is attention as above. To decode, all heads read one vector of `kv_outputs`.
    latent_attention,
    index_scores,  ///< `count` heads of width `inputs` score each cached token.
    delta_rule,    ///< `count` heads each have a state of `inputs` × `outputs`.
    mamba_scan,    ///< It has the sizes of `delta_rule`.
    all_reduce,    ///< It sums `bytes` for each token over the GPUs.
    sampling       ///< It chooses the next tokens, and stands for the server's work between steps.
  };

  Type type = Type::pointwise;
  Storage storage = Storage::bits16;
  std::int64_t parts = 1;  ///< The most GPUs that can share the work. With 1, each does all of it.
  std::int64_t kv_parts = 1;  ///< The most GPUs that can share the keys and values.
  std::int64_t inputs = 0;
  std::int64_t outputs = 0;
  std::int64_t kv_outputs = 0;
  std::int64_t count = 0;
  std::int64_t chosen = 0;  ///< The experts that a token visits, or the most keys that it sees.
  /// The size of one weight, or of one element of the cache, unless the type says otherwise.
  /// Negative if it is unknown.
  double bytes = 0;
  bool splits_inputs = false;      ///< True if each GPU takes some of a product's inputs.
  bool once_per_sequence = false;  ///< True if it runs on a prompt's last token only.

  auto operator<=>(const ServerKernel&) const = default;
};

struct Served {
  struct Launch {
    std::int32_t kernel = 0;  ///< An index into `kernels`.
    /// The nodes that it computes, sorted. An all-reduce has none in the graph for one GPU.
    std::vector<NodeId> nodes;
  };

  std::vector<ServerKernel> kernels;  ///< Each differs from the others.
  std::vector<Launch> launches;
  /// The bytes of the weights that GPUs can share, by the most GPUs that can.
  std::map<std::int64_t, std::int64_t> split_bytes;
  std::vector<int> gpu_counts{1};  ///< The numbers of GPUs that the heads divide among, ascending.
  std::optional<int> gpus;         ///< The number of GPUs that the user asked for.

  /// Whether every figure is in its range, and every node is in the graph at most once.
  [[nodiscard]] bool fits(const Graph& graph) const;
};

/// Returns one GPU's share of something that at most `parts` GPUs can share.
inline double share_of(std::int64_t parts, int gpus) {
  return 1 / static_cast<double>(std::min<std::int64_t>(parts, gpus));
}

}  // namespace layerheat
