// Attention with a cache of keys and values for each group of heads.
#include "core/model/costs/rules.h"
#include "core/sources/decoders/pass.h"

namespace layerheat::decoders {
namespace {

class AttentionWriter {
 public:
  AttentionWriter(Pass& pass, GroupId parent, const Angles& angles, const Layer& layer)
      : pass_(pass),
        decoder_(pass.decoder),
        family_(*decoder_.family),
        layer_(layer),
        angles_(angles),
        module_(pass.module(parent, family_.names.attention, "*Attention")) {}

  Operand write(const Operand& input) {
    project(input);
    parts_[0] = placed(0);
    std::vector<Operand>& cached = pass_.last_cached.at(layer_.slides ? 1 : 0);
    if (!layer_.shares) {
      const Operand keys = pass_.fused(placed(1), parts_[0]);
      cached = {to_cache("cached_keys", keys), to_cache("cached_values", parts_[2])};
      pass_.fused(cached[1], cached[0]);
    }
    Operand result = attended(parts_[0], cached[0], cached[1]);
    if (family_.gates_attention)
      result = pass_.elementwise(module_, "sigmoid_gate", {result, gate_}, 2, 2);
    return pass_.all_reduced(module_, pass_.linear(module_, family_.names.attention_output, result,
                                                   decoder_.width, {decoder_.output_bias}));
  }

 private:
  [[nodiscard]] std::int64_t heads_of(std::size_t part) const {
    return part == 0 ? decoder_.heads : layer_.kv_heads;
  }

  /// `part` is 0 for the queries, 1 for the keys and 2 for the values.
  Operand normed(std::size_t part, const Operand& input) {
    const HeadNorms kind = decoder_.head_norms;
    if (kind == HeadNorms::none || kind == HeadNorms::unweighted ||
        (part == 2 && kind != HeadNorms::with_values))
      return input;
    const std::string name = std::format("{}{}", "qkv"[part], family_.names.head_norm);
    const Operand heads =
        kind == HeadNorms::all_heads
            ? input
            : viewed(input, {pass_.batch, pass_.tokens, heads_of(part), layer_.head_width});
    const Operand result =
        part == 2 ? pass_.unweighted_norm(module_, name, heads) : pass_.norm(module_, name, heads);
    return part == 0 ? result : pass_.fused(result, parts_[0]);
  }

  void project(const Operand& input) {
    std::vector<std::int64_t> sizes;
    sizes.reserve(3);
    for (std::size_t part = 0; part < (layer_.shares ? 1U : 3U); ++part)
      sizes.push_back(heads_of(part) * layer_.head_width);
    const std::string_view joint = decoder_.all_projections;
    std::vector<Operand> raw;
    if (!joint.empty())
      raw = pass_.split(
          module_,
          pass_.linear(module_, joint, input, std::ranges::fold_left(sizes, 0L, std::plus{}),
                       {decoder_.query_bias, decoder_.heads}),
          sizes);
    Operand first;
    for (std::size_t part = 0; part < sizes.size(); ++part) {
      if (joint.empty() && part == 2 && layer_.keys_are_values) {
        raw.push_back(raw[1]);
      } else if (joint.empty()) {
        const bool has_gate = part == 0 && family_.gates_attention;
        raw.push_back(pass_.linear(module_, std::format("{}_proj", "qkv"[part]), input,
                                   sizes[part] * (has_gate ? 2 : 1),
                                   {decoder_.query_bias, heads_of(part)}));
        first = part == 0 ? raw[0] : first;
        pass_.fused(raw[part], first);
        if (has_gate) {
          const std::vector<Operand> halves = pass_.split(module_, raw[0], {sizes[0], sizes[0]});
          std::tie(raw[0], gate_) = std::pair(halves[0], halves[1]);
        }
      }
      parts_.at(part) = normed(part, raw[part]);
    }
  }

  /// Returns the queries or the keys, with their positions applied.
  Operand placed(std::size_t part) {
    Operand result = rotated(pass_, module_, parts_.at(part), heads_of(part), layer_.rotary_width,
                             layer_.rotates ? angles_ : Angles());
    if (decoder_.head_norms != HeadNorms::unweighted || !layer_.rotates) return result;
    return pass_.fused(pass_.unweighted_norm(module_, "qk_norm", result), result);
  }

  Operand to_cache(std::string_view name, const Operand& fresh) {
    return pass_.cached(module_, name, fresh, layer_.kv_heads, layer_.head_width, layer_.slides);
  }

  Operand attended(const Operand& queries, const Operand& keys, const Operand& values) {
    const std::int64_t width = layer_.head_width;
    const std::int64_t window = layer_.slides ? decoder_.window : 0;
    const Count rows = queries.type.span(0, -1);
    const Count length = keys.type.size(2);
    Call call{"aten::scaled_dot_product_attention",
              rules::attention({rows, length, width, width, pass_.tokens > 1}),
              {queries, keys, values},
              {pass_.batch, pass_.tokens, decoder_.heads * width}};
    if (decoder_.caps_scores) call.operation.then(rules::elementwise(rows * length, 3));
    if (family_.sinks) {
      call.inputs.push_back(pass_.weight(module_, "sinks", {decoder_.heads}));
      call.operation.then(rules::softmax(rows));
    }
    call.operation.hints = {.causal = pass_.context == 0, .window = window};
    const Operand result = pass_.add(module_, std::move(call));
    pass_.kernel_of(result) = {.type = ServerKernel::Type::attention,
                               .storage = storage_of(keys.type),
                               .parts = decoder_.heads,
                               .kv_parts = keys.type.size(1).value(),
                               .inputs = width,
                               .outputs = width,
                               .count = decoder_.heads,
                               .chosen = window,
                               .bytes = bytes_of_one(keys.type)};
    return result;
  }

  Pass& pass_;
  const Decoder& decoder_;
  const Family& family_;
  const Layer& layer_;
  const Angles& angles_;
  GroupId module_;
  std::array<Operand, 3> parts_;  ///< The queries, the keys and the values.
  Operand gate_;
};

}  // namespace

/// It takes two products and a sum for each rotated element.
Operand rotated(Pass& pass, GroupId module, const Operand& input, std::int64_t heads,
                std::int64_t turned, const Angles& angles) {
  constexpr int kernels = 5;
  const Count rows = Count(pass.batch) * heads * pass.tokens;
  Shape shape{pass.batch, heads, pass.tokens, (input.type.span(2) / heads).value()};
  if (angles.empty()) return viewed(input, std::move(shape));
  return pass.add(module, {"rotary",
                           rules::elementwise(rows * turned, 3),
                           {input, angles[0], angles[1]},
                           std::move(shape),
                           kernels});
}

Operand attention(Pass& pass, GroupId parent, const Operand& input, const Angles& angles,
                  const Layer& layer) {
  return AttentionWriter(pass, parent, angles, layer).write(input);
}

}  // namespace layerheat::decoders
