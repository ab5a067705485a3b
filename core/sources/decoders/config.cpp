#include "core/sources/decoders/config.h"

#include <algorithm>

#include "core/base/name_table.h"
#include "core/sources/decoders/quantization.h"

namespace layerheat::decoders {
namespace {

/// Whether Python would treat the value as true.
bool is_set(const Json& value) { return !value.empty() && value != false && value != 0; }

std::string type_of(const Json& config) {
  static const NameTable<std::string> decoder_inside{
      {"gemma3", "gemma3_text"},     {"llava llava_next", "llama"},
      {"mistral3", "mistral"},       {"paligemma", "gemma"},
      {"qwen3_vl", "qwen3_vl_text"}, {"qwen3_vl_moe", "qwen3_vl_moe_text"}};
  std::string outer = text_in(member(config, "model_type"));
  const Json& part = text_part(config);
  if (&part == &config) return outer;
  std::string inner = text_in(member(part, "model_type"));
  const std::string* usual = decoder_inside.find(outer);
  if (!inner.empty()) return inner;
  return usual != nullptr ? *usual : outer;
}

/// Fills a decoder from one configuration.
class ConfigReader {
 public:
  ConfigReader(const Json& config, const Family& family, const std::string& origin)
      : config_(config),
        family_(family),
        origin_(origin),
        settings_(text_part(config), family),
        multimodal_(is_multimodal(config)) {}

  Decoder read() {
    decoder_.family = &family_;
    decoder_.multimodal =
        multimodal_ ||
        std::ranges::any_of(std::array{"mm_vision_tower", "vision_tower", "visual", "audio_config",
                                       "audio_processor"},
                            [&](const char* key) { return is_set(member(config_, key)); });
    decoder_.all_projections = family_.names.all_projections;
    decoder_.body = multimodal_ ? "model.language_model" : family_.names.body;
    check_class();
    check_settings();
    read_sizes();
    read_attention();
    read_windows();
    if (settings_.applies("num_experts")) read_experts();
    read_types();
    return std::move(decoder_);
  }

 private:
  [[noreturn]] void not_modelled(const std::string& key, const Json& value) const {
    refuse_model(
        say("The setting {} is {}. That changes the counts, and LayerHeat does not support it.",
            key, shown(value)),
        config_, origin_);
  }

  void check_class() {
    const std::string name = class_named(config_);
    const std::string own = std::format("{}{}", family_.prefix, family_.classes.model);
    decoder_.has_own_code = is_set(member(config_, "auto_map"));
    const bool generates =
        predicts_tokens(name) ||
        (multimodal_ && (name.ends_with("ForConditionalGeneration") ||
                         (decoder_.has_own_code && !name.contains("Classification"))));
    if (!generates) {
      refuse_model(say("The class {} is not a causal language model.", printable(name)), config_,
                   origin_);
    } else if (!multimodal_ && decoder_.has_own_code && !name.empty() &&
               lower(name) != lower(own)) {
      refuse_model(say("Its class {} is in the folder's own code, which LayerHeat never runs.",
                       printable(name)),
                   config_, origin_);
    }
    if (decoder_.has_own_code)
      decoder_.notes.push_back(
          say("The folder's own code was not run. The counts are those of transformers' {}.", own));
  }

  void check_settings() const {
    for (const char* key : {"add_cross_attention", "is_encoder_decoder", "pruned_heads",
                            "per_layer_config", "num_kv_shared_layers", "attention_chunk_size"}) {
      if (is_set(settings_[key])) not_modelled(key, settings_[key]);
    }
    if (const char* key = "use_bidirectional_attention"; !multimodal_ && is_set(settings_[key]))
      not_modelled(key, settings_[key]);
    // DeepSeek's own code uses this setting, but transformers ignores it.
    if (const Json& step = settings_["moe_layer_freq"]; !step.is_null() && step != 1)
      not_modelled("moe_layer_freq", step);
  }

  void read_sizes() {
    decoder_.vocabulary = settings_.size("vocab_size");
    decoder_.width = settings_.size("hidden_size");
    decoder_.inner = family_.names.gate.empty()
                         ? settings_.optional_size("intermediate_size").value_or(4 * decoder_.width)
                         : settings_.size("intermediate_size");
    decoder_.layers.resize(
        static_cast<std::size_t>(settings_.size("num_hidden_layers", 1, most_layers)));
    decoder_.most_positions =
        settings_.size("max_position_embeddings", 1, std::numeric_limits<std::int32_t>::max());
    decoder_.feed_forward_bias = settings_.option("mlp_bias");
    decoder_.caps_logits = settings_.applies("final_logit_softcapping") &&
                           !settings_["final_logit_softcapping"].is_null();
    read_tie();
    decoder_.activation = settings_.text("hidden_act");
    if (decoder_.activation.empty())
      decoder_.activation = Json::parse(family_.defaults).value("hidden_act", "silu");
    if (activation_called(decoder_.activation) == nullptr)
      not_modelled("hidden_act", decoder_.activation);
  }

