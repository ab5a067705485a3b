#include "core/model/costs/rules.h"
#include "core/sources/onnx/operators.h"

namespace layerheat::onnx_import {
namespace {

/// Q, K and V are batch × heads × length × width, or batch × length × (heads × width).
Operation standard_attention(const Call& call) {
  const TensorType& query = call.in(0);
  const bool split = query.rank() == 4;
  const Count heads = split ? query.size(1) : call.integer("q_num_heads", -1);
  const Count key_width = split ? query.size(3) : query.size(2) / heads;
  const Count value_width =
      split ? call.in(2).size(3) : call.in(2).size(2) / call.integer("kv_num_heads", -1);
  const Count keys = call.in(1).size(-2) + (call.has(4) ? call.in(4).size(2) : 0);
  return rules::attention({query.elements() / key_width, keys, key_width, value_width,
                           call.has(3) || call.integer("is_causal") != 0});
}

/// One matrix projects the input to Q, K and V side by side.
Operation packed_attention(const Call& call) {
  const bool quantized = call.op == "QAttention";
  const Count heads = call.integer("num_heads", -1);
  const Count tokens = call.in(0).span(0, -1);
  const Shape widths = call.integers("qkv_hidden_sizes");
  const Count key_width = (widths.size() == 3 ? widths[0] : call.in(1).size(1) / 3) / heads;
  const std::size_t past = quantized ? 8 : 4;
  const Count keys = call.in(0).size(1) + (call.has(past) ? call.in(past).size(3) : 0);
  const bool masked = call.has(quantized ? 5 : 3) || call.integer("unidirectional") != 0;
  return Operation{.kind = Kind::attention}
      .then(rules::product(tokens * call.in(1).size(1), call.in(1).size(0), call.has(2)))
      .then(
          rules::attention({tokens * heads, keys, key_width, call.out().size(-1) / heads, masked}));
}

Operation multi_head_attention(const Call& call) {
  const TensorType& query = call.in(0);
  const Count heads = call.integer("num_heads", -1);
  const Count key_width = query.rank() == 5 ? query.size(4) : query.size(2) / heads;
  const Count given = call.has(1) ? call.in(1).size(call.in(1).rank() == 4 ? 2 : 1) : query.size(1);
  const Count keys = given + (call.has(6) ? call.in(6).size(2) : 0);
  const bool masked = call.has(4) || call.has(5) || call.integer("unidirectional") != 0;
  return rules::attention(
      {query.span(0, 2) * heads, keys, key_width, call.out().size(-1) / heads, masked});
}

Operation group_query_attention(const Call& call) {
  const Count heads = call.integer("num_heads", -1);
  const Count width = call.out().size(-1) / heads;
  const auto total = call.input(6).number();
  const Count keys = total ? static_cast<std::int64_t>(*total)
                           : call.in(0).size(1) + (call.has(3) ? call.in(3).size(2) : 0);
  return rules::attention({call.in(0).span(0, 2) * heads, keys, width, width, true});
}

}  // namespace

Operation translate_attention(const Call& call) {
  if (call.op == "MultiHeadAttention") return multi_head_attention(call);
  if (call.op == "GroupQueryAttention") return group_query_attention(call);
  return call.attribute("num_heads") != nullptr ? packed_attention(call) : standard_attention(call);
}

}  // namespace layerheat::onnx_import
