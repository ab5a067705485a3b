// The families of decoders, as data. They follow the classes of transformers 5.17.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace layerheat::decoders {

/// Which layers have a sliding window, where the configuration has no `layer_types`.
enum class Sliding : std::uint8_t {
  all,            ///< If there is a window.
  even,           ///< Layers 0, 2, 4 and so on.
  most,           ///< All but each `sliding_window_pattern`-th.
  late,           ///< From `max_window_layers` on.
  even_and_early  ///< The even ones before `max_window_layers`.
};

enum class Router : std::uint8_t {
  softmax,        ///< Over all experts, before some are chosen.
  sigmoid,        ///< With a stored correction of each expert's score.
  chosen_softmax  ///< Over the chosen experts.
};

/// The names of modules. An empty one is a module that the family lacks.
struct Names {
  std::string_view body = "model";
  std::string_view tokens = "embed_tokens";
  std::string_view positions;  ///< A table of them; without one, heads are rotated.
  std::string_view layers = "layers";
  std::string_view last_norm = "norm";
  std::string_view before_attention = "input_layernorm";
  std::string_view attention = "self_attn";
  std::string_view all_projections;  ///< Queries, keys and values in one product.
  std::string_view attention_output = "o_proj";
  std::string_view after_attention;
  std::string_view before_feed_forward = "post_attention_layernorm";
  std::string_view gate = "gate_proj";
  std::string_view up = "up_proj";  ///< Empty if `gate` makes both halves.
  std::string_view activation = "act_fn";
  std::string_view down = "down_proj";
  std::string_view after_feed_forward;
  std::string_view router = "gate";
  std::string_view shared_expert;
  std::string_view shared_gate;
};

/// The ends of the names of classes that differ between families.
struct Classes {
  std::string_view model = "ForCausalLM";
  std::string_view layer = "DecoderLayer";
  std::string_view mixture = "SparseMoeBlock";
  std::string_view router = "TopKRouter";
};

struct Family {
  std::string_view types;   ///< Its values of `model_type`.
  std::string_view prefix;  ///< Of its classes.
  /// JSON. An optional setting counts only in the families that have a default for it.
  std::string_view defaults;
  /// JSON: for a setting that has other keys than its own, those, of which the first found counts.
  std::string_view keys = "{}";
  Names names;
  Classes classes;
  Sliding sliding = Sliding::all;
  Router router = Router::softmax;
  bool layer_norm = false;  ///< With a bias; the others have RMS norms.
  bool transposed = false;  ///< Its matrices are stored as inputs × outputs.
  bool query_bias = false;  ///< Always, and none for attention's output.
  bool head_norms = false;  ///< Of each head's queries and keys.
  bool scales_tokens = false;
  bool sinks = false;  ///< A learned score per head takes part in the softmax.
  bool expert_bias = false;
};

std::span<const Family> families();
/// Null if there is none.
const Family* family_of(std::string_view model_type);

}  // namespace layerheat::decoders
