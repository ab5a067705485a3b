#include "core/sources/decoders/layer_plan.h"

#include <algorithm>

#include "core/base/name_table.h"

namespace layerheat::decoders {
namespace {

bool lists(const Json& list, std::int64_t index) {
  return std::ranges::any_of(list, [&](const Json& each) { return each == index; });
}

class LayerReader {
 public:
  LayerReader(const Settings& settings, const NotModelled& not_modelled, Decoder& decoder)
      : settings_(settings),
        not_modelled_(not_modelled),
        decoder_(decoder),
        family_(*decoder.family) {}

  void read() {
    Layer usual{.rotates = !family_.names.rotary.empty(), .inner = dense_width()};
    read_attention(usual);
    const Json types = block_types();
    decoder_.layers.resize(types.is_array() ? types.size()
                                            : static_cast<std::size_t>(settings_.size(
                                                  "num_hidden_layers", 1, most_layers)),
                           usual);
    read_mixers(types.is_array() ? types : for_each_layer("layer_types"));
    if (std::ranges::any_of(decoder_.layers, &Layer::slides)) read_window();
    if (settings_.applies("global_head_dim")) read_unlike_layers();
    if (settings_.applies("index_topk_freq")) read_shared_selections();
    if (family_.recurrent != Mixer::none) read_recurrence();
    if (settings_.applies("num_experts")) read_experts();
  }

 private:
  [[nodiscard]] auto numbered_layers() const { return std::views::enumerate(decoder_.layers); }

  /// Returns a setting that is null or a list.
  [[nodiscard]] const Json& list(std::string_view key) const {
    if (!settings_[key].is_null() && !settings_[key].is_array())
      settings_.refuse(key, say("a list"));
    return settings_[key];
  }

  /// Returns a setting that is null, or has an entry for each layer.
  [[nodiscard]] const Json& for_each_layer(std::string_view key) const {
    const Json& value = settings_[key];
    if (!value.is_null() && (!value.is_array() || value.size() != decoder_.layers.size()))
      settings_.refuse(key,
                       say("a list with an entry for each of {} layers", decoder_.layers.size()));
    return value;
  }

  [[nodiscard]] std::int64_t dense_width() const {
    if (!settings_.applies("intermediate_size")) return 0;
    if (family_.transposed)
      return settings_.optional_size("intermediate_size").value_or(4 * decoder_.width);
    std::int64_t inner = settings_.size("intermediate_size");
    if (!settings_.option("block_auto_adjust_ff_dim")) return inner;
    inner = 2 * inner / 3;
    const Json& factor = settings_["block_ffn_dim_multiplier"];
    if (factor.is_null()) return inner;
    if (!factor.is_number() || !(factor > 0 && factor < 1000))
      not_modelled_("block_ffn_dim_multiplier", factor);
    const std::int64_t step = settings_.size("block_multiple_of");
    inner = static_cast<std::int64_t>(factor.get<double>() * static_cast<double>(inner));
    return (inner + step - 1) / step * step;
  }

  void check_heads(const Layer& layer) const {
    if (decoder_.heads % layer.kv_heads != 0)
      settings_.refuse("num_key_value_heads", say("a divisor of the {} heads", decoder_.heads));
  }

  void read_latent(Layer& layer) {
    const bool is_sparse = settings_.applies("index_topk");
    layer.mixer = is_sparse ? Mixer::sparse_attention : Mixer::latent_attention;
    decoder_.latent = {is_sparse ? settings_.size("q_lora_rank")
                                 : settings_.optional_size("q_lora_rank").value_or(0),
                       settings_.size("kv_lora_rank"), settings_.size("v_head_dim")};
    layer.rotary_width = settings_.size("qk_rope_head_dim");
    layer.head_width = settings_.size("qk_nope_head_dim", 0) + layer.rotary_width;
    if (is_sparse)
      decoder_.indexer = {settings_.size("index_n_heads"),
                          settings_.size("index_head_dim", layer.rotary_width),
                          settings_.size("index_topk")};
  }

