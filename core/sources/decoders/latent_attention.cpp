// Attention whose keys and values all come from one short vector per token. To decode, a server
// does not expand those vectors. It applies the expansion to the new queries and results instead.
#include "core/model/costs/rules.h"
#include "core/sources/decoders/pass.h"

namespace layerheat::decoders {
namespace {

class LatentWriter {
 public:
  LatentWriter(Pass& pass, GroupId parent, const Angles& angles, const Layer& layer)
      : pass_(pass),
        decoder_(pass.decoder),
        latent_(*decoder_.latent),
        layer_(layer),
        angles_(angles),
        module_(pass.module(parent, decoder_.family->names.attention, "*Attention")),
        heads_(decoder_.heads),
        plain_(layer.head_width - layer.rotary_width),
        is_sparse_(layer.mixer == Mixer::sparse_attention) {}

  Operand write(const Operand& input) {
    const std::int64_t turned = layer_.rotary_width;
    const bool has_rank = latent_.query_rank > 0;
    Operand narrowed;
    Operand short_queries = input;
    if (has_rank) {
      narrowed =
          pass_.linear(module_, "q_a_proj", input, latent_.query_rank, {decoder_.query_bias});
      short_queries = pass_.norm(module_, "q_a_layernorm", narrowed);
    }
    Operand queries = pass_.linear(module_, has_rank ? "q_b_proj" : "q_proj", short_queries,
                                   heads_ * layer_.head_width, {.parts = heads_});
    const Operand compressed = pass_.linear(module_, "kv_a_proj_with_mqa", input,
                                            latent_.rank + turned, {decoder_.query_bias});
    if (has_rank) pass_.fused(compressed, narrowed);
    const std::vector<Operand> parts = pass_.split(module_, compressed, {latent_.rank, turned});
    Operand latents = pass_.norm(module_, "kv_a_layernorm", parts[0]);
    queries = rotated(pass_, module_, queries, heads_, turned, angles_);
    Operand positions = pass_.fused(rotated(pass_, module_, parts[1], 1, turned, angles_), queries);
    // For sparse attention, transformers caches the expanded keys and values.
    if (pass_.choices.served || !is_sparse_) {
      latents = to_cache("cached_latents", latents, 1, latent_.rank);
      positions = pass_.fused(to_cache("cached_keys", positions, 1, turned), latents);
    }
    if (is_sparse_ && !layer_.shares) pass_.last_selection = select(input, short_queries);
    const bool absorbs =
        pass_.choices.served && pass_.context > 0 && decoder_.adapter.weights.empty();
    const Operand result =
        absorbs ? absorbed(queries, latents, positions) : expanded(queries, latents, positions);
    return pass_.all_reduced(module_, pass_.linear(module_, decoder_.family->names.attention_output,
                                                   result, decoder_.width, {decoder_.output_bias}));
  }

 private:
  Operand to_cache(std::string_view name, const Operand& fresh, std::int64_t heads,
                   std::int64_t width) {
    return pass_.cached(module_, name, fresh, heads, width, layer_.slides);
  }

  /// Returns the numbers of the tokens that each new token attends to.
  Operand select(const Operand& input, const Operand& short_queries) {
    constexpr int kernels = 8;
    const auto [heads, width, chosen] = decoder_.indexer;
    const GroupId own = pass_.module(module_, "indexer", "*Indexer");
    Operand queries = pass_.linear(own, "wq_b", short_queries, heads * width);
    Operand keys = pass_.layer_norm(own, "k_norm", pass_.linear(own, "wk", input, width));
    queries = rotated(pass_, own, queries, heads, layer_.rotary_width, angles_);
    keys = pass_.fused(rotated(pass_, own, keys, 1, layer_.rotary_width, angles_), queries);
    keys = pass_.cached(own, "cached_keys", keys, 1, width, false);
    const Operand weights = pass_.linear(own, "weights_proj", input, heads, {.use = Use::other});
    const Count pairs = Count(pass_.batch) * pass_.tokens * keys.type.size(2);
    Operation scores = rules::product(pairs * heads, width);
    scores.then(rules::elementwise(pairs * heads, 3)).then(rules::comparison(pairs, chosen));
    scores.kind = Kind::selection;
    const Operand result = pass_.add(own, {"select_tokens",
                                           std::move(scores),
                                           {queries, keys, weights},
                                           {pass_.batch, pass_.tokens, chosen},
                                           kernels});
    pass_.kernel_of(result) = {.type = ServerKernel::Type::index_scores,
                               .storage = storage_of(keys.type),
                               .inputs = width,
                               .count = heads,
                               .bytes = bytes_of_one(keys.type)};
    return result;
  }

