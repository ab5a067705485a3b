// Translates a GGUF header from llama.cpp's names into a transformers configuration.
#include <algorithm>

#include "core/base/name_table.h"
#include "core/sources/decoders/config.h"
#include "core/sources/decoders/gguf.h"

namespace layerheat::decoders {
namespace {

constexpr const char* original_model = "FOLDER-OR-NAME-OF-THE-ORIGINAL-MODEL";

/// Returns the path inside a layer for a GGUF tensor's part, or an empty string if the family has
/// no such module.
std::string module_in_layer(const std::string& part, const Decoder& decoder) {
  static const NameTable<std::string> in_attention{{"attn_q", "q_proj"},
                                                   {"attn_k", "k_proj"},
                                                   {"attn_v", "v_proj"},
                                                   {"attn_q_norm", "q_norm"},
                                                   {"attn_k_norm", "k_norm"},
                                                   {"attn_q_a", "q_a_proj"},
                                                   {"attn_q_a_norm", "q_a_layernorm"},
                                                   {"attn_q_b", "q_b_proj"},
                                                   {"attn_kv_a_mqa", "kv_a_proj_with_mqa"},
                                                   {"attn_kv_a_norm", "kv_a_layernorm"},
                                                   {"attn_kv_b attn_k_b attn_v_b", "kv_b_proj"}};
  const Names& names = decoder.family->names;
  if (const std::string* found = in_attention.find(part))
    return std::format("{}.{}", names.attention, *found);
  if (part == "attn_qkv") return std::format("{}.{}", names.attention, decoder.all_projections);
  if (part == "attn_output") return std::format("{}.{}", names.attention, names.attention_output);
  if (part == "attn_norm") return std::string(names.before_attention);
  if (part == "post_attention_norm") return "post_attention_layernorm";
  if (part == "ffn_norm") return std::string(names.before_feed_forward);
  if (part == "post_ffw_norm") return std::string(names.after_feed_forward);
  if (part == "ffn_gate_inp") return std::format("mlp.{}", names.router);
  if (part == "ffn_gate_inp_shexp") return std::format("mlp.{}", names.shared_gate);
  if (part == "ffn_gate_up_exps") return "mlp.experts.gate_up_proj";
  if (part == "ffn_gate") return std::format("mlp.{}", names.gate);
  if (part == "ffn_up") return std::format("mlp.{}", names.up.empty() ? names.gate : names.up);
  if (part == "ffn_down") return std::format("mlp.{}", names.down);
  for (const std::string_view each : {"gate", "up", "down"}) {
    // The oldest files have a tensor for each expert, with its number.
    if (part == std::format("ffn_{}_exps", each) || part.starts_with(std::format("ffn_{}.", each)))
      return std::format("mlp.experts.{}_proj", each);
    if (part == std::format("ffn_{}_shexp", each))
      return std::format("mlp.{}.{}_proj", names.shared_expert, each);
  }
  return {};
}

/// Translates a tensor's name. A tensor that has no name in transformers keeps its GGUF name.
std::string name_in_transformers(const std::string& name, const Decoder& decoder) {
  std::vector<std::string> parts = split(name, '.');
  const Names& names = decoder.family->names;
  if (parts.size() == 2) {
    const NameTable<std::string_view> outside{{"token_embd", names.tokens},
                                              {"position_embd", names.positions},
                                              {"output_norm", names.last_norm},
                                              {"output", "lm_head"}};
    const std::string_view* found = outside.find(parts[0]);
    return found != nullptr ? std::format("{}.{}", *found, parts[1]) : name;
  }
  if (parts.size() < 3 || parts[0] != "blk") return name;
  const std::string layer = std::format("{}.{}.", names.layers, parts[1]);
  if (parts[2] == "attn_sinks") return std::format("{}{}.sinks", layer, names.attention);
  if (parts[2] == "exp_probs_b") return layer + "mlp.gate.e_score_correction_bias";
  const std::string module =
      module_in_layer(join({parts.begin() + 2, parts.end() - 1}, "."), decoder);
  return module.empty() ? name : std::format("{}{}.{}", layer, module, parts.back());
}

/// Writes the configuration that the header stands for. No size is left to a default.
class ConfigWriter {
 public:
  ConfigWriter(const GgufHeader& header, std::string architecture, const std::string& type)
      : header_(header), architecture_(std::move(architecture)), config_({{"model_type", type}}) {}