  void read_attention(Layer& layer) {
    Decoder& decoder = decoder_;
    decoder.heads = settings_.size("num_attention_heads", 1, decoder.width);
    layer.kv_heads = settings_.optional_size("num_key_value_heads").value_or(decoder.heads);
    check_heads(layer);
    if (!family_.names.positions.empty() && decoder.width % decoder.heads != 0)
      settings_.refuse("num_attention_heads", say("a divisor of the width, {}", decoder.width));
    decoder.output_bias = settings_.option("attention_bias");
    decoder.query_bias = decoder.output_bias || family_.query_bias || settings_.option("qkv_bias");
    decoder.caps_scores = settings_.applies("attn_logit_softcapping") &&
                          !settings_["attn_logit_softcapping"].is_null();
    if (!settings_.applies("use_qk_norm") || settings_.flag("use_qk_norm"))
      decoder.head_norms = family_.head_norms;
    layer.head_width = settings_.optional_size("head_dim").value_or(decoder.width / decoder.heads);
    layer.rotary_width = layer.head_width;
    if (settings_.applies("kv_lora_rank")) read_latent(layer);
    const std::string key = "partial_rotary_factor";
    if (!settings_.applies(key)) return;
    const Json& inside = member(settings_["rope_parameters"], key);
    const Json& share = inside.is_null() ? settings_[key] : inside;
    if (share.is_null()) return;
    if (!share.is_number() || !(share > 0 && share <= 1)) not_modelled_(key, share);
    layer.rotary_width =
        static_cast<std::int64_t>(static_cast<double>(layer.head_width) * share.get<double>());
  }

  /// Nemotron's layers each have one block, and the list of those gives their number. Returns null
  /// for other families.
  [[nodiscard]] Json block_types() const {
    const std::string key = "hybrid_override_pattern";
    if (!settings_.applies(key)) return {};
    Json types = list("layer_types");
    for (const char letter : types.is_null() ? settings_.text(key) : "") {
      const auto at = std::string_view("ME*-").find(letter);
      if (at == std::string_view::npos) not_modelled_(key, settings_[key]);
      types.push_back(std::array{"mamba", "moe", "attention", "mlp"}.at(at));
    }
    if (types.empty() || std::cmp_greater(types.size(), most_layers))
      settings_.refuse(types.is_null() ? key : "layer_types",
                       say("a list of 1 to {} layers", grouped(most_layers)));
    return types;
  }

  [[nodiscard]] bool has_window() const {
    return !settings_["sliding_window"].is_null() &&
           (!settings_.applies("use_sliding_window") || settings_.flag("use_sliding_window"));
  }

  [[nodiscard]] bool slides_by_default(std::int64_t layer) const {
    switch (family_.sliding) {
      case Sliding::all: return has_window();
      case Sliding::even: return layer % 2 == 0;
      case Sliding::most: return (layer + 1) % settings_.size("sliding_window_pattern") != 0;
      case Sliding::late: return has_window() && layer >= settings_.size("max_window_layers", 0);
      case Sliding::even_and_early:
        return has_window() && layer % 2 == 0 && layer < settings_.size("max_window_layers", 0);
    }
    std::unreachable();
  }

  [[nodiscard]] std::string default_type(std::int64_t index, const Layer& layer) const {
    bool attends = true;
    if (family_.recurrent == Mixer::delta_net) {
      attends = (index + 1) % settings_.size("full_attention_interval") == 0;
    } else if (family_.recurrent == Mixer::short_convolution) {
      attends = list("full_attn_idxs").is_null() || lists(list("full_attn_idxs"), index);
    } else if (layer.rotates || !family_.names.positions.empty()) {
      return slides_by_default(index) ? "sliding_attention" : "full_attention";
    }
    return attends ? "full_attention" : "linear_attention";
  }

  void read_rotation(std::int64_t index, Layer& layer) const {
    if (!settings_.applies("no_rope_layer_interval")) return;
    // Despite its name, this list has a 1 for each layer that rotates.
    layer.rotates = settings_["no_rope_layers"].empty()
                        ? (index + 1) % settings_.size("no_rope_layer_interval") != 0
                        : for_each_layer("no_rope_layers")[static_cast<std::size_t>(index)] != 0;
  }

