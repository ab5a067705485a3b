// A language model as its configuration and the headers of its weights describe it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/sources/decoders/checkpoint.h"
#include "core/sources/decoders/families.h"

namespace layerheat::decoders {

struct Layer {
  bool slides = false;  ///< It attends to the last `Decoder::window` tokens only.
  bool has_experts = false;

  friend auto operator<=>(const Layer&, const Layer&) = default;
};

/// Keys and values are cached as one short vector per token, and expanded when they are used.
struct Latent {
  std::int64_t query_rank = 0;  ///< 0 if queries take one projection.
  std::int64_t rank = 0;
  std::int64_t value_width = 0;
};

struct Experts {
  std::int64_t count = 0;
  std::int64_t chosen = 0;  ///< By each token.
  std::int64_t inner = 0;
  std::optional<std::int64_t> shared_inner;
  bool normalizes = true;  ///< The chosen experts' scores are made to add up to 1.
  Router router = Router::softmax;
};

/// What a configuration says of quantized weights, for those whose headers are not there.
struct Quantization {
  Packing packing = Packing::other;
  std::optional<double> least_bits;  ///< Per weight.
  bool of_head = false;
  bool of_embedding = false;
};

struct Decoder {
  const Family* family = nullptr;
  std::string body;  ///< The path of the module that holds the layers.
  std::int64_t vocabulary = 0;
  std::int64_t width = 0;
  std::int64_t inner = 0;  ///< Of a feed-forward part without experts.
  std::int64_t heads = 0;
  std::int64_t kv_heads = 0;
  std::int64_t head_width = 0;
  std::int64_t rotary_width = 0;  ///< The part of a head that is rotated.
  std::int64_t most_positions = 0;
  std::int64_t window = 0;
  std::vector<Layer> layers;
  std::optional<Latent> latent;
  Experts experts;
  std::string activation;
  bool query_bias = false;  ///< And that of keys and values.
  bool output_bias = false;
  bool feed_forward_bias = false;
  bool tied = false;
  bool tie_is_open = false;  ///< It is counted as tied, but its weights may say otherwise.
  bool multimodal = false;
  std::string_view all_projections;  ///< As in `Names`. A converter may join them, or split them.
  bool caps_scores = false;
  bool caps_logits = false;
  /// Another program than transformers runs it, and would use every tensor that is stored.
  bool has_own_code = false;
  DType dtype = DType::unknown;  ///< Of activations, and of weights that the checkpoint lacks.
  bool names_no_type = false;    ///< Then `dtype` is the usual one.
  std::optional<Quantization> quantization;
  Checkpoint checkpoint;
  Checkpoint adapter;
  bool lacks_adapter = false;  ///< The folder has an adapter whose weights cannot be read.
  Count pickled_bytes;         ///< The size of torch.save's files, if they are the only weights.
  Count projector_bytes;       ///< The size of the encoder that llama.cpp keeps beside a GGUF file.
  Count duplicate_bytes;  ///< The size of weights that are also stored and loaded in a second form.
  std::vector<Message> notes;
};

/// A function between the two products of a feed-forward part.
struct Activation {
  std::string_view op;
  int operations = 1;  ///< Per element.
  int kernels = 1;     ///< That transformers launches for it.
};

/// By its name in a configuration. Null for one that is not modelled.
const Activation* activation_called(const std::string& name);

}  // namespace layerheat::decoders