  /// `inputs` are the queries, and the two tensors that hold the earlier tokens.
  Operand attend(std::vector<Operand> inputs, std::int64_t key_width, std::int64_t value_width) {
    const std::int64_t length = inputs[1].type.size(2).value();
    const std::int64_t window = layer_.slides ? decoder_.window : 0;
    const std::int64_t most = is_sparse_ ? decoder_.indexer.chosen : window;
    // transformers computes all scores, and masks those that were not selected.
    const std::int64_t seen = is_sparse_ && pass_.choices.served ? std::min(length, most) : length;
    const std::vector<Operand> tables(inputs.begin() + 1, inputs.end());
    if (is_sparse_) inputs.push_back(pass_.last_selection);
    Call call{"aten::scaled_dot_product_attention",
              rules::attention({Count(pass_.batch) * heads_ * pass_.tokens, seen, key_width,
                                value_width, pass_.tokens > 1}),
              std::move(inputs),
              {pass_.batch, pass_.tokens, heads_ * value_width}};
    call.operation.hints = {.causal = pass_.context == 0, .window = window};
    const Operand result = pass_.add(module_, std::move(call));
    for (const Operand& table : tables) {
      if (pass_.tokens == 1 && seen < length) pass_.reads_part(result, table, seen, length);
    }
    const TensorType cached{pass_.choices.cache, Shape{}};
    pass_.kernel_of(result) = {.type = ServerKernel::Type::latent_attention,
                               .storage = storage_of(cached),
                               .parts = heads_,
                               .inputs = layer_.head_width,
                               .outputs = latent_.value_width,
                               .kv_outputs = latent_.rank + layer_.rotary_width,
                               .count = heads_,
                               .chosen = most,
                               .bytes = bytes_of_one(cached)};
    return result;
  }

  Operand expanded(const Operand& queries, const Operand& latents, const Operand& positions) {
    const std::int64_t value_width = latent_.value_width;
    const std::int64_t length = latents.type.size(-2).value();
    const Operand both = pass_.linear(module_, "kv_b_proj", latents,
                                      heads_ * (plain_ + value_width), {.parts = heads_});
    const std::vector<Operand> halves =
        pass_.split(module_, viewed(both, {pass_.batch, heads_, length, plain_ + value_width}),
                    {plain_, value_width});
    Operand keys =
        pass_.fused(pass_.add(module_, {"aten::cat",
                                        {.kind = Kind::movement},
                                        {halves[0], positions},
                                        {pass_.batch, heads_, length, layer_.head_width}}),
                    both);
    Operand values = halves[1];
    if (is_sparse_ && !pass_.choices.served) {
      keys = to_cache("cached_keys", keys, heads_, layer_.head_width);
      values = to_cache("cached_values", values, heads_, value_width);
    }
    return attend({queries, keys, values}, layer_.head_width, value_width);
  }

  Operand absorbed(const Operand& queries, const Operand& latents, const Operand& positions) {
    const std::int64_t rank = latent_.rank;
    const std::int64_t rows = plain_ + latent_.value_width;
    const GroupId own = pass_.module(module_, "kv_b_proj", "Linear");
    const TensorType whole =
        pass_.type_of(own, "weight", {heads_ * rows, rank}, Use::projection, rank);
    const Count key_bytes = whole.packed.bytes * plain_ / rows;
    const Count tokens = Count(pass_.batch) * heads_ * pass_.tokens;
    const auto apply = [&](bool to_keys, const Operand& input, Shape shape) {
      const std::int64_t width = to_keys ? plain_ : latent_.value_width;
      TensorType type = whole;
      type.shape = {heads_, width, rank};
      type.packed.bytes = to_keys ? key_bytes : whole.packed.bytes.value() - key_bytes.or_zero();
      const Operand matrix =
          pass_.stored(own, to_keys ? "weight (keys)" : "weight (values)", type, Role::param);
      const Operand result = pass_.add(own, {"aten::bmm",
                                             to_keys ? rules::product(tokens * rank, width)
                                                     : rules::product(tokens * width, rank),
                                             {input, matrix},
                                             std::move(shape)});
      pass_.multiplies(result, matrix,
                       {.type = ServerKernel::Type::product,
                        .parts = heads_,
                        .inputs = rank,
                        .outputs = heads_ * width});
      return result;
    };
    const std::int64_t key_width = rank + layer_.rotary_width;
    const Operand short_queries =
        apply(true, queries, {pass_.batch, heads_, pass_.tokens, key_width});
    const Operand result = attend({short_queries, latents, positions}, key_width, rank);
    return pass_.fused(apply(false, result, with_width(result, heads_ * latent_.value_width)),
                       short_queries);
  }

  Pass& pass_;
  const Decoder& decoder_;
  const Latent& latent_;
  const Layer& layer_;
  const Angles& angles_;
  GroupId module_;
  std::int64_t heads_;
  std::int64_t plain_;  ///< The part of a head's key that is not rotated.
  bool is_sparse_;
};

}  // namespace

Operand latent_attention(Pass& pass, GroupId parent, const Operand& input, const Angles& angles,
                         const Layer& layer) {
  return LatentWriter(pass, parent, angles, layer).write(input);
}

}  // namespace layerheat::decoders