  void read_mixers(const Json& types) {
    const bool has_blocks = settings_.applies("hybrid_override_pattern");
    const bool is_hybrid = family_.recurrent != Mixer::none;
    for (auto [index, layer] : numbered_layers()) {
      read_rotation(index, layer);
      const Json given = types.is_null() ? Json(default_type(index, layer))
                                         : types[static_cast<std::size_t>(index)];
      const std::string type = text_in(given);
      if (has_blocks) layer.feed_forward = FeedForward::none;
      if (is_hybrid && one_of(type, "linear_attention mamba conv")) {
        layer.mixer = family_.recurrent;
      } else if (has_blocks && one_of(type, "mlp moe")) {
        layer.mixer = Mixer::none;
        layer.feed_forward = type == "mlp" ? FeedForward::dense : FeedForward::experts;
      } else if (!is_hybrid && type == "sliding_attention") {
        layer.slides = true;
      } else if (settings_.applies("attention_chunk_size") && type == "chunked_attention") {
        layer.slides = has_window();
      } else if (!one_of(type, "full_attention attention") &&
                 (type != "deepseek_sparse_attention" || layer.mixer != Mixer::sparse_attention)) {
        not_modelled_("layer_types", given);
      }
    }
  }

  void read_window() {
    decoder_.window = settings_.size("sliding_window", 2, std::numeric_limits<std::int32_t>::max());
    if (!has_window())
      settings_.refuse("use_sliding_window", say("true, since layer_types has sliding layers"));
  }

  void read_overrides() {
    const Json& all = settings_["per_layer_config"];
    if (!all.is_object()) not_modelled_("per_layer_config", all);
    for (const auto& [number, own] : all.items()) {
      const std::int64_t index = parse_integer(number).value_or(-1);
      if (index < 0 || index >= std::ssize(decoder_.layers) || !own.is_object() ||
          own.size() != own.count("head_dim") + own.count("num_key_value_heads"))
        not_modelled_("per_layer_config", own);
      Layer& layer = decoder_.layers[static_cast<std::size_t>(index)];
      const Settings sizes(own, "{}");
      layer.head_width = sizes.optional_size("head_dim").value_or(layer.head_width);
      layer.kv_heads = sizes.optional_size("num_key_value_heads").value_or(layer.kv_heads);
    }
  }

  /// In Gemma 4, full layers have other heads than sliding ones, and the last layers share a cache.
  void read_unlike_layers() {
    decoder_.layers.back().slides = false;
    const bool has_overrides = !settings_["per_layer_config"].is_null();
    if (has_overrides) read_overrides();
    const std::int64_t layers = std::ssize(decoder_.layers);
    const std::int64_t first_sharing =
        layers - settings_.size("num_kv_shared_layers", 0, layers - 1);
    std::map<bool, const Layer*> makers;
    for (auto [index, layer] : numbered_layers()) {
      layer.keys_are_values = !layer.slides && settings_.flag("attention_k_eq_v");
      if (!layer.slides && !has_overrides) layer.head_width = settings_.size("global_head_dim");
      if (layer.keys_are_values && !has_overrides)
        layer.kv_heads =
            settings_.optional_size("num_global_key_value_heads").value_or(layer.kv_heads);
      layer.rotary_width = layer.head_width;
      check_heads(layer);
      layer.shares = index >= first_sharing;
      if (!layer.shares) makers[layer.slides] = &layer;
      if (makers[layer.slides] == nullptr || makers[layer.slides]->head_width != layer.head_width)
        not_modelled_("num_kv_shared_layers", settings_["num_kv_shared_layers"]);
      if (layer.shares && settings_.flag("use_double_wide_mlp")) layer.inner *= 2;
    }
    if (const auto width = settings_.optional_size("hidden_size_per_layer_input", 0); width > 0)
      decoder_.layer_inputs = {settings_.size("vocab_size_per_layer_input"), *width};
  }

  void read_shared_selections() {
    const char* key = settings_["indexer_types"].is_null() ? "index_topk_pattern" : "indexer_types";
    const std::string letters = text_in(settings_[key]);
    const Json types = letters.size() == decoder_.layers.size() ? Json() : for_each_layer(key);
    const std::int64_t every = std::max<std::int64_t>(settings_.size("index_topk_freq", 0), 1);
    const std::int64_t offset = settings_.size("index_skip_topk_offset", 0);
    for (auto [index, layer] : numbered_layers()) {
      const auto at = static_cast<std::size_t>(index);
      layer.shares = std::max<std::int64_t>(index - offset + 1, 0) % every != 0;
      if (!letters.empty()) layer.shares = letters[at] == 'S';
      if (!types.is_null()) layer.shares = types[at] == "shared";
    }
    if (decoder_.layers[0].shares) not_modelled_(key, settings_[key]);
  }

