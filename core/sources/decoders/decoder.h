// A language model as its configuration and the headers of its weights describe it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/model/graph/graph.h"
#include "core/sources/decoders/checkpoint.h"
#include "core/sources/decoders/families.h"

namespace layerheat::decoders {

enum class FeedForward : std::uint8_t { none, dense, experts, dense_and_experts };

struct Layer {
  Mixer mixer = Mixer::attention;
  FeedForward feed_forward = FeedForward::dense;
  bool slides = false;  ///< True if the layer attends only to the last `Decoder::window` tokens.
  bool rotates = true;  ///< False if its attention has no rotary embedding.
  /// True if it uses the keys and values of the last layer of its kind that made some. Sparse
  /// attention uses that layer's selection of tokens instead.
  bool shares = false;
  bool keys_are_values = false;  ///< True if one projection makes both.
  std::int64_t kv_heads = 0;
  std::int64_t head_width = 0;
  std::int64_t rotary_width = 0;  ///< The part of a head that is rotated.
  std::int64_t inner = 0;         ///< The hidden width of a feed-forward part without experts.

  friend auto operator<=>(const Layer&, const Layer&) = default;
};

/// The sizes of a mixer with a state. Each head's state is `key_width` × `value_width`.
struct Recurrence {
  std::int64_t heads = 0;
  std::int64_t key_heads = 0;  ///< Mamba calls them groups.
  std::int64_t key_width = 0;
  std::int64_t value_width = 0;
  std::int64_t filter = 0;  ///< The length of the causal convolution.
  bool filter_bias = false;
  bool bias = false;  ///< True if the projections have one.
};

/// A small attention that scores the earlier tokens, so that the main one reads only the best.
struct Indexer {
  std::int64_t heads = 0;
  std::int64_t width = 0;
  std::int64_t chosen = 0;
};

/// A second embedding, with a short vector for each layer.
struct LayerInputs {
  std::int64_t vocabulary = 0;
  std::int64_t width = 0;
};

/// Keys and values are cached as one short vector per token, and expanded when they are used.
struct Latent {
  std::int64_t query_rank = 0;  ///< 0 if queries take one projection.
  std::int64_t rank = 0;
  std::int64_t value_width = 0;
};

struct Experts {
  std::int64_t count = 0;
  std::int64_t chosen = 0;  ///< The number of experts that each token is routed to.
  std::int64_t inner = 0;
  std::optional<std::int64_t> shared_inner;
  std::optional<std::int64_t> latent_width;  ///< Set if the experts work on narrower vectors.
  bool has_correction = true;                ///< True if a sigmoid router stores one.
  bool normalizes = true;  ///< True if the chosen experts' scores are scaled to add up to 1.
  Router router = Router::softmax;
};

/// What a configuration says about quantized weights. It is used for weights whose headers are
/// missing.
struct Quantization {
  Packing packing = Packing::other;
  std::optional<double> least_bits;  ///< A lower bound on the bits per weight.
  bool includes_head = false;
  bool includes_embedding = false;
  std::vector<std::string> skipped;  ///< The modules that keep their type, as shell patterns.
  std::string variant;  ///< The quantizer's name for its layout, such as gptq_v2 or gemm.
  Shape block;          ///< The rows and columns that share a scale, if the settings give both.
};

struct Decoder {
  const Family* family = nullptr;
  std::string body;  ///< The path of the module that holds the layers.
  std::string head = "lm_head";
  std::int64_t vocabulary = 0;
  std::int64_t width = 0;
  std::int64_t heads = 0;
  std::int64_t most_positions = 0;
  std::int64_t window = 0;
  std::vector<Layer> layers;
  std::optional<Latent> latent;
  Indexer indexer;
  Recurrence recurrence;
  std::optional<LayerInputs> layer_inputs;
  Experts experts;
  HeadNorms head_norms = HeadNorms::none;
  std::string activation;
  bool query_bias = false;  ///< Also applies to the keys and values.
  bool output_bias = false;
  bool feed_forward_bias = false;
  bool tied = false;
  /// True if the head is assumed to be tied, but the weight files may show otherwise.
  bool tie_is_uncertain = false;
  bool multimodal = false;
  /// The params of a multimodal model's encoders, if its configuration gives them.
  Count encoder_params = Count::unknown();
  /// Like `Names::all_projections`, but a converter may have joined or split the projections.
  std::string_view all_projections;
  bool caps_scores = false;
  bool caps_logits = false;
  /// True if a program other than transformers runs the model, and would use every stored tensor.
  bool has_own_code = false;
  /// The type of activations, and of weights that the checkpoint lacks.
  DType dtype = DType::unknown;
  bool names_no_type = false;  ///< True if the files name no type, so that `dtype` is a default.
  std::optional<Quantization> quantization;
  Checkpoint checkpoint;
  Checkpoint adapter;
  bool lacks_adapter = false;  ///< The folder has an adapter whose weights cannot be read.
  Count pickled_bytes;         ///< The size of torch.save's files, if they are the only weights.
  Count projector_bytes;       ///< The size of the encoder that llama.cpp keeps beside a GGUF file.
  Count duplicate_bytes;  ///< The size of weights that are also stored and loaded in a second form.
  std::vector<Message> notes;
  std::vector<Property> metadata;
  std::vector<std::filesystem::path> weight_files;
};

/// The activation function of a feed-forward part.
struct Activation {
  std::string_view op;
  int operations = 1;  ///< Per element.
  int kernels = 1;     ///< The number of kernels that transformers launches for it.
};

/// Looks up an activation by its name in a configuration. Returns null if it is not modelled.
const Activation* activation_called(const std::string& name);

}  // namespace layerheat::decoders
