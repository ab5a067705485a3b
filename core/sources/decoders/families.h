// The families of decoders, as data. They follow the classes of transformers 5.17.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace layerheat::decoders {

/// Which layers have a sliding window, where the configuration has no `layer_types`.
enum class Sliding : std::uint8_t {
  all,            ///< Every layer, if there is a window.
  even,           ///< Layers 0, 2, 4 and so on.
  most,           ///< All layers except every `sliding_window_pattern`-th.
  late,           ///< From `max_window_layers` on.
  even_and_early  ///< The even ones before `max_window_layers`.
};

enum class Router : std::uint8_t {
  softmax,         ///< A softmax over all experts, before some are chosen.
  sigmoid,         ///< A sigmoid, with a stored correction of each expert's score.
  chosen_softmax,  ///< A softmax over the chosen experts only.
  chosen_sigmoid   ///< A sigmoid of the chosen experts' scores.
};

/// The part of a layer that lets a token see the earlier ones.
enum class Mixer : std::uint8_t {
  none,
  attention,
  latent_attention,  ///< It caches one short vector per token, for all heads.
  sparse_attention,  ///< Latent attention over the tokens that an indexer selects.
  // The rest keep a state of a fixed size.
  mamba2,
  delta_net,
  short_convolution
};

enum class HeadNorms : std::uint8_t {
  none,
  each_head,    ///< Each head's queries and keys are normalized.
  with_values,  ///< So are its values, without a weight.
  all_heads,    ///< One norm spans all heads.
  unweighted    ///< Rotated queries and keys are normalized, without a weight.
};

/// The names of a family's modules. An empty name means that the family lacks the module.
struct Names {
  std::string_view body = "model";
  std::string_view tokens = "embed_tokens";
  std::string_view positions;  ///< A learned position embedding.
  std::string_view rotary = "rotary_emb";
  std::string_view layers = "layers";
  std::string_view last_norm = "norm";
  std::string_view before_attention = "input_layernorm";
  std::string_view attention = "self_attn";
  std::string_view all_projections;      ///< A fused projection of queries, keys and values.
  std::string_view head_norm = "_norm";  ///< It follows q or k.
  std::string_view attention_output = "o_proj";
  std::string_view recurrent;  ///< A mixer that is no attention.
  std::string_view after_attention;
  std::string_view before_feed_forward = "post_attention_layernorm";
  std::string_view feed_forward = "mlp";
  std::string_view gate = "gate_proj";
  /// Empty if `gate` computes both the gate and the up projection.
  std::string_view up = "up_proj";
  std::string_view activation = "act_fn";
  std::string_view down = "down_proj";
  std::string_view after_feed_forward;
  std::string_view layer_scale;  ///< A stored factor for the layer's result.
  std::string_view router = "gate";
  /// A sigmoid router's corrections, as a path from the mixture.
  std::string_view correction = "gate.e_score_correction_bias";
  std::string_view shared_expert;
  std::string_view shared_gate;
};

/// The suffixes of the class names that differ between families.
struct Classes {
  std::string_view model = "ForCausalLM";
  std::string_view layer = "DecoderLayer";
  std::string_view recurrent;
  std::string_view mixture = "SparseMoeBlock";
  std::string_view router = "TopKRouter";
};

struct Family {
  std::string_view types;   ///< The family's values of `model_type`.
  std::string_view prefix;  ///< The prefix of the family's class names.
  /// The default settings, as JSON. An optional setting applies only to families that have a
  /// default for it.
  std::string_view defaults;
  /// JSON that maps a setting to the keys under which this family stores it. The first key found is
  /// used.
  std::string_view keys = "{}";
  Names names;
  Classes classes;
  Sliding sliding = Sliding::all;
  Router router = Router::softmax;
  Mixer recurrent = Mixer::none;  ///< The mixer of the layers that have no attention.
  HeadNorms head_norms = HeadNorms::none;
  bool layer_norm = false;  ///< True for layer norms with a bias; other families have RMS norms.
  bool transposed = false;  ///< True if matrices are stored as inputs × outputs.
  /// True if queries, keys and values always have a bias, even where attention's output has none.
  bool query_bias = false;
  bool gates_attention = false;  ///< The queries' projection also makes a gate for the result.
  bool scales_tokens = false;
  bool sinks = false;  ///< A learned score per head takes part in the softmax.
  bool expert_bias = false;
  bool experts_transposed = false;   ///< True if each expert's matrix is inputs × outputs.
  bool splits_delta_inputs = false;  ///< A delta net has four projections, in place of two.
};

std::span<const Family> families();
/// Returns the family with this `model_type`, or null.
const Family* family_of(std::string_view model_type);

}  // namespace layerheat::decoders