  Json write() {
    const bool routes = value("expert_count") > 0;
    if (routes && architecture_ == "llama") config_["model_type"] = "mixtral";
    config_["hidden_size"] = needed("embedding_length");
    config_["num_hidden_layers"] = whole("block_count") - whole("nextn_predict_layers", 0);
    config_["num_attention_heads"] = needed("attention.head_count");
    config_["num_key_value_heads"] = value("attention.head_count_kv");
    config_["head_dim"] = value("attention.key_length");
    config_["max_position_embeddings"] = needed("context_length");
    config_["vocab_size"] = vocabulary();
    if (!header_.tensors.empty()) config_["tie_word_embeddings"] = !has("output.weight");
    config_["attention_bias"] = has("attn_output.bias");
    config_["qkv_bias"] = header_.tensors.empty() || has("attn_q.bias") || has("attn_qkv.bias");
    config_["mlp_bias"] = has("ffn_down.bias");
    config_["final_logit_softcapping"] = value("final_logit_softcapping");
    config_["attn_logit_softcapping"] = value("attn_logit_softcapping");
    if (header_.tensors.empty()) config_.erase("attention_bias");
    add_windows();
    if (routes) add_experts();
    const bool only_experts = routes && architecture_ != "deepseek2";
    config_[architecture_ == "gpt2" ? "n_inner" : "intermediate_size"] =
        only_experts ? config_["moe_intermediate_size"] : needed("feed_forward_length");
    if (architecture_ == "deepseek2") {
      add_latent(routes);
    } else {
      check_heads();
    }
    return std::move(config_);
  }

  /// Returns a setting. A list with one entry per layer gives that entry, and must be the same for
  /// all layers.
  [[nodiscard]] Json value(const std::string& key) const {
    const Json& found = member(header_.settings, architecture_ + '.' + key);
    if (!found.is_array() || found.empty()) return found;
    if (std::count(found.begin(), found.end(), found[0]) != std::ssize(found))
      refuse_model(
          say("The setting {} differs from layer to layer, which LayerHeat does not support.", key),
          {}, original_model);
    return found[0];
  }

  [[nodiscard]] bool has(const std::string& name) const { return tensor(name) != nullptr; }

 private:
  [[nodiscard]] Json needed(const std::string& key) const { return whole(key); }

  [[nodiscard]] std::int64_t whole(const std::string& key,
                                   std::optional<std::int64_t> otherwise = {}) const {
    const Json found = value(key);
    if (found.is_null() && otherwise) return *otherwise;
    if (!found.is_number_integer() || found < 0 || found > std::numeric_limits<std::int32_t>::max())
      fail(Fault::bad_file,
           say("This GGUF file has no usable value for {}.{}.", architecture_, key),
           say("Convert the model again, or open its config.json."));
    return found.get<std::int64_t>();
  }

  /// Returns the first tensor with this name, at the top level or inside a layer.
  [[nodiscard]] const StoredTensor* tensor(const std::string& name) const {
    const std::string in_layer = '.' + name;
    const auto found = std::ranges::find_if(header_.tensors, [&](const StoredTensor& each) {
      return each.name == name || (each.name.starts_with("blk.") && each.name.ends_with(in_layer));
    });
    return found == header_.tensors.end() ? nullptr : &*found;
  }

  /// Returns the rows of the matrix `name`, or the setting `key` if there is no such matrix.
  [[nodiscard]] std::int64_t rows_of(const std::string& name, const std::string& key) const {
    return has(name) ? tensor(name)->type.size(-2).value() : whole(key);
  }

  [[nodiscard]] Json vocabulary() const {
    const Json& tokens = member(header_.settings, "tokenizer.ggml.tokens");
    if (!has("token_embd.weight") && value("vocab_size").is_null() && tokens.is_number())
      return tokens;
    return rows_of("token_embd.weight", "vocab_size");
  }

  void add_windows() {
    const std::int64_t window = whole("attention.sliding_window", 0);
    const bool always_slides = one_of(architecture_, "gemma2 gpt-oss");
    if (window > 0 || !always_slides)
      config_["sliding_window"] = window > 0 ? Json(window) : Json();
    config_["use_sliding_window"] = false;
    const Json& pattern =
        member(header_.settings, architecture_ + ".attention.sliding_window_pattern");
    if (window == 0 && !always_slides) {
      config_["sliding_window_pattern"] = 1;
    } else if (pattern.is_array()) {
      for (const Json& slides : pattern)
        config_["layer_types"].push_back(slides == true || slides == 1 ? "sliding_attention"
                                                                       : "full_attention");
    } else if (!pattern.is_null()) {
      config_["sliding_window_pattern"] = pattern;
    }
  }

  void add_experts() {
    config_["num_local_experts"] = config_["num_experts"] = needed("expert_count");
    config_["num_experts_per_tok"] = needed("expert_used_count");
    config_["moe_intermediate_size"] =
        rows_of("ffn_gate_exps.weight", value("expert_feed_forward_length").is_null()
                                            ? "feed_forward_length"
                                            : "expert_feed_forward_length");
    if (architecture_ == "qwen2moe")
      config_["shared_expert_intermediate_size"] =
          rows_of("ffn_up_shexp.weight", "expert_shared_feed_forward_length");
    config_["norm_topk_prob"] = architecture_ == "qwen3moe" || value("expert_weights_norm") == true;
  }

