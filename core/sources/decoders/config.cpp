#include "core/sources/decoders/config.h"

#include <algorithm>

#include "core/base/name_table.h"
#include "core/sources/decoders/encoders.h"
#include "core/sources/decoders/layer_plan.h"
#include "core/sources/decoders/quantization.h"

namespace layerheat::decoders {
namespace {

/// Whether Python would treat the value as true.
bool is_set(const Json& value) { return !value.empty() && value != false && value != 0; }

std::string type_of(const Json& config) {
  static const NameTable<std::string> decoder_inside{
      {"gemma3", "gemma3_text"},     {"llava llava_next", "llama"},
      {"mistral3", "mistral"},       {"paligemma", "gemma"},
      {"qwen3_vl", "qwen3_vl_text"}, {"qwen3_vl_moe", "qwen3_vl_moe_text"},
      {"qwen3_5", "qwen3_5_text"},   {"qwen3_5_moe", "qwen3_5_moe_text"},
      {"gemma4", "gemma4_text"},     {"llama4", "llama4_text"},
      {"kimi_k25", "deepseek_v3"},   {"lfm2_vl", "lfm2"}};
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
        settings_(text_part(config), family.defaults, family.keys),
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
    if (member(config_, "model_type") == "llama4" && multimodal_) {
      decoder_.body = "language_model.model";
      decoder_.head = "language_model.lm_head";
    }
    check_class();
    check_settings();
    read_sizes();
    read_layers(settings_, std::bind_front(&ConfigReader::not_modelled, this), decoder_);
    if (multimodal_) decoder_.encoder_params = encoder_params(config_, decoder_.width);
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
      if (is_set(settings_[key]) && !settings_.applies(key)) not_modelled(key, settings_[key]);
    }
    if (const char* key = "use_bidirectional_attention";
        settings_[key] == "all" || (!multimodal_ && settings_[key] == true))
      not_modelled(key, settings_[key]);
    // DeepSeek's own code uses this setting, but transformers ignores it.
    if (const Json& step = settings_["moe_layer_freq"]; !step.is_null() && step != 1)
      not_modelled("moe_layer_freq", step);
  }

  void read_sizes() {
    decoder_.vocabulary = settings_.size("vocab_size");
    decoder_.width = settings_.size("hidden_size");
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
      decoder_.tied |= multimodal_ && outer == true;
    } else if (type == "llama4") {
      return;
    } else if (outer.is_boolean()) {
      const bool heeds_inner = one_of(type, "llava llava_onevision qwen2_vl qwen2_5_vl");
      decoder_.tied = outer == true || (heeds_inner && decoder_.tied);
    } else if (one_of(type,
                      "gemma3 gemma4 mistral3 paligemma internvl aya_vision kimi_k25 lfm2_vl") &&
               !decoder_.tied) {
      // These classes tie by default, but published folders that omit the setting store a head.
      decoder_.tied = decoder_.tie_is_uncertain = true;
    } else if (one_of(type,
                      "llava_next qwen3_vl qwen3_vl_moe qwen3_5 qwen3_5_moe idefics3 smolvlm")) {
      decoder_.tie_is_uncertain = decoder_.tied;
    }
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
      "GPT-2, Llama 1 to 4, Mistral, Mixtral, Qwen 2 to 3.5, Gemma 1 to 4, Phi-3, DeepSeek-V3 and "
      "V3.2, Kimi-K2, GLM-4.5 and 5, MiniMax-M2, Nemotron-H, LFM2 and gpt-oss");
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