  /// Decides whether the head is tied to the embedding. In a multimodal class, the outer setting
  /// decides.
  void read_tie() {
    constexpr const char* key = "tie_word_embeddings";
    const Json& outer = member(config_, key);
    const std::string type = text_in(member(config_, "model_type"));
    decoder_.tied = settings_.flag(key);
    if (!config_.contains("text_config")) {
      decoder_.tied |= outer == true;
    } else if (outer.is_boolean()) {
      const bool heeds_inner = one_of(type, "llava llava_onevision qwen2_vl qwen2_5_vl");
      decoder_.tied = outer == true || (heeds_inner && decoder_.tied);
    } else if (one_of(type, "gemma3 mistral3 paligemma internvl aya_vision") && !decoder_.tied) {
      // These classes tie by default, but published folders that omit the setting store a head.
      decoder_.tied = decoder_.tie_is_uncertain = true;
    } else if (one_of(type, "llava_next qwen3_vl qwen3_vl_moe idefics3 smolvlm")) {
      decoder_.tie_is_uncertain = decoder_.tied;
    }
  }

  void read_attention() {
    Decoder& decoder = decoder_;
    decoder.heads = settings_.size("num_attention_heads", 1, decoder.width);
    decoder.kv_heads = settings_.optional_size("num_key_value_heads").value_or(decoder.heads);
    if (decoder.heads % decoder.kv_heads != 0)
      settings_.refuse("num_key_value_heads", say("a divisor of the {} heads", decoder.heads));
    if (!family_.names.positions.empty() && decoder.width % decoder.heads != 0)
      settings_.refuse("num_attention_heads", say("a divisor of the width, {}", decoder.width));
    decoder.output_bias = settings_.option("attention_bias");
    decoder.query_bias = decoder.output_bias || family_.query_bias || settings_.option("qkv_bias");
    decoder.caps_scores = settings_.applies("attn_logit_softcapping") &&
                          !settings_["attn_logit_softcapping"].is_null();
    if (settings_.applies("kv_lora_rank")) {
      decoder.latent = {settings_.optional_size("q_lora_rank").value_or(0),
                        settings_.size("kv_lora_rank"), settings_.size("v_head_dim")};
      decoder.rotary_width = settings_.size("qk_rope_head_dim");
      decoder.head_width = settings_.size("qk_nope_head_dim", 0) + decoder.rotary_width;
      return;
    }
    decoder.head_width =
        settings_.optional_size("head_dim").value_or(decoder.width / decoder.heads);
    decoder.rotary_width = decoder.head_width;
    const std::string key = "partial_rotary_factor";
    if (!settings_.applies(key)) return;
    const Json& inside = member(settings_["rope_parameters"], key);
    const Json& share = inside.is_null() ? settings_[key] : inside;
    if (share.is_null()) return;
    if (!share.is_number() || !(share > 0 && share <= 1)) not_modelled(key, share);
    decoder.rotary_width =
        static_cast<std::int64_t>(static_cast<double>(decoder.head_width) * share.get<double>());
  }

  [[nodiscard]] bool slides_by_default(std::int64_t layer, bool has_window) const {
    switch (family_.sliding) {
      case Sliding::all: return has_window;
      case Sliding::even: return layer % 2 == 0;
      case Sliding::most: return (layer + 1) % settings_.size("sliding_window_pattern") != 0;
      case Sliding::late: return has_window && layer >= settings_.size("max_window_layers", 0);
      case Sliding::even_and_early:
        return has_window && layer % 2 == 0 && layer < settings_.size("max_window_layers", 0);
    }
    std::unreachable();
  }

  void read_windows() {
    const bool has_window =
        !settings_["sliding_window"].is_null() &&
        (!settings_.applies("use_sliding_window") || settings_.flag("use_sliding_window"));
    const Json& types = settings_["layer_types"];
    if (!types.is_null() && (!types.is_array() || types.size() != decoder_.layers.size()))
      settings_.refuse("layer_types",
                       say("a list with an entry for each of {} layers", decoder_.layers.size()));
    for (std::size_t index = 0; index < decoder_.layers.size(); ++index) {
      bool& slides = decoder_.layers[index].slides;
      if (types.is_null()) {
        slides = slides_by_default(static_cast<std::int64_t>(index), has_window);
        continue;
      }
      slides = types[index] == "sliding_attention";
      if (!slides && types[index] != "full_attention") not_modelled("layer_types", types[index]);
    }
    if (std::ranges::none_of(decoder_.layers, &Layer::slides)) return;
    decoder_.window = settings_.size("sliding_window", 2, std::numeric_limits<std::int32_t>::max());
    if (!has_window)
      settings_.refuse("use_sliding_window", say("true, since layer_types has sliding layers"));
  }

