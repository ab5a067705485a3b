#include "core/sources/decoders/checkpoint.h"

#include <array>

#include "core/base/name_table.h"

namespace layerheat::decoders {
namespace {

/// A suffix that a quantizer adds to the name of what it stores for a weight.
struct Ending {
  std::string_view text;
  bool holds_values;
  Packing packing = Packing::other;
};

constexpr auto endings = std::to_array<Ending>({{".qweight", true, Packing::gptq},
                                                {".weight_packed", true},
                                                {"_blocks", true, Packing::mxfp4},
                                                {"_scales", false, Packing::mxfp4},
                                                {".qzeros", false, Packing::gptq},
                                                {".g_idx", false, Packing::gptq},
                                                {".scales", false},
                                                {".biases", false},
                                                {".weight_scale", false},
                                                {".weight_scale_2", false, Packing::nvfp4},
                                                {".scale", false},
                                                {".k_scale", false},
                                                {".v_scale", false},
                                                {".pre_quant_scale", false},
                                                {".weight_scale_inv", false},
                                                {"_scale_inv", false},
                                                {".weight_global_scale", false, Packing::nvfp4},
                                                {".weight_zero_point", false},
                                                {".weight_g_idx", false},
                                                {".weight_shape", false},
                                                {".weight_format", false},
                                                {".input_scale", false},
                                                {".input_global_scale", false},
                                                {".input_zero_point", false},
                                                {".SCB", false}});

void drop_wrappers(std::string& name) {
  for (const std::string_view start :
       {"model.", "language_model.", "text_model.", "model.", "transformer.", "backbone."}) {
    if (name.starts_with(start)) name.erase(0, start.size());
  }
}

/// Whether the tensor is a mask or a table of frequencies that only older versions of transformers
/// stored.
bool is_obsolete(std::string_view name) {
  return name.ends_with(".attn.bias") || name.ends_with(".attn.masked_bias") ||
         name.ends_with("rotary_emb.inv_freq");
}

/// transformers keeps all experts of a layer in two parameters; most files have three per expert.
/// Experts with no gate are kept under the same name as those with one.
std::string with_experts_joined(std::string name) {
  name = replace_all(std::move(name), ".block_sparse_moe.", ".mlp.");
  constexpr std::string_view experts = ".experts.";
  const auto at = name.find(experts);
  if (at == std::string::npos) return name;
  std::vector<std::string> parts = split(std::string_view(name).substr(at + experts.size()), '.');
  if (!parts.empty() && parse_integer(parts[0])) parts.erase(parts.begin());
  if (parts.size() == 1 && parts[0] == "up_proj") parts.emplace_back("weight");
  if (parts.size() != 2) return name;
  if (one_of(parts[0], "w1 w3 gate_proj up_proj")) parts[0] = "gate_up_proj";
  if (parts[0] == "w2") parts[0] = "down_proj";
  return name.substr(0, at + experts.size()) + parts[0] +
         (parts[1] == "weight" ? "" : "_" + parts[1]);
}

}  // namespace

std::string Checkpoint::add(const StoredTensor& tensor, std::string name) {
  if (is_obsolete(name)) return {};
  drop_wrappers(name);
  Ending ending{"", true, tensor.type.packed.form};
  if (const auto* const found = std::ranges::find_if(
          endings, [&](const Ending& each) { return name.ends_with(each.text); });
      found != endings.end() && !name.ends_with(".router.scale")) {  // Gemma 4's is a param.
    ending = *found;
    name.replace(name.size() - ending.text.size(), ending.text.size(), ".weight");
  } else if (const auto at = name.find(".weight."); at != std::string::npos) {
    ending = {"", false};  // bitsandbytes keeps its tables under the weight's name.
    name.resize(at + std::string_view(".weight").size());
  }
  name = with_experts_joined(std::move(name));
  StoredWeight& weight = weights[name];
  weight.names.push_back(tensor.name);
  weight.bytes += tensor.type.bytes();
  if (weight.packing == Packing::none ||
      (weight.packing == Packing::other && ending.packing != Packing::none))
    weight.packing = ending.packing;
  if (!ending.holds_values) return name;
  weight.value_parts.push_back(weight.names.size() - 1);
  if (weight.parts++ == 0) weight.first = tensor.type;
  if (tensor.type.dtype != weight.first.dtype ||
      tensor.type.packed.form != weight.first.packed.form)
    weight.packing = Packing::mixed;
  weight.elements += tensor.type.span(0);
  weight.value_bytes += tensor.type.bytes();
  return name;
}

const StoredWeight* Checkpoint::find(const std::string& name) const {
  const auto found = weights.find(name);
  return found == weights.end() || found->second.parts == 0 ? nullptr : &found->second;
}

}  // namespace layerheat::decoders
