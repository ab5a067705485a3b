// The defaults and the sums follow the classes of transformers 5.17.
#include "core/sources/decoders/encoders.h"

#include "core/base/name_table.h"

namespace layerheat::decoders {
namespace {

Count with_bias(Count inputs, Count outputs) { return (inputs + 1) * outputs; }

Count perceptron(Count inputs, Count inner, Count outputs) {
  return with_bias(inputs, inner) + with_bias(inner, outputs);
}

/// An encoder's settings, under the names that most encoders give them.
class Tower {
 public:
  Tower(const Json& config, std::string_view defaults, std::string_view keys = "{}")
      : settings_(config, defaults, keys), width(size("hidden_size")) {}

  [[nodiscard]] Count size(std::string_view key) const { return settings_.size(key, 0); }
  [[nodiscard]] const Json& operator[](std::string_view key) const { return settings_[key]; }
  [[nodiscard]] Count inner() const { return size("intermediate_size"); }
  [[nodiscard]] Count layers() const { return size("num_hidden_layers"); }
  [[nodiscard]] Count attention() const { return with_bias(width, width) * 4; }
  /// A block with two layer norms, attention and an MLP, all with biases.
  [[nodiscard]] Count block(Count inner) const {
    return (width * 4) + attention() + perceptron(width, inner, width);
  }
  [[nodiscard]] Count patch_weights() const {
    const Count channels = settings_.optional_size("num_channels").value_or(3);
    return width * channels * size("patch_size") * size("patch_size");
  }
  [[nodiscard]] Count patches() const {
    const Count side = size("image_size") / settings_.size("patch_size");
    return side * side;
  }

 private:
  Settings settings_;

 public:
  const Count width;
};

Count siglip(const Tower& tower) {
  const Count pooling_head =
      (tower.width * 3) + tower.attention() + perceptron(tower.width, tower.inner(), tower.width);
  return tower.patch_weights() + (tower.width * (tower.patches() + 3)) +
         (tower.block(tower.inner()) * tower.layers()) +
         (tower["vision_use_head"] == false ? 0 : pooling_head);
}

Count clip(const Tower& tower) {
  return tower.patch_weights() + (tower.width * (tower.patches() + 6)) +
         (tower.block(tower.inner()) * tower.layers());
}

Count pixtral(const Tower& tower) {
  return tower.patch_weights() + tower.width +
         (tower.width * (tower.width * 4 + tower.inner() * 3 + 2) * tower.layers());
}

/// These models take one of several towers, and join it to the text with a small projector.
Count with_projector(const Json& config, const std::string& type, Count text) {
  const Json& vision = member(config, "vision_config");
  std::string kind = text_in(member(vision, "model_type"));
  if (kind.empty()) kind = type == "gemma3" ? "siglip_vision_model" : "clip_vision_model";
  if (!one_of(kind, "siglip_vision_model clip_vision_model pixtral")) return Count::unknown();
  const Tower tower(vision, kind == "pixtral" ? R"({"hidden_size": 1024, "patch_size": 16,
    "intermediate_size": 4096, "num_hidden_layers": 24})"
                                              : R"({"hidden_size": 768, "intermediate_size": 3072,
    "num_hidden_layers": 12, "image_size": 224, "patch_size": 16})");
  // CLIP's patches are larger by default.
  if (kind == "clip_vision_model" && !vision.contains("patch_size")) return Count::unknown();
  Count params = kind == "pixtral" ? pixtral(tower) : (kind[0] == 's' ? siglip : clip)(tower);
  if (type == "gemma3") return params + (tower.width * (text + 1));
  const Settings outer(config, R"({"spatial_merge_size": 2})");
  const Json& bias = outer["multimodal_projector_bias"];
  params += (tower.width + text) * text +
            (bias == true || (bias.is_null() && type == "llava") ? text * 2 : 0);
  const Count merged =
      tower.width * outer.size("spatial_merge_size") * outer.size("spatial_merge_size");
  return type == "llava" ? params : params + (tower.width * (merged + 1));
}

