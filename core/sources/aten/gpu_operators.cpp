// Cost rules for the operators that only a GPU dispatches, and that have no CPU twin with the same
// arguments.
#include <algorithm>

#include "core/base/name_table.h"
#include "core/sources/aten/operators.h"

namespace layerheat::aten {
namespace {

using Translator = std::function<Operation(const Call&)>;

/// Returns the first argument that has one of `names`, since libraries name the same argument
/// differently.
const Argument& either(const Call& call, std::initializer_list<std::string_view> names) {
  const auto found = std::ranges::find_first_of(call.arguments, names, {}, &Argument::name);
  return found == call.arguments.end() ? call[*names.begin()] : *found;
}

Count integer_of(const Argument& argument) {
  return argument.integers.empty() ? Count::unknown() : Count(argument.integers[0]);
}

/// Counts the query-key pairs in packed sequences of different lengths. A live module records where
/// each sequence starts. Shapes alone suffice only if all queries, or all keys, have the maximum
/// length.
Count packed_pairs(const Call& call, const Argument& starts, Count queries, Count keys) {
  const Argument& key_starts = either(call, {"cum_seq_k", "cu_seqlens_k", "cu_seq_k"});
  if (call.has("seqused_k") || call.has("seqlen_k") || call.has("block_table") ||
      call.has("leftpad_k"))
    return Count::unknown();
  const Shape& query_at = call[starts.name + "_values"].integers;
  const Shape& key_at = call[key_starts.name + "_values"].integers;
  if (!query_at.empty() && query_at.size() == key_at.size()) {
    Count pairs = 0;
    for (std::size_t at = 1; at < query_at.size(); ++at)
      pairs += Count(query_at[at] - query_at[at - 1]) * (key_at[at] - key_at[at - 1]);
    return pairs;
  }
  const Count sequences = starts.tensors[0].elements().value() - 1;
  const Count most_queries = integer_of(either(call, {"max_q", "max_seqlen_q"}));
  const Count most_keys = integer_of(either(call, {"max_k", "max_seqlen_k"}));
  if (keys.known() && keys == sequences * most_keys) return queries * most_keys;
  return queries.known() && queries == sequences * most_queries ? keys * most_queries
                                                                : Count::unknown();
}

/// `first` is the queries' index among the operands. Positions come before heads, except in cuDNN's
/// batches.
rules::Attention fused_sizes(const Call& call, std::size_t first) {
  const TensorType& query = call.in(first);
  const TensorType& key = call.in(first + 1);
  const bool masked =
      call.has("bias") || call.has("attn_bias") || call.has("alibi_slopes") ||
      integer_of(either(call, {"is_causal", "causal", "custom_mask_type"})).value() > 0;
  rules::Attention sizes{query.span(0, -1), key.size(call.op.contains("cudnn") ? -2 : -3),
                         query.size(-1), call.in(first + 2).size(-1), masked};
  const Argument& starts = either(call, {"cum_seq_q", "cu_seqlens_q", "cu_seq_q"});
  if (!starts.tensors.empty() && starts.tensors[0].elements().value() > 1) {
    sizes.rows = query.size(-2);
    sizes.keys = packed_pairs(call, starts, query.span(0, -2), key.span(0, -2));
  } else if (query.rank() != 4) {
    sizes.keys = Count::unknown();
  }
  return sizes;
}

/// A fused cell computes the gates; the products around it are operators of their own.
Translator gates(rules::Cell cell) {
  return [cell](const Call& call) {
    const int count = cell == rules::Cell::lstm ? 4 : 3;
    return rules::elementwise(call.in().elements() / count,
                              (2 * count) + 5 + (call.has("input_bias") ? 2 * count : 0));
  };
}

Translator per_element(int operations, Kind kind) {
  return [operations, kind](const Call& call) {
    return Operation{.kind = kind}.then(rules::elementwise(call.in().elements(), operations));
  };
}

/// A product with 2:4 sparse weights. `dense` names the dense operand, whose axis `inner` is summed
/// over.
Translator half_product(const char* dense, int inner) {
  return [dense, inner](const Call& call) {
    return rules::product(call.out().elements(), call.tensor(dense).size(inner) / 2,
                          call.has("bias") || call.op.ends_with("addmm"));
  };
}

}  // namespace

const Translator* gpu_rule(const std::string& name) {
  static const NameTable<Translator> table{
      {"_flash_attention_forward _efficient_attention_forward _cudnn_attention_forward "
       "flash_attn::_flash_attn_forward flash_attn::_flash_attn_varlen_forward "
       "torch_attn::_varlen_attn",
       [](const Call& c) { return rules::attention(fused_sizes(c, 0)); }},
      {"_flash_attention_backward _efficient_attention_backward _cudnn_attention_backward "
       "flash_attn::_flash_attn_backward flash_attn::_flash_attn_varlen_backward "
       "torch_attn::_varlen_attn_backward",
       [](const Call& c) { return rules::attention_gradients(fused_sizes(c, 1)); }},
      {"_thnn_fused_lstm_cell", gates(rules::Cell::lstm)},
      {"_thnn_fused_gru_cell", gates(rules::Cell::gru)},
      {"_thnn_fused_lstm_cell_backward _thnn_fused_lstm_cell_backward_impl",
       per_element(26, Kind::elementwise)},
      {"_thnn_fused_gru_cell_backward", per_element(22, Kind::elementwise)},
      // SyncBatchNorm's parts add up to a batch norm in training: 7 operations per element forward,
      // and 14 backward.
      {"batch_norm_stats batch_norm_update_stats", per_element(3, Kind::norm)},
      {"batch_norm_elemt",
       [](const Call& c) { return per_element(c.has("weight") ? 4 : 2, Kind::norm)(c); }},
      {"batch_norm_backward_reduce batch_norm_backward_elemt", per_element(7, Kind::norm)},
      {"batch_norm_gather_stats batch_norm_gather_stats_with_counts",
       [](const Call& c) { return rules::reduction(c.in(1).elements(), 4); }},
      {"_fused_dropout _masked_scale", per_element(2, Kind::elementwise)},
      {"_cslt_sparse_mm", half_product("dense_B", -2)},
      {"_sparse_semi_structured_mm _sparse_semi_structured_addmm", half_product("mat2", -2)},
      {"_sparse_semi_structured_linear", half_product("input", -1)},
      {"cudnn_grid_sampler",
       [](const Call& c) { return rules::interpolation(c.out().elements(), 2, 2); }},
      {"cudnn_grid_sampler_backward",
       [](const Call& c) {
         return Operation{.kind = Kind::resample}.then(
             rules::interpolation(c.in(2).elements(), 2, 2), 2);
       }},
      {"cudnn_affine_grid_generator_backward",
       [](const Call& c) { return rules::product(c.in().elements(), 3); }},
      {"_cudnn_rnn_flatten_weight _cudnn_init_dropout_state _fill_mem_eff_dropout_mask _chunk_cat "
       "_cslt_compress _to_sparse_semi_structured _sparse_semi_structured_apply "
       "_sparse_semi_structured_apply_dense",
       [](const Call&) { return Operation{.kind = Kind::movement}; }},
  };
  return table.find(name);
}

}  // namespace layerheat::aten
