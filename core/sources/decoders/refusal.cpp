// How transformers builds a model whose configuration is refused: as lines of Python for people,
// and as a recipe for app/python/layerheat/_folders.py.
#include "core/base/name_table.h"
#include "core/model/costs/decoding.h"
#include "core/sources/decoders/config.h"
#include "core/sources/decoders/open.h"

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

/// Returns the Auto class that builds the folder's class with its head, or nothing if none does.
std::string loader_of(const Json& config) {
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
  return name == "AutoModel" ? name : loader;
}

using Sizes = std::vector<std::int64_t>;

/// Returns the arguments' names, and their sizes after the batch. A name that ends in _ids has
/// tokens.
std::vector<std::pair<std::string, Sizes>> inputs_of(const Json& config) {
  constexpr std::int64_t usual_length = 512;
  const auto image = [&](const Json& part) {
    const std::int64_t side = size_or(part, "image_size", 224);
    return Sizes{size_or(part, "num_channels", 3), side, side};
  };
  const Json& text = text_part(config);
  const std::int64_t length =
      std::min({usual_length, size_or(text, "max_position_embeddings", usual_length),
                size_or(text, "max_target_positions", usual_length)});
  std::vector<std::pair<std::string, Sizes>> inputs{{"input_ids", {length}}};
  if (config.contains("num_mel_bins") && config.contains("max_source_positions")) {
    const std::int64_t frames =
        std::min(size_or(config, "max_source_positions", 1500), longest_context);
    inputs = {{"input_features", {size_or(config, "num_mel_bins", 80), 2 * frames}}};
  } else if (config.contains("num_mel_bins") && config.contains("frequency_stride")) {
    return {{"input_values",
             {size_or(config, "max_length", 1024), size_or(config, "num_mel_bins", 128)}}};
  } else if (config.contains("conv_dim")) {
    inputs = {{"input_values", {16'000}}};
  } else if (config.contains("num_channels") && !text.contains("vocab_size")) {
    return {{"pixel_values", image(config)}};
  } else if (const std::string type = text_in(member(config, "model_type"));
             type.contains("clip") || type.contains("siglip") || type.contains("blip")) {
    inputs.emplace_back("pixel_values", image(member(config, "vision_config")));
  }
  if (has_two_parts(config)) inputs.emplace_back("decoder_input_ids", Sizes{length});
  return inputs;
}

}  // namespace

void refuse_model(const Message& cause, const Json& config, const std::string& origin) {
  const std::string loader = loader_of(config);
  const auto inputs = inputs_of(config);
  std::string lines = std::format(
      "import layerheat, torch, transformers\n"
      "config = transformers.AutoConfig.from_pretrained({})\n"
      "inputs = {{}}\n"
      "with torch.device(\"meta\"):\n"
      "    model = {}(config, dtype=torch.bfloat16).eval()\n",
      python_text(origin),
      loader.empty()
          ? std::format("getattr(transformers, {})._from_config", python_text(class_named(config)))
          : std::format("transformers.{}.from_config", loader));
  for (const auto& [name, sizes] : inputs)
    lines += std::format("    inputs[\"{}\"] = torch.zeros(1, {:n}, dtype=torch.{})\n", name, sizes,
                         name.ends_with("_ids") ? "long" : "bfloat16");
  Json recipe{{"origin", origin},
              {"loader", loader},
              {"class", class_named(config)},
              {"inputs", Json::array()}};
  for (const auto& [name, sizes] : inputs) recipe["inputs"].push_back({name, sizes});
  throw Failure({Fault::bad_file,
                 cause.with(say("Count it as a PyTorch module, in Python:"))
                     .with(code(lines + "print(layerheat.stats(model, (), inputs))")),
                 config.contains("model_type")
                     ? recipe.dump(-1, ' ', false, Json::error_handler_t::replace)
                     : ""});
}

Error with_sizes(Error refusal, const PhaseOptions& phase) {
  if (refusal.recipe.empty()) return refusal;
  Json recipe = Json::parse(refusal.recipe);
  recipe.update({{"prompt", phase.prompt.value_or(0)}, {"context", phase.context.value_or(-1)}});
  refusal.recipe = recipe.dump();
  return refusal;
}

}  // namespace layerheat::decoders
