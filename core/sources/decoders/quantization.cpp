#include "core/sources/decoders/quantization.h"

#include "core/base/mapped_file.h"
#include "core/base/name_table.h"
#include "core/sources/decoders/python_json.h"

namespace layerheat::decoders {
namespace {

std::optional<double> number_within(const Json& value, double least, double most) {
  if (!value.is_number()) return std::nullopt;
  const auto number = value.get<double>();
  return number >= least && number <= most ? std::optional(number) : std::nullopt;
}

std::optional<double> bits_in(const Json& value) { return number_within(value, 1, 8); }

/// NVFP4 takes 4.5 bits per weight, since 16 weights share an 8-bit scale.
Quantization of_modelopt(const Json& settings) {
  const std::string algorithm = lower(text_in(member(settings, "quant_algo")));
  const Json& excluded = member(settings, "exclude_modules");
  const bool includes_head =
      excluded.is_array() && std::ranges::none_of(excluded, [](const Json& each) {
        return text_in(each).contains("lm_head");
      });
  if (algorithm.contains("nvfp4")) return {Packing::nvfp4, 4.5, includes_head};
  if (algorithm.starts_with("w4") || algorithm.starts_with("int4") || algorithm == "mxfp4")
    return {Packing::other, 4, includes_head};
  if (algorithm.contains("fp8")) return {Packing::fp8, 8, includes_head};
  if (algorithm.starts_with("w8") || algorithm.starts_with("int8"))
    return {Packing::other, 8, includes_head};
  return {.includes_head = includes_head};
}

/// Groups of layers may have different widths, and the narrowest gives a lower bound.
Quantization of_compressed_tensors(const Json& settings) {
  Quantization found{.includes_head =
                         !std::ranges::contains(member(settings, "ignore"), "lm_head")};
  if (!member(settings, "sparsity_config").empty()) return found;
  for (const Json& group : member(settings, "config_groups")) {
    const Json& weights = member(group, "weights");
    auto bits = bits_in(member(weights, "num_bits"));
    if (!bits) continue;
    if (const auto size = number_within(member(weights, "group_size"), 1, largest_size))
      *bits += (member(weights, "type") == "int" ? 16 : 8) / *size;  // They share a scale.
    found.least_bits = std::min(found.least_bits.value_or(*bits), *bits);
  }
  return found;
}

/// Returns the modules that a quantizer leaves alone. Of its regular expressions, only those that
/// are plain text around stars are understood; the bytes are a lower bound anyway.
std::vector<std::string> skipped_modules(const Json& settings) {
  std::vector<std::string> patterns;
  for (const char* key : {"ignore", "exclude_modules", "modules_to_not_convert"}) {
    for (const Json& each : member(settings, key)) {
      const std::string text = text_in(each);
      if (text.starts_with("re:")) {
        patterns.push_back(replace_all(replace_all(text.substr(3), ".*", "*"), "\\.", "."));
      } else if (text.contains('.')) {
        patterns.append_range(std::array{text, text + ".*"});
      }
    }
  }
  return patterns;
}

Quantization method_of(const Json& settings) {
  if (const Json& inner = member(settings, "quantization"); inner.contains("quant_algo"))
    return of_modelopt(inner);
  if (settings.contains("quant_algo")) return of_modelopt(settings);
  std::string method = lower(text_in(member(settings, "quant_method")));
  if (method.empty() && settings.contains("w_bit")) method = "awq";
  if (method.empty() && settings.contains("desc_act")) method = "gptq";
  if (method == "mxfp4") return {Packing::mxfp4, 4.25};
  if (method == "fp8" || method == "fbgemm_fp8") return {Packing::fp8, 8};
  if (method == "compressed-tensors") return of_compressed_tensors(settings);
  if (member(settings, "load_in_4bit") == true) return {Packing::other, 4};
  if (member(settings, "load_in_8bit") == true) return {Packing::other, 8};
  const auto bits = bits_in(member(settings, settings.contains("w_bit") ? "w_bit" : "bits"));
  // Assume that an unknown quantizer also takes the head and the embedding, as MLX does.
  if (!one_of(method, "gptq awq") || !bits)
    return {.includes_head = true, .includes_embedding = true};
  if (!member(settings, "dynamic").empty())
    return {.includes_head = member(settings, "lm_head") == true};
  const auto group = number_within(member(settings, "group_size"), 1, largest_size);
  return {method == "gptq" ? Packing::gptq : Packing::awq, *bits + (group ? 16 / *group : 0),
          member(settings, "lm_head") == true};
}

}  // namespace

Quantization quantization_of(const Json& settings) {
  Quantization found = method_of(settings);
  const Json& inner = member(settings, "quantization");
  found.skipped = skipped_modules(inner.is_object() ? inner : settings);
  for (const char* key : {"version", "format", "checkpoint_format"}) {
    if (const std::string text = text_in(member(settings, key)); !text.empty())
      found.variant = lower(text);
  }
  const Json* block = &member(settings, "weight_block_size");
  for (const Json& group : member(settings, "config_groups")) {
    if (!block->is_array()) block = &member(member(group, "weights"), "block_structure");
  }
  for (const Json& size : *block) {
    if (size.is_number_integer() && size > 0) found.block.push_back(size.get<std::int64_t>());
  }
  return found;
}

std::optional<Quantization> quantization_beside(const std::filesystem::path& folder) {
  for (const std::string& name : split(quantizer_files, ' ')) {
    if (std::error_code ignored; !exists(folder / name, ignored)) continue;
    const Result<Json> settings = guarded(Fault::bad_file, [&] {
      return parse_config(or_fail(MappedFile::open(folder / name)).bytes());
    });
    if (!settings) fail(settings.error().fault, about(name, settings.error().message));
    // ModelOpt also writes its file where it has quantized the cache alone.
    const Json& inner = member(*settings, "quantization");
    if (inner.is_object() && member(inner, "quant_algo").is_null()) continue;
    return quantization_of(*settings);
  }
  return std::nullopt;
}

}  // namespace layerheat::decoders