Count qwen(const Json& vision, const std::string& type) {
  const bool is_second = type == "qwen2_vl";
  const bool is_third = type.starts_with("qwen3");
  const Tower tower(vision,
                    is_third ? R"({"num_hidden_layers": 27, "hidden_size": 1152, "patch_size": 16,
    "intermediate_size": 4304, "spatial_merge_size": 2, "temporal_patch_size": 2,
    "out_hidden_size": 3584, "num_position_embeddings": 2304, "deepstack_visual_indexes": [8, 16, 24]})"
                             : std::format(R"({{"num_hidden_layers": 32, "hidden_size": {},
    "patch_size": 14, "intermediate_size": 3420, "mlp_ratio": 4, "spatial_merge_size": 2,
    "temporal_patch_size": 2, "out_hidden_size": 3584}})",
                                           is_second ? 1280 : 3584),
                    is_second ? R"({"num_hidden_layers": "depth", "num_channels": "in_channels",
    "hidden_size": "embed_dim", "out_hidden_size": "hidden_size"})"
                              : R"({"num_hidden_layers": "depth", "num_channels": "in_channels"})");
  const Count width = tower.width;
  const Count merged = width * tower.size("spatial_merge_size") * tower.size("spatial_merge_size");
  const Count merger = perceptron(merged, merged, tower.size("out_hidden_size"));
  const Count ends = (tower.patch_weights() * tower.size("temporal_patch_size")) + merger;
  if (is_second)
    return ends + (width * 2) + (tower.block(width * tower.size("mlp_ratio")) * tower.layers());
  if (!is_third) {
    const Count block = (width * 2) + tower.attention() + with_bias(width, tower.inner()) +
                        perceptron(width, tower.inner(), width);
    return ends + width + (block * tower.layers());
  }
  const auto deep = type.contains("_vl") ? std::ssize(tower["deepstack_visual_indexes"]) : 0;
  return ends + (width * (tower.size("num_position_embeddings") + 3)) +
         (tower.block(tower.inner()) * tower.layers()) + ((merger + merged * 2) * deep);
}

Count gemma4(const Json& vision, Count text) {
  const Tower tower(vision, R"({"hidden_size": 768, "intermediate_size": 3072, "patch_size": 16,
    "num_hidden_layers": 16, "num_attention_heads": 12, "num_key_value_heads": 12, "head_dim": 64,
    "position_embedding_size": 10240})");
  const Count heads = tower.size("num_attention_heads") + tower.size("num_key_value_heads");
  const Count block = (tower.width * (heads * tower.size("head_dim") * 2 + tower.inner() * 3 + 4)) +
                      (tower.size("head_dim") * 2);
  return tower.patch_weights() + (block * tower.layers()) +
         (tower.width * (tower.size("position_embedding_size") * 2 + text));
}

Count llama4(const Json& vision, Count text) {
  const Tower tower(vision, R"({"hidden_size": 768, "intermediate_size": 5632, "patch_size": 14,
    "num_hidden_layers": 34, "image_size": 448, "projector_input_dim": 4096,
    "projector_output_dim": 4096, "vision_output_dim": 7680})");
  return clip(tower) + (tower.inner() * tower.size("projector_input_dim")) +
         (tower.size("projector_output_dim") * tower.size("projector_output_dim")) +
         (tower.size("vision_output_dim") * text);
}

Count kimi(const Json& vision, Count text) {
  const Tower tower(vision, R"({"hidden_size": 1152, "intermediate_size": 4304, "patch_size": 14,
    "num_hidden_layers": 27, "height": 64, "width": 64, "merge_kernel_size": [2, 2]})",
                    R"({"hidden_size": "hidden_size vt_hidden_size",
    "intermediate_size": "intermediate_size vt_intermediate_size",
    "num_hidden_layers": "num_hidden_layers vt_num_hidden_layers",
    "height": "pos_emb_height init_pos_emb_height", "width": "pos_emb_width init_pos_emb_width"})");
  if (tower["merge_kernel_size"] != Json::array({2, 2})) return Count::unknown();
  return tower.patch_weights() + (tower.width * (tower.size("height") * tower.size("width") + 5)) +
         (tower.block(tower.inner()) * tower.layers()) +
         perceptron(tower.width * 4, tower.width * 4, text);
}

}  // namespace

Count encoder_params(const Json& config, Count text_width) {
  const Json& vision = member(config, "vision_config");
  const std::string type = text_in(member(config, "model_type"));
  if (!vision.is_object() || member(config, "audio_config").is_object() ||
      member(config, "vision_feature_layer").is_array())
    return Count::unknown();
  if (one_of(type, "gemma3 llava mistral3")) return with_projector(config, type, text_width);
  if (one_of(type, "qwen2_vl qwen2_5_vl qwen3_vl qwen3_vl_moe qwen3_5 qwen3_5_moe"))
    return qwen(vision, type);
  if (type == "gemma4") return gemma4(vision, text_width);
  if (type == "llama4") return llama4(vision, text_width);
  return type == "kimi_k25" ? kimi(vision, text_width) : Count::unknown();
}

}  // namespace layerheat::decoders
