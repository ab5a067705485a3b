// The mixers that keep a state of a fixed size: Mamba-2, the gated delta net and short
// convolutions.
#include "core/model/costs/rules.h"
#include "core/sources/decoders/pass.h"

namespace layerheat::decoders {
namespace {

/// Convolves each channel along the tokens. Its state has the last inputs, as many as the filter.
Operand causal_convolution(Pass& pass, GroupId parent, std::string_view name, const Operand& input,
                           std::int64_t parts, bool activates) {
  const Recurrence& sizes = pass.decoder.recurrence;
  const std::int64_t channels = input.type.shape->back();
  const GroupId module = pass.module(parent, name, "Conv1d");
  std::vector operands{input, pass.weight(module, "weight", {channels, 1, sizes.filter})};
  if (sizes.filter_bias) operands.push_back(pass.weight(module, "bias", {channels}));
  operands.push_back(pass.state(module, "state", {channels, sizes.filter}, parts));
  const TensorType output{{}, Shape{pass.batch, channels, pass.tokens}};
  Operation operation = rules::convolution(operands[1].type, output, sizes.filter_bias);
  operation.geometry = {};
  if (activates) operation.then(rules::elementwise(output.elements(), rules::silu_operations));
  return pass.add(module, {"causal_conv1d", std::move(operation), operands, *input.type.shape});
}

/// A scan is counted in its recurrent form. Each token meets each element of the state `products`
/// times, and decays it once. Kernels for prompts work in chunks, and do somewhat more.
Operand scan(Pass& pass, GroupId module, ServerKernel::Type type, std::vector<Operand> inputs) {
  constexpr int kernels = 20;
  const Recurrence& sizes = pass.decoder.recurrence;
  const bool is_mamba = type == ServerKernel::Type::mamba_scan;
  for (const char* name : {"dt_bias", "A_log", "D"}) {
    if (is_mamba || name[0] != 'D') inputs.push_back(pass.weight(module, name, {sizes.heads}));
  }
  const Operand state =
      pass.state(module, "state", {sizes.heads, sizes.key_width, sizes.value_width}, sizes.heads,
                 DType::float32);
  inputs.push_back(state);
  const Count outputs = Count(pass.batch) * pass.tokens * sizes.heads * sizes.value_width;
  Operation operation = rules::product(outputs * (is_mamba ? 2 : 3), sizes.key_width);
  operation.then(rules::elementwise(outputs * sizes.key_width)).kind = Kind::recurrent;
  const Operand result =
      pass.add(module, {is_mamba ? "mamba2_scan" : "gated_delta_rule",
                        std::move(operation),
                        std::move(inputs),
                        {pass.batch, pass.tokens, sizes.heads * sizes.value_width},
                        kernels});
  pass.kernel_of(result) = {.type = type,
                            .storage = Storage::bits32,
                            .parts = sizes.heads,
                            .inputs = sizes.key_width,
                            .outputs = sizes.value_width,
                            .count = sizes.heads,
                            .bytes = bytes_of_one(state.type)};
  return result;
}

/// The norm spans `width` elements, and its result is scaled by the SiLU of `gate`.
Operand gated_norm(Pass& pass, GroupId parent, const Operand& input, const Operand& gate,
                   std::int64_t width) {
  constexpr int kernels = 11;
  const GroupId module = pass.module(parent, "norm", "*RMSNormGated");
  Operation operation = rules::rms_norm(input.type.elements());
  operation.then(rules::elementwise(input.type.elements(), rules::silu_operations + 1));
  return pass.add(module, {"gated_rms_norm",
                           std::move(operation),
                           {input, gate, pass.weight(module, "weight", {width})},
                           *input.type.shape,
                           kernels});
}

Operand mamba2(Pass& pass, GroupId module, const Operand& input) {
  const Recurrence& sizes = pass.decoder.recurrence;
  const std::int64_t inner = sizes.heads * sizes.value_width;
  const std::int64_t mixed = inner + (2 * sizes.key_heads * sizes.key_width);
  const std::vector<Operand> parts = pass.split(
      module,
      pass.linear(module, "in_proj", input, inner + mixed + sizes.heads, {sizes.bias, sizes.heads}),
      {inner, mixed, sizes.heads});
  const Operand result =
      scan(pass, module, ServerKernel::Type::mamba_scan,
           {causal_convolution(pass, module, "conv1d", parts[1], sizes.heads, true), parts[2]});
  return gated_norm(pass, module, result, parts[0], inner);
}

Operand delta_net(Pass& pass, GroupId module, const Operand& input) {
  const Recurrence& sizes = pass.decoder.recurrence;
  const std::int64_t inner = sizes.heads * sizes.value_width;
  const std::int64_t mixed = inner + (2 * sizes.key_heads * sizes.key_width);
  const Projection how{.parts = sizes.heads};
  // A server joins each pair of projections, as Qwen3-Next's weights do.
  const auto pair = [&](const std::string& first, const std::string& second,
                        const std::vector<std::int64_t>& widths) {
    if (!pass.decoder.family->splits_delta_inputs)
      return pass.split(
          module,
          pass.linear(module, "in_proj_" + first + second, input, widths[0] + widths[1], how),
          widths);
    const Operand one = pass.linear(module, "in_proj_" + first, input, widths[0], how);
    return std::vector{
        one, pass.fused(pass.linear(module, "in_proj_" + second, input, widths[1], how), one)};
  };
  const std::vector<Operand> wide = pair("qkv", "z", {mixed, inner});
  std::vector<Operand> inputs = pair("b", "a", {sizes.heads, sizes.heads});
  inputs.insert(inputs.begin(),
                causal_convolution(pass, module, "conv1d", wide[0], sizes.heads, true));
  return gated_norm(pass, module, scan(pass, module, ServerKernel::Type::delta_rule, inputs),
                    wide[1], sizes.value_width);
}

Operand short_convolution(Pass& pass, GroupId module, const Operand& input) {
  const std::int64_t width = pass.decoder.width;
  const std::vector<Operand> parts = pass.split(
      module,
      pass.linear(module, "in_proj", input, 3 * width, {pass.decoder.recurrence.bias, any_parts}),
      {width, width, width});
  const Operand mixed = causal_convolution(
      pass, module, "conv", pass.elementwise(module, "aten::mul", {parts[0], parts[2]}), any_parts,
      false);
  return pass.elementwise(module, "aten::mul", {mixed, parts[1]});
}

}  // namespace

Operand recurrent_mixer(Pass& pass, GroupId parent, const Operand& input, Mixer mixer) {
  const Family& family = *pass.decoder.family;
  const GroupId module = pass.module(parent, family.names.recurrent,
                                     std::string("*").append(family.classes.recurrent));
  auto* write = short_convolution;
  if (mixer != Mixer::short_convolution) write = mixer == Mixer::mamba2 ? mamba2 : delta_net;
  return pass.all_reduced(module, pass.linear(module, "out_proj", write(pass, module, input),
                                              pass.decoder.width, {pass.decoder.recurrence.bias}));
}

}  // namespace layerheat::decoders
