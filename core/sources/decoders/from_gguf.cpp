// Translates a GGUF header from llama.cpp's names into a transformers configuration.
#include <algorithm>

#include "core/base/name_table.h"
#include "core/sources/decoders/config.h"
#include "core/sources/decoders/gguf.h"
#include "core/sources/decoders/gguf_names.h"

namespace layerheat::decoders {
namespace {

constexpr const char* original_model = "FOLDER-OR-NAME-OF-THE-ORIGINAL-MODEL";

/// Writes the configuration that the header stands for. No size is left to a default.
class ConfigWriter {
 public:
  ConfigWriter(const GgufHeader& header, std::string architecture, const std::string& type)
      : header_(header), architecture_(std::move(architecture)), config_({{"model_type", type}}) {}

  Json write() {
    const bool routes = value("expert_count") > 0;
    if (routes && architecture_ == "llama") config_["model_type"] = "mixtral";
    config_["hidden_size"] = needed("embedding_length");
    config_["num_hidden_layers"] = layers();
    config_["num_attention_heads"] = needed("attention.head_count");
    config_["num_key_value_heads"] =
        of_unlike_layers() ? largest("attention.head_count_kv") : value("attention.head_count_kv");
    config_["head_dim"] = value("attention.key_length");
    config_["max_position_embeddings"] = needed("context_length");
    config_["vocab_size"] = vocabulary();
    if (!header_.tensors.empty()) config_["tie_word_embeddings"] = !has("output.weight");
    config_["attention_bias"] = has("attn_output.bias");
    if (architecture_ == "glm4moe") config_["attention_bias"] = has("attn_q.bias");
    config_["qkv_bias"] = header_.tensors.empty() || has("attn_q.bias") || has("attn_qkv.bias");
    config_["mlp_bias"] = has("ffn_down.bias");
    config_["final_logit_softcapping"] = value("final_logit_softcapping");
    config_["attn_logit_softcapping"] = value("attn_logit_softcapping");
    if (header_.tensors.empty()) config_.erase("attention_bias");
    add_windows();
    if (routes) add_experts();
    add_feed_forward(routes);
    if (one_of(architecture_, "deepseek2 deepseek32 glm-dsa")) {
      add_latent(routes);
    } else {
      check_heads();
    }
    if (architecture_ == "gemma4") add_unlike_layers();
    if (one_of(architecture_, "qwen3next qwen35 qwen35moe")) add_delta_net();
    if (architecture_.starts_with("nemotron_h")) add_blocks(routes);
    if (architecture_.starts_with("lfm2")) add_short_convolutions();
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

  [[nodiscard]] std::int64_t layers() const {
    return std::min(whole("block_count") - whole("nextn_predict_layers", 0), most_layers + 1);
  }

  /// Whether the architecture lists a size for each layer, since its layers differ.
  [[nodiscard]] bool of_unlike_layers() const {
    return one_of(architecture_, "gemma4 lfm2 lfm2moe nemotron_h nemotron_h_moe");
  }

  /// Returns a setting for one layer, whether the file has one value or a list.
  [[nodiscard]] Json in_layer(const std::string& key, std::int64_t layer) const {
    const Json& found = member(header_.settings, architecture_ + '.' + key);
    if (!found.is_array()) return found;
    return layer >= 0 && layer < std::ssize(found) ? found[static_cast<std::size_t>(layer)]
                                                   : Json();
  }

  [[nodiscard]] Json largest(const std::string& key) const {
    Json most;
    for (std::int64_t layer = 0; layer < layers(); ++layer)
      most = std::max(most, in_layer(key, layer));
    return most;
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
    if (architecture_ == "llama4") {
      if (value("attention.sliding_window") == 0) config_["attention_chunk_size"] = nullptr;
      return;
    }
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
    const std::int64_t count = whole("expert_count");
    config_["num_local_experts"] = config_["num_experts"] = count;
    config_["top_k_experts"] = config_["num_experts_per_tok"] = needed("expert_used_count");
    config_["enable_moe_block"] = true;
    const char* const key = value("expert_feed_forward_length").is_null()
                                ? "feed_forward_length"
                                : "expert_feed_forward_length";
    const std::string both = "ffn_gate_up_exps.weight";
    config_["moe_intermediate_size"] =
        has(both) ? rows_of(both, key) / 2 : rows_of("ffn_up_exps.weight", key);
    if (one_of(architecture_, "qwen2moe qwen3next qwen35moe nemotron_h_moe"))
      config_["moe_shared_expert_intermediate_size"] = config_["shared_expert_intermediate_size"] =
          rows_of("ffn_up_shexp.weight", "expert_shared_feed_forward_length");
    config_["norm_topk_prob"] =
        one_of(architecture_, "qwen3moe qwen3next lfm2moe") || value("expert_weights_norm") == true;
    config_["num_dense_layers"] = config_["first_k_dense_replace"] =
        whole("leading_dense_block_count", 0);
    config_["n_shared_experts"] = whole("expert_shared_count", 0);
    config_["moe_latent_size"] = value("moe_latent_size");
    config_["interleave_moe_layer_step"] = whole("interleave_moe_layer_step", 1);
    // Llama 4's norm has no weights to show it. llama.cpp tells Maverick by its experts.
    constexpr std::int64_t experts_of_maverick = 128;
    config_["use_qk_norm"] =
        architecture_ == "llama4" ? count != experts_of_maverick : has("attn_q_norm.weight");
    if (!header_.tensors.empty()) config_["use_expert_bias"] = has("exp_probs_b.bias");
  }

  void add_feed_forward(bool routes) {
    const std::string key = "feed_forward_length";
    Json inner = member(config_, "moe_intermediate_size");
    if (architecture_ == "gemma4") {
      inner = in_layer(key, 0);
      config_["use_double_wide_mlp"] = in_layer(key, layers() - 1) != inner;
    } else if (of_unlike_layers()) {
      inner = largest(key);
    } else if (architecture_ == "llama4") {
      config_["intermediate_size_mlp"] = needed(key);
      if (!routes) config_["num_local_experts"] = 0;
    } else if (!routes || whole("leading_dense_block_count", 0) > 0) {
      inner = needed(key);
    }
    config_[architecture_ == "gpt2" ? "n_inner" : "intermediate_size"] = inner;
  }

  void add_unlike_layers() {
    const auto sliding = std::ranges::find(config_["layer_types"], "sliding_attention");
    const std::string key = "attention.head_count_kv";
    config_["num_global_key_value_heads"] = in_layer(key, layers() - 1);
    if (sliding != config_["layer_types"].end())
      config_["num_key_value_heads"] = in_layer(key, sliding - config_["layer_types"].begin());
    config_["global_head_dim"] = needed("attention.key_length");
    config_["head_dim"] = needed("attention.key_length_swa");
    config_["num_kv_shared_layers"] = whole("attention.shared_kv_layers", 0);
    config_["hidden_size_per_layer_input"] = whole("embedding_length_per_layer_input", 0);
    config_["vocab_size_per_layer_input"] = has("per_layer_token_embd.weight")
                                                ? Json(rows_of("per_layer_token_embd.weight", ""))
                                                : vocabulary();
    const auto count = [&](std::string_view ending) {
      return std::ranges::count_if(header_.tensors, [&](const StoredTensor& each) {
        return each.name.starts_with("blk.") && each.name.ends_with(ending);
      });
    };
    config_["attention_k_eq_v"] =
        count(".attn_v.weight") < count(".attn_k.weight") ||
        config_["num_global_key_value_heads"] != config_["num_key_value_heads"];
  }

  /// Sets the sizes of a state, under the keys for its heads, their width, its groups, the state's
  /// width and the filter.
  void add_state(const std::array<const char*, 5>& keys) {
    const std::int64_t heads = whole("ssm.time_step_rank");
    config_[keys[0]] = heads;
    config_[keys[1]] = whole("ssm.inner_size") / std::max<std::int64_t>(heads, 1);
    config_[keys[2]] = needed("ssm.group_count");
    config_[keys[3]] = needed("ssm.state_size");
    config_[keys[4]] = needed("ssm.conv_kernel");
  }

  void add_delta_net() {
    add_state({"linear_num_value_heads", "linear_value_head_dim", "linear_num_key_heads",
               "linear_key_head_dim", "linear_conv_kernel_dim"});
    config_["full_attention_interval"] = whole("full_attention_interval", 4);
    for (std::int64_t layer = 0; layer < layers() && !header_.tensors.empty(); ++layer)
      config_["layer_types"].push_back(
          has(std::format("blk.{}.ssm_out.weight", layer)) ? "linear_attention" : "full_attention");
  }

  void add_blocks(bool routes) {
    add_state({"mamba_num_heads", "mamba_head_dim", "n_groups", "ssm_state_size", "conv_kernel"});
    config_["use_conv_bias"] = header_.tensors.empty() || has("ssm_conv1d.bias");
    config_["use_bias"] = has("ssm_in.bias");
    for (std::int64_t layer = 0; layer < layers(); ++layer) {
      const char* type = in_layer("attention.head_count_kv", layer) > 0 ? "attention" : "mamba";
      if (in_layer("feed_forward_length", layer) > 0)
        type = routes && !has(std::format("blk.{}.ffn_up.weight", layer)) ? "moe" : "mlp";
      config_["layer_types"].push_back(type);
    }
    if (config_["num_key_value_heads"] == 0) config_["num_key_value_heads"] = 1;
  }

  void add_short_convolutions() {
    config_["conv_L_cache"] = needed("shortconv.l_cache");
    config_["conv_bias"] = has("shortconv.conv.bias");
    config_["block_auto_adjust_ff_dim"] = false;
    for (std::int64_t layer = 0; layer < layers(); ++layer)
      config_["layer_types"].push_back(
          in_layer("attention.head_count_kv", layer) > 0 ? "full_attention" : "conv");
    if (config_["num_key_value_heads"] == 0) config_["num_key_value_heads"] = 1;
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
    if (!routes) config_["first_k_dense_replace"] = most_layers;
    if (architecture_ == "deepseek2") return;
    config_["index_n_heads"] = needed("attention.indexer.head_count");
    config_["index_head_dim"] = needed("attention.indexer.key_length");
    config_["index_topk"] = needed("attention.indexer.top_k");
    for (std::int64_t layer = 0; layer < layers() && has("blk.0.indexer.proj.weight"); ++layer)
      config_["indexer_types"].push_back(
          has(std::format("blk.{}.indexer.proj.weight", layer)) ? "full" : "shared");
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
  static const NameTable<std::string> types{{"gpt2", "gpt2"},
                                            {"llama", "llama"},
                                            {"qwen2", "qwen2"},
                                            {"qwen2moe", "qwen2_moe"},
                                            {"qwen3", "qwen3"},
                                            {"qwen3moe", "qwen3_moe"},
                                            {"gemma", "gemma"},
                                            {"gemma2", "gemma2"},
                                            {"gemma3", "gemma3_text"},
                                            {"phi3", "phi3"},
                                            {"deepseek2", "deepseek_v3"},
                                            {"gpt-oss", "gpt_oss"},
                                            {"qwen2vl", "qwen2_vl_text"},
                                            {"qwen3vl", "qwen3_vl_text"},
                                            {"qwen3vlmoe", "qwen3_vl_moe_text"},
                                            {"qwen3next", "qwen3_next"},
                                            {"qwen35", "qwen3_5_text"},
                                            {"qwen35moe", "qwen3_5_moe_text"},
                                            {"gemma4", "gemma4_text"},
                                            {"llama4", "llama4_text"},
                                            {"nemotron_h nemotron_h_moe", "nemotron_h"},
                                            {"lfm2", "lfm2"},
                                            {"lfm2moe", "lfm2_moe"},
                                            {"glm4moe", "glm4_moe"},
                                            {"glm-dsa", "glm_moe_dsa"},
                                            {"deepseek32", "deepseek_v32"},
                                            {"minimax-m2", "minimax_m2"}};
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
  decoder.metadata = header.metadata;
  decoder.weight_files = header.files;
  if (writer.has("attn_q.weight")) {
    decoder.all_projections = "";
  } else if (writer.has("attn_qkv.weight") && decoder.all_projections.empty() &&
             !decoder.family->gates_attention) {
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
  if (architecture == "deepseek2" && writer.value("expert_gating_func") != 2 &&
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