  void read_experts() {
    constexpr std::int64_t most_experts = 65'536;
    Experts& experts = decoder_.experts;
    const bool may_be_dense = settings_.applies("decoder_sparse_step");
    experts.count = settings_.size("num_experts", may_be_dense ? 0 : 1, most_experts);
    if (experts.count == 0) return;
    const Json& dense = settings_[may_be_dense ? "mlp_only_layers" : ""];
    if (!dense.is_null() && !dense.is_array()) settings_.refuse("mlp_only_layers", say("a list"));
    const std::int64_t step = may_be_dense ? settings_.size("decoder_sparse_step") : 1;
    const std::int64_t first =
        settings_.applies("first_k_dense_replace") ? settings_.size("first_k_dense_replace", 0) : 0;
    for (std::int64_t index = 0; Layer& layer : decoder_.layers) {
      layer.has_experts =
          index >= first && (index + 1) % step == 0 &&
          !std::ranges::any_of(dense, [&](const Json& each) { return each == index; });
      ++index;
    }
    experts.chosen = settings_.size("num_experts_per_tok", 1, experts.count);
    experts.inner = settings_.applies("moe_intermediate_size")
                        ? settings_.size("moe_intermediate_size")
                        : decoder_.inner;
    if (settings_.applies("shared_expert_intermediate_size"))
      experts.shared_inner = settings_.size("shared_expert_intermediate_size", 0);
    if (settings_.applies("n_shared_experts"))
      experts.shared_inner = experts.inner * settings_.size("n_shared_experts", 0, most_experts);
    experts.normalizes = !settings_.applies("norm_topk_prob") || settings_.flag("norm_topk_prob");
    experts.router = family_.router;
  }

  void read_types() {
    for (const Json* part : {&text_part(config_), &config_}) {
      for (const char* key : {"dtype", "torch_dtype"}) {
        const Json& value = member(*part, key);
        if (value.is_null() || value == "auto" || decoder_.dtype != DType::unknown) continue;
        decoder_.dtype = parse_dtype(text_in(value)).value_or(DType::unknown);
        if (!is_float(decoder_.dtype) || bits_of(decoder_.dtype).value() < 16)
          not_modelled(key, value);
      }
      // MLX uses the second key, and early versions of compressed-tensors use the third.
      for (const char* key : {"quantization_config", "quantization", "compression_config"}) {
        if (is_set(member(*part, key)) && !decoder_.quantization)
          decoder_.quantization = quantization_of(member(*part, key));
      }
    }
  }

  const Json& config_;
  const Family& family_;
  const std::string& origin_;
  Settings settings_;
  bool multimodal_;
  Decoder decoder_;
};

}  // namespace

Message family_names() {
  return say(
      "GPT-2, Llama, Mistral, Mixtral, Qwen 2 and 3, Gemma 1 to 3, Phi-3, DeepSeek-V3 and gpt-oss");
}

std::string class_named(const Json& config) {
  const Json& classes = member(config, "architectures");
  return classes.is_array() && !classes.empty() ? text_in(classes[0]) : "";
}

bool predicts_tokens(const std::string& name) {
  return name.empty() || name.ends_with("ForCausalLM") || name.ends_with("LMHeadModel");
}

const Json& text_part(const Json& config) {
  for (const char* key : {"text_config", "llm_config", "language_config"}) {
    if (member(config, key).is_object()) return member(config, key);
  }
  return config;  // NOLINT(bugprone-return-const-ref-from-parameter): like member(), it is a view.
}

bool is_multimodal(const Json& config) {
  return &text_part(config) != &config || config.contains("vision_config");
}

Decoder from_config(const Json& config, const std::string& origin) {
  const std::string type = type_of(config);
  if (type.empty())
    fail(Fault::bad_file, say("This configuration has no model_type, so it names no model."),
         say("Open the config.json that transformers saved."));
  const Family* family = family_of(type);
  if (family == nullptr)
    refuse_model(
        say("The model family {} cannot be counted from a configuration. Supported families: {}.",
            shown(type), family_names()),
        config, origin);
  return ConfigReader(config, *family, origin).read();
}

}  // namespace layerheat::decoders
