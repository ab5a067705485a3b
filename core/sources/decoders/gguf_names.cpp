#include "core/sources/decoders/gguf_names.h"

#include "core/base/name_table.h"

namespace layerheat::decoders {
namespace {

/// Returns the module inside a mixer with a state, or an empty string.
std::string in_recurrent(const std::string& part, const Family& family) {
  static const NameTable<std::string> modules{{"ssm_conv1d", "conv1d"},
                                              {"ssm_norm", "norm"},
                                              {"ssm_out shortconv.out_proj", "out_proj"},
                                              {"ssm_in shortconv.in_proj", "in_proj"},
                                              {"shortconv.conv", "conv"},
                                              {"ssm_ba", "in_proj_ba"},
                                              {"ssm_beta", "in_proj_b"},
                                              {"ssm_alpha", "in_proj_a"},
                                              {"attn_qkv", "in_proj_qkv"},
                                              {"attn_gate", "in_proj_z"}};
  if (family.recurrent == Mixer::delta_net && !family.splits_delta_inputs &&
      one_of(part, "ssm_in attn_qkv attn_gate"))
    return "in_proj_qkvz";
  const std::string* found = modules.find(part);
  return found != nullptr ? *found : "";
}

/// Returns the module inside attention, or an empty string.
std::string in_attention(const std::string& part, const Decoder& decoder) {
  static const NameTable<std::string> modules{{"attn_q", "q_proj"},
                                              {"attn_k", "k_proj"},
                                              {"attn_v", "v_proj"},
                                              {"attn_q_a", "q_a_proj"},
                                              {"attn_q_a_norm", "q_a_layernorm"},
                                              {"attn_q_b", "q_b_proj"},
                                              {"attn_kv_a_mqa", "kv_a_proj_with_mqa"},
                                              {"attn_kv_a_norm", "kv_a_layernorm"},
                                              {"attn_kv_b attn_k_b attn_v_b", "kv_b_proj"},
                                              {"indexer.k_norm", "indexer.k_norm"},
                                              {"indexer.proj", "indexer.weights_proj"},
                                              {"indexer.attn_k", "indexer.wk"},
                                              {"indexer.attn_q_b", "indexer.wq_b"}};
  const Names& names = decoder.family->names;
  if (one_of(part, "attn_q_norm attn_k_norm")) return std::format("{}{}", part[5], names.head_norm);
  if (part == "attn_qkv") return std::string(decoder.all_projections);
  if (part == "attn_output") return std::string(names.attention_output);
  const std::string* found = modules.find(part);
  return found != nullptr ? *found : "";
}

/// Returns the module inside a network or a mixture, or an empty string.
std::string in_feed_forward(const std::string& part, const Names& names) {
  if (part == "ffn_gate_inp") return std::string(names.router);
  if (part == "ffn_gate_inp_shexp") return std::string(names.shared_gate);
  if (part == "ffn_gate_up_exps") return "experts.gate_up_proj";
  if (part == "ffn_gate") return std::string(names.gate);
  if (part == "ffn_up") return std::string(names.up.empty() ? names.gate : names.up);
  if (part == "ffn_down") return std::string(names.down);
  if (part == "ffn_latent_down") return "fc1_latent_proj";
  if (part == "ffn_latent_up") return "fc2_latent_proj";
  for (const std::string_view each : {"gate", "up", "down"}) {
    // The oldest files have a tensor for each expert, with its number.
    if (part == std::format("ffn_{}_exps", each) || part.starts_with(std::format("ffn_{}.", each)))
      return std::format("experts.{}_proj", each);
    if (part == std::format("ffn_{}_shexp", each))
      return std::format("{}.{}_proj", names.shared_expert, each);
  }
  return {};
}

/// Returns the path inside a layer for a tensor's part, or an empty string if there is no such
/// module.
std::string module_in_layer(const std::string& part, const Layer& layer, const Decoder& decoder) {
  static const NameTable<std::string> own{{"post_attention_norm", "post_attention_layernorm"},
                                          {"pre_ffw_norm_2", "pre_feedforward_layernorm_2"},
                                          {"post_ffw_norm_1", "post_feedforward_layernorm_1"},
                                          {"post_ffw_norm_2", "post_feedforward_layernorm_2"},
                                          {"inp_gate", "per_layer_input_gate"},
                                          {"proj", "per_layer_projection"},
                                          {"post_norm", "post_per_layer_input_norm"}};
  const Names& names = decoder.family->names;
  if (const std::string* found = own.find(part)) return *found;
  if (part == "attn_norm") return std::string(names.before_attention);
  if (part == "ffn_norm") return std::string(names.before_feed_forward);
  if (part == "post_ffw_norm") return std::string(names.after_feed_forward);
  const auto inside = [](std::string_view block, const std::string& module) {
    return module.empty() ? module : std::format("{}.{}", block, module);
  };
  if (part.starts_with("ffn_")) {
    const std::string module = in_feed_forward(part, names);
    const bool is_beside = layer.feed_forward == FeedForward::dense_and_experts;
    if (is_beside && part == "ffn_gate_inp") return "router.proj";
    return is_beside && part.ends_with("_exps") ? module : inside(names.feed_forward, module);
  }
  return layer.mixer > Mixer::sparse_attention
             ? inside(names.recurrent, in_recurrent(part, *decoder.family))
             : inside(names.attention, in_attention(part, decoder));
}

/// Returns the path inside a layer for a tensor that is no module's weight or bias.
std::string bare_tensor(const std::string& name, const Layer& layer, const Names& names) {
  const std::string part = name.substr(0, name.find('.'));
  if (part == "attn_sinks") return std::format("{}.sinks", names.attention);
  if (part == "exp_probs_b") return std::format("{}.{}", names.feed_forward, names.correction);
  if (part == "layer_output_scale") return std::string(names.layer_scale);
  if (part == "ssm_dt") return std::format("{}.dt_bias", names.recurrent);
  if (part == "ssm_a") return std::format("{}.A_log", names.recurrent);
  if (part == "ssm_d") return std::format("{}.D", names.recurrent);
  if (layer.feed_forward != FeedForward::dense_and_experts) return {};
  if (name == "ffn_gate_inp.scale") return "router.scale";
  return name == "ffn_down_exps.scale" ? "router.per_expert_scale" : "";
}

}  // namespace

std::string name_in_transformers(const std::string& name, const Decoder& decoder) {
  const std::vector<std::string> parts = split(name, '.');
  const Names& names = decoder.family->names;
  if (parts.size() == 2) {
    const NameTable<std::string_view> outside{
        {"token_embd", names.tokens},
        {"position_embd", names.positions},
        {"output_norm token_embd_norm", names.last_norm},
        {"output", "lm_head"},
        {"per_layer_token_embd", "embed_tokens_per_layer"},
        {"per_layer_model_proj", "per_layer_model_projection"},
        {"per_layer_proj_norm", "per_layer_projection_norm"}};
    const std::string_view* found = outside.find(parts[0]);
    return found != nullptr ? std::format("{}.{}", *found, parts[1]) : name;
  }
  const std::int64_t index =
      parts.size() > 2 && parts[0] == "blk" ? parse_integer(parts[1]).value_or(-1) : -1;
  if (index < 0 || index >= std::ssize(decoder.layers)) return name;
  const Layer& layer = decoder.layers[static_cast<std::size_t>(index)];
  std::string path = bare_tensor(join({parts.begin() + 2, parts.end()}, "."), layer, names);
  if (path.empty()) {
    path = module_in_layer(join({parts.begin() + 2, parts.end() - 1}, "."), layer, decoder);
    if (path.empty()) return name;
    path += '.' + parts.back();
  }
  return std::format("{}.{}.{}", names.layers, parts[1], path);
}

}  // namespace layerheat::decoders
