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
  softmax,        ///< A softmax over all experts, before some are chosen.
  sigmoid,        ///< A sigmoid, with a stored correction of each expert's score.
  chosen_softmax  ///< A softmax over the chosen experts only.
};

/// The names of a family's modules. An empty name means that the family lacks the module.
struct Names {
  std::string_view body = "model";
  std::string_view tokens = "embed_tokens";
  /// The position embedding. Without one, the family uses rotary embeddings.
  std::string_view positions;
  std::string_view layers = "layers";
  std::string_view last_norm = "norm";
  std::string_view before_attention = "input_layernorm";
  std::string_view attention = "self_attn";
  std::string_view all_projections;  ///< A fused projection of queries, keys and values.
  std::string_view attention_output = "o_proj";
  std::string_view after_attention;
  std::string_view before_feed_forward = "post_attention_layernorm";
  std::string_view gate = "gate_proj";
  /// Empty if `gate` computes both the gate and the up projection.
  std::string_view up = "up_proj";
  std::string_view activation = "act_fn";
  std::string_view down = "down_proj";
  std::string_view after_feed_forward;
  std::string_view router = "gate";
  std::string_view shared_expert;
  std::string_view shared_gate;
};

/// The suffixes of the class names that differ between families.
struct Classes {
  std::string_view model = "ForCausalLM";
  std::string_view layer = "DecoderLayer";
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
  bool layer_norm = false;  ///< True for layer norms with a bias; other families have RMS norms.
  bool transposed = false;  ///< True if matrices are stored as inputs × outputs.
  /// True if queries, keys and values always have a bias, even where attention's output has none.
  bool query_bias = false;
  bool head_norms = false;  ///< True if each head's queries and keys are normalized.
  bool scales_tokens = false;
  bool sinks = false;  ///< A learned score per head takes part in the softmax.
  bool expert_bias = false;
};

std::span<const Family> families();
/// Returns the family with this `model_type`, or null.
const Family* family_of(std::string_view model_type);

}  // namespace layerheat::decoders