  /// Newer files describe the cached vector as one wide head, and the true heads under _mla.
  void add_latent(bool routes) {
    const std::string ending = value("attention.key_length_mla") > 0 ? "_mla" : "";
    const std::int64_t query_rank = whole("attention.q_lora_rank", 0);
    config_["q_lora_rank"] = query_rank > 0 ? Json(query_rank) : Json();
    config_["kv_lora_rank"] = needed("attention.kv_lora_rank");
    config_["qk_rope_head_dim"] = needed("rope.dimension_count");
    config_["qk_nope_head_dim"] =
        whole("attention.key_length" + ending) - whole("rope.dimension_count");
    config_["v_head_dim"] = needed("attention.value_length" + ending);
    config_["first_k_dense_replace"] = routes ? whole("leading_dense_block_count", 0) : most_layers;
    config_["n_shared_experts"] = whole("expert_shared_count", 0);
  }

  void check_heads() {
    const std::int64_t width =
        whole("attention.key_length",
              whole("embedding_length") / std::max<std::int64_t>(whole("attention.head_count"), 1));
    if (whole("attention.value_length", width) != width)
      refuse_model(
          say("The setting {} is {}. That changes the counts, and LayerHeat does not support it.",
              "attention.value_length", whole("attention.value_length")),
          {}, original_model);
    if (width > 0)  // Adding 0.5 keeps the rounding from losing one dimension.
      config_["partial_rotary_factor"] =
          std::min((static_cast<double>(whole("rope.dimension_count", width)) + 0.5) /
                       static_cast<double>(width),
                   1.0);
  }

  const GgufHeader& header_;
  std::string architecture_;
  Json config_;
};

}  // namespace

Decoder from_gguf(const GgufHeader& header) {
  static const NameTable<std::string> types{
      {"gpt2", "gpt2"},          {"llama", "llama"},           {"qwen2", "qwen2"},
      {"qwen2moe", "qwen2_moe"}, {"qwen3", "qwen3"},           {"qwen3moe", "qwen3_moe"},
      {"gemma", "gemma"},        {"gemma2", "gemma2"},         {"gemma3", "gemma3_text"},
      {"phi3", "phi3"},          {"deepseek2", "deepseek_v3"}, {"gpt-oss", "gpt_oss"}};
  const Json& named = member(header.settings, "general.architecture");
  if (!named.is_string())
    fail(Fault::bad_file, say("This GGUF file names no architecture."),
         say("Convert the model again, or open its config.json."));
  if (named == "clip" || member(header.settings, "general.type") == "adapter")
    fail(Fault::bad_file, say("This GGUF file holds an adapter or an encoder of images."),
         say("Open the language model that it belongs to."));
  const auto architecture = named.get<std::string>();
  const std::string* type = types.find(architecture);
  if (type == nullptr)
    refuse_model(
        say("The model family {} cannot be counted from a configuration. Supported families: {}.",
            shown(named), family_names()),
        {}, original_model);
  ConfigWriter writer(header, architecture, *type);
  if (writer.value("attention.causal") == false || writer.value("pooling_type") > 0)
    refuse_model(say("This model embeds or ranks texts, and does not predict the next token."),
                 {{"architectures", Json::array({"AutoModel"})}}, original_model);
  Decoder decoder = from_config(writer.write(), original_model);
  decoder.dtype = DType::float16;
  decoder.has_own_code = true;
  if (writer.has("attn_q.weight")) {
    decoder.all_projections = "";
  } else if (writer.has("attn_qkv.weight") && decoder.all_projections.empty()) {
    decoder.all_projections = "qkv_proj";
  }
  const bool has_whole_expansion = writer.has("attn_kv_b.weight");
  for (const StoredTensor& tensor : header.tensors) {
    if (has_whole_expansion &&
        (tensor.name.contains(".attn_k_b.") || tensor.name.contains(".attn_v_b."))) {
      decoder.duplicate_bytes += tensor.type.bytes();
      continue;
    }
    // Skip the scales of the rotary frequencies, which transformers computes.
    if (tensor.name.starts_with("rope_")) continue;
    decoder.checkpoint.add(tensor, name_in_transformers(tensor.name, decoder));
  }
  decoder.checkpoint.any_layout = true;
  decoder.query_bias |= writer.has("attn_q.bias") || writer.has("attn_qkv.bias");
  // DeepSeek-V2 has the same architecture name as V3 in GGUF, but a softmax router.
  if (decoder.latent && writer.value("expert_gating_func") != 2 &&
      std::ranges::none_of(header.tensors, [](const StoredTensor& each) {
        return each.name.contains("exp_probs_b");
      }))
    decoder.experts.router = Router::softmax;
  if (header.tensors.empty())
    decoder.notes.push_back(
        say("This GGUF file lists no tensors. Weights are counted as float16, and are tied as is "
            "usual in the family."));
  if (header.cut_short)
    decoder.notes.push_back(say(
        "The file's weights are truncated. The header is complete, so the counts are correct."));
  return decoder;
}

}  // namespace layerheat::decoders