  void read_recurrence() {
    const auto size = [&](std::string_view key) { return settings_.size(key); };
    if (family_.recurrent == Mixer::delta_net) {
      decoder_.recurrence = {size("linear_num_value_heads"), size("linear_num_key_heads"),
                             size("linear_key_head_dim"), size("linear_value_head_dim"),
                             size("linear_conv_kernel_dim")};
    } else if (family_.recurrent == Mixer::mamba2) {
      decoder_.recurrence = {size("mamba_num_heads"),   size("n_groups"),
                             size("ssm_state_size"),    size("mamba_head_dim"),
                             size("conv_kernel"),       settings_.flag("use_conv_bias"),
                             settings_.flag("use_bias")};
    } else {
      const bool bias = settings_.flag("conv_bias");
      decoder_.recurrence = {.filter = size("conv_L_cache"), .filter_bias = bias, .bias = bias};
    }
  }

  void place_experts() {
    const bool has_step = settings_.applies("decoder_sparse_step");
    const Json& dense = list(has_step ? "mlp_only_layers" : "");
    const Json& listed = list(settings_.applies("moe_layers") ? "moe_layers" : "");
    const Json& types =
        for_each_layer(settings_.applies("mlp_layer_types") ? "mlp_layer_types" : "");
    const std::int64_t step = has_step ? settings_.size("decoder_sparse_step") : 1;
    const std::int64_t first =
        settings_.applies("first_k_dense_replace") ? settings_.size("first_k_dense_replace", 0) : 0;
    for (auto [index, layer] : numbered_layers()) {
      bool routes = index >= first && (index + 1) % step == 0 && !lists(dense, index);
      if (!listed.is_null()) routes = lists(listed, index);
      if (!types.is_null()) routes = types[static_cast<std::size_t>(index)] == "sparse";
      if (routes)
        layer.feed_forward = settings_.applies("enable_moe_block") ? FeedForward::dense_and_experts
                                                                   : FeedForward::experts;
    }
  }

  void read_experts() {
    constexpr std::int64_t most_experts = 65'536;
    const bool has_blocks = settings_.applies("hybrid_override_pattern");
    if ((settings_.applies("enable_moe_block") && !settings_.flag("enable_moe_block")) ||
        (has_blocks &&
         !std::ranges::contains(decoder_.layers, FeedForward::experts, &Layer::feed_forward)))
      return;
    Experts& experts = decoder_.experts;
    experts.count = settings_.size("num_experts", settings_.applies("decoder_sparse_step") ? 0 : 1,
                                   most_experts);
    if (experts.count == 0) return;
    if (!has_blocks) place_experts();
    experts.chosen = settings_.size("num_experts_per_tok", 1, experts.count);
    experts.inner = settings_.applies("moe_intermediate_size")
                        ? settings_.size("moe_intermediate_size")
                        : decoder_.layers[0].inner;
    if (settings_.applies("shared_expert_intermediate_size"))
      experts.shared_inner = settings_.size("shared_expert_intermediate_size", 0);
    if (settings_.applies("n_shared_experts"))
      experts.shared_inner = experts.inner * settings_.size("n_shared_experts", 0, most_experts);
    if (settings_.applies("moe_latent_size"))
      experts.latent_width = settings_.optional_size("moe_latent_size");
    experts.has_correction =
        !settings_.applies("use_expert_bias") || settings_.flag("use_expert_bias");
    experts.normalizes = !settings_.applies("norm_topk_prob") || settings_.flag("norm_topk_prob");
    experts.router = family_.router;
  }

  const Settings& settings_;
  const NotModelled& not_modelled_;
  Decoder& decoder_;
  const Family& family_;
};

}  // namespace

void read_layers(const Settings& settings, const NotModelled& not_modelled, Decoder& decoder) {
  LayerReader(settings, not_modelled, decoder).read();
}

}  // namespace layerheat::decoders
