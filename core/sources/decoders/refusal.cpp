// The lines of Python that count a model whose configuration is refused.
#include "core/base/name_table.h"
#include "core/sources/decoders/config.h"

namespace layerheat::decoders {
namespace {

std::string python_text(const std::string& text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::int64_t size_or(const Json& config, std::string_view key, std::int64_t otherwise) {
  const Json& value = member(config, key);
  return value.is_number_integer() && value > 0 ? value.get<std::int64_t>() : otherwise;
}

bool has_two_parts(const Json& config) {
  if (class_named(config).ends_with("ForCausalLM")) return false;
  return member(config, "is_encoder_decoder") == true ||
         (class_named(config).ends_with("ForConditionalGeneration") && !is_multimodal(config));
}

/// Returns the Python expression that builds the folder's class, with its head.
std::string builder_of(const Json& config) {
  const std::string name = class_named(config);
  const Json& own_code = member(config, "auto_map");
  std::string loader;
  for (const auto& [key, value] : own_code.items()) {
    const bool is_name = std::ranges::all_of(key, [](unsigned char c) { return std::isalnum(c); });
    if (is_name && key.starts_with("AutoModel") && text_in(value).ends_with('.' + name))
      loader = key;
  }
  if (loader.empty() && predicts_tokens(name)) {
    loader = has_two_parts(config) ? "AutoModelForSeq2SeqLM" : "AutoModelForCausalLM";
    if (name.empty() && is_multimodal(config)) loader = "AutoModelForImageTextToText";
  }
  if (name == "AutoModel") loader = name;
  return loader.empty() ? std::format("getattr(transformers, {})._from_config", python_text(name))
                        : std::format("transformers.{}.from_config", loader);
}

/// The arguments' names, and the expressions that make them.
std::vector<std::pair<std::string, std::string>> inputs_of(const Json& config) {
  constexpr std::int64_t usual_length = 512;
  const auto floats = [](const std::string& sizes) {
    return std::format("torch.zeros(1, {}, dtype=torch.bfloat16)", sizes);
  };
  const auto image = [&](const Json& part) {
    const std::int64_t side = size_or(part, "image_size", 224);
    return floats(std::format("{}, {}, {}", size_or(part, "num_channels", 3), side, side));
  };
  const Json& text = text_part(config);
  const std::int64_t length =
      std::min({usual_length, size_or(text, "max_position_embeddings", usual_length),
                size_or(text, "max_target_positions", usual_length)});
  const std::string tokens = std::format("torch.zeros(1, {}, dtype=torch.long)", length);
  std::vector<std::pair<std::string, std::string>> inputs{{"input_ids", tokens}};
  if (config.contains("num_mel_bins") && config.contains("max_source_positions")) {
    inputs = {
        {"input_features", floats(std::format("{}, 2 * {}", size_or(config, "num_mel_bins", 80),
                                              size_or(config, "max_source_positions", 1500)))}};
  } else if (config.contains("num_mel_bins") && config.contains("frequency_stride")) {
    return {{"input_values", floats(std::format("{}, {}", size_or(config, "max_length", 1024),
                                                size_or(config, "num_mel_bins", 128)))}};
  } else if (config.contains("conv_dim")) {
    inputs = {{"input_values", floats("16000")}};
  } else if (config.contains("num_channels") && !text.contains("vocab_size")) {
    return {{"pixel_values", image(config)}};
  } else if (const std::string type = text_in(member(config, "model_type"));
             type.contains("clip") || type.contains("siglip") || type.contains("blip")) {
    inputs.emplace_back("pixel_values", image(member(config, "vision_config")));
  }
  if (has_two_parts(config)) inputs.emplace_back("decoder_input_ids", tokens);
  return inputs;
}

}  // namespace

void refuse_model(const Message& cause, const Json& config, const std::string& origin) {
  std::string lines = std::format(
      "import layerheat, torch, transformers\n"
      "config = transformers.AutoConfig.from_pretrained({})\n"
      "inputs = {{}}\n"
      "with torch.device(\"meta\"):\n"
      "    model = {}(config, dtype=torch.bfloat16).eval()\n",
      python_text(origin), builder_of(config));
  for (const auto& [name, value] : inputs_of(config))
    lines += std::format("    inputs[\"{}\"] = {}\n", name, value);
  fail(Fault::bad_file, cause.with(say("Count it as a PyTorch module, in Python:")),
       code(lines + "print(layerheat.stats(model, (), inputs))"));
}

}  // namespace layerheat::decoders
