#include <algorithm>

#include "core/sources/aten/operators.h"

namespace layerheat::aten {
namespace {

/// Projects queries, keys and values, attends, and projects the result.
Operation projected_attention(const TensorType& query, const TensorType& key, Count width,
                              Count heads, bool masked) {
  const Count queries = query.span(0, -1);
  const Count head_width = width / heads;
  return Operation{.kind = Kind::attention}
      .then(rules::product((queries + (key.span(0, -1) * 2)) * width, width, true))
      .then(rules::attention({queries * heads, key.size(-2), head_width, head_width, masked}))
      .then(rules::product(queries * width, width, true));
}

}  // namespace

Operation scaled_attention(const Call& call) {
  const bool masked =
      call.has("attn_mask") || call.has("attn_bias") || call.integer("is_causal") != 0;
  return rules::attention({call.out().span(0, -1), call.in(1).size(-2), call.in(0).size(-1),
                           call.in(2).size(-1), masked});
}

Operation multi_head_attention(const Call& call) {
  return projected_attention(call.in(0), call.in(1), call.integer("embed_dim", -1),
                             call.integer("num_head", -1), call.has("mask"));
}

Operation encoder_layer(const Call& call) {
  const TensorType& source = call.in(0);
  const Count tokens = source.span(0, -1);
  const Count width = call.integer("embed_dim", -1);
  const Count inner = call.tensor("ffn_weight_1").size(0);
  return projected_attention(source, source, width, call.integer("num_heads", -1), call.has("mask"))
      .then(rules::product(tokens * inner, width, true))
      .then(rules::elementwise(tokens * inner,
                               call.integer("use_gelu") != 0 ? rules::gelu_operations : 1))
      .then(rules::product(tokens * width, inner, true))
      .then(rules::elementwise(tokens * width), 2)
      .then(rules::layer_norm(tokens * width), 2);
}

Operation recurrent_layers(const Call& call, rules::Cell cell) {
  std::vector<TensorType> weights = call["params"].tensors;
  for (const char* name : {"w_ih", "w_hh", "b_ih", "b_hh"})
    std::ranges::copy(call[name].tensors, std::back_inserter(weights));
  const bool bias =
      std::ranges::any_of(weights, [](const TensorType& weight) { return weight.rank() == 1; });
  std::erase_if(weights, [](const TensorType& weight) { return weight.rank() == 1; });
  // The matrices come layer by layer and direction by direction: two each, or three with a
  // projection.
  const Count units =
      Count(call.integer("num_layers", 1)) * (call.integer("bidirectional") != 0 ? 2 : 1);
  const std::int64_t each = (Count(std::ssize(weights)) / units).value();
  if (each < 2)
    return rules::recurrent(cell, Count::unknown(), Count::unknown(), Count::unknown(), false);
  Count gates = cell == rules::Cell::gru ? 3 : 1;
  if (cell == rules::Cell::lstm) gates = 4;
  Operation operation{.kind = Kind::recurrent};
  for (auto first = weights.begin(); weights.end() - first >= each; first += each) {
    Count elements = 0;
    std::for_each(first, first + each,
                  [&](const TensorType& matrix) { elements += matrix.elements(); });
    operation.then(
        rules::recurrent(cell, call.in(0).span(0, -1), elements, first->size(0) / gates, bias));
  }
  return operation;
}

}  // namespace layerheat::aten
