// A layer's attention: with grouped heads, or with latent keys and values.
#include "core/model/costs/rules.h"
#include "core/sources/decoders/pass.h"

namespace layerheat::decoders {
namespace {

/// Each is batch × heads × positions × width.
struct Heads {
  Operand queries;
  Operand keys;
  Operand values;
};

/// Applies the rotary embedding, which takes two products and a sum for each rotated element.
Operand rotated(Pass& pass, GroupId module, const Operand& input, std::int64_t heads,
                std::int64_t width, const Angles& angles) {
  constexpr int kernels = 5;
  Shape shape{pass.batch, heads, pass.tokens, width};
  if (angles.empty()) return viewed(input, std::move(shape));
  const Count turned = Count(pass.batch) * heads * pass.tokens * pass.decoder.rotary_width;
  return pass.add(module, {"rotary",
                           rules::elementwise(turned, 3),
                           {input, angles[0], angles[1]},
                           std::move(shape),
                           kernels});
}

Heads grouped_heads(Pass& pass, GroupId module, const Operand& input, const Angles& angles,
                    bool slides) {
  const Decoder& decoder = pass.decoder;
  const std::int64_t width = decoder.head_width;
  const std::vector sizes{decoder.heads * width, decoder.kv_heads * width,
                          decoder.kv_heads * width};
  const std::string_view joint = decoder.all_projections;
  std::vector<Operand> parts(sizes.size());
  if (!joint.empty()) {
    parts = pass.split(
        module,
        pass.linear(module, joint, input, sizes[0] + sizes[1] + sizes[2], decoder.query_bias),
        sizes);
  }
  for (auto [part, size, name] :
       std::views::zip(parts, sizes, std::array<std::string, 3>{"q", "k", "v"})) {
    if (joint.empty()) part = pass.linear(module, name + "_proj", input, size, decoder.query_bias);
    if (decoder.family->head_norms && name != "v")
      part = pass.norm(module, name + "_norm",
                       viewed(part, {pass.batch, pass.tokens, size / width, width}));
  }
  const Operand queries = rotated(pass, module, parts[0], decoder.heads, width, angles);
  const Operand keys = rotated(pass, module, parts[1], decoder.kv_heads, width, angles);
  return {queries, pass.cached(module, "cached_keys", keys, decoder.kv_heads, width, slides),
          pass.cached(module, "cached_values", parts[2], decoder.kv_heads, width, slides)};
}

/// Latent attention expands every cached token in every pass, as transformers does.
Heads latent_heads(Pass& pass, GroupId module, const Operand& input, const Angles& angles,
                   bool slides) {
  const Decoder& decoder = pass.decoder;
  const auto [query_rank, rank, value_width] = *decoder.latent;
  const std::int64_t heads = decoder.heads;
  const std::int64_t turned = decoder.rotary_width;
  Operand queries = input;
  if (query_rank > 0)
    queries = pass.norm(module, "q_a_layernorm",
                        pass.linear(module, "q_a_proj", input, query_rank, decoder.query_bias));
  queries = pass.linear(module, query_rank > 0 ? "q_b_proj" : "q_proj", queries,
                        heads * decoder.head_width, false);
  const std::vector<Operand> parts = pass.split(
      module, pass.linear(module, "kv_a_proj_with_mqa", input, rank + turned, decoder.query_bias),
      {rank, turned});
  Operand latents = pass.norm(module, "kv_a_layernorm", parts[0]);
  queries = rotated(pass, module, queries, heads, decoder.head_width, angles);
  Operand positions = rotated(pass, module, parts[1], 1, turned, angles);
  latents = pass.cached(module, "cached_latents", latents, 1, rank, slides);
  positions = pass.cached(module, "cached_keys", positions, 1, turned, slides);

  const std::int64_t length = latents.type.size(2).value();
  const std::int64_t plain = decoder.head_width - turned;
  const Operand expanded =
      pass.linear(module, "kv_b_proj", latents, heads * (plain + value_width), false);
  const std::vector<Operand> halves =
      pass.split(module, viewed(expanded, {pass.batch, heads, length, plain + value_width}),
                 {plain, value_width});
  return {queries,
          pass.add(module, {"aten::cat",
                            {.kind = Kind::movement},
                            {halves[0], positions},
                            {pass.batch, heads, length, decoder.head_width}}),
          halves[1]};
}

}  // namespace

Operand attention(Pass& pass, GroupId layer, const Operand& input, const Angles& angles,
                  bool slides) {
  const Decoder& decoder = pass.decoder;
  const Family& family = *decoder.family;
  const GroupId module = pass.module(layer, family.names.attention, "*Attention");
  const auto [queries, keys, values] =
      (decoder.latent ? latent_heads : grouped_heads)(pass, module, input, angles, slides);
  const Count rows = queries.type.span(0, -1);
  const Count length = keys.type.size(2);
  const std::int64_t value_width = values.type.shape->back();
  Call call{"aten::scaled_dot_product_attention",
            rules::attention({rows, length, decoder.head_width, value_width, pass.tokens > 1}),
            {queries, keys, values},
            {pass.batch, pass.tokens, decoder.heads * value_width}};
  if (decoder.caps_scores) call.operation.then(rules::elementwise(rows * length, 3));
  if (family.sinks) {
    call.inputs.push_back(pass.weight(module, "sinks", {decoder.heads}));
    call.operation.then(rules::softmax(rows));
  }
  call.operation.hints = {.causal = pass.context == 0, .window = slides ? decoder.window : 0};
  const Operand attended = pass.add(module, std::move(call));
  return pass.linear(module, family.names.attention_output, attended, decoder.width,
                     decoder.output_bias);
}

}  // namespace layerheat::decoders
