// Cost rules for the custom operators of vLLM, SGLang and AMD's AITER. Most of them write into
// their arguments and return nothing.
#include "core/base/name_table.h"
#include "core/sources/aten/operators.h"

namespace layerheat::aten {
namespace {

struct ServerRule {
  /// One letter for each leading argument: read (r), written (w), both (b), or neither (-). A cache
  /// or a table of which only a few rows are touched counts as neither.
  std::string_view uses;
  std::function<Operation(const Call&)> cost;
};

Count written_elements(const Call& call) {
  Count elements = call.outputs.empty() ? Count::unknown() : 0;
  for (const TensorType& type : call.outputs) elements += type.elements();
  return elements;
}

Operation plain_norm(const Call& call) { return rules::rms_norm(call.out().elements()); }
Operation added_norm(const Call& call) {
  return plain_norm(call).then(rules::elementwise(call.out().elements()));
}

/// An activation of one half of the input, times the other half.
ServerRule gated(int operations) {
  return {"wr", [operations](const Call& call) {
            return rules::elementwise(call.out().elements(), operations + 1);
          }};
}

const ServerRule* server_row(const std::string& name) {
  static const NameTable<ServerRule> table{
      {"_C::rms_norm sgl_kernel::rmsnorm sgl_kernel::gemma_rmsnorm aiter::rmsnorm",
       {"wrr", plain_norm}},
      {"_C::fused_add_rms_norm sgl_kernel::fused_add_rmsnorm sgl_kernel::gemma_fused_add_rmsnorm",
       {"bbr", added_norm}},
      {"aiter::add_rmsnorm", {"wrrwr", added_norm}},
      {"_C::silu_and_mul _C::mul_and_silu sgl_kernel::silu_and_mul aiter::silu_and_mul",
       gated(rules::silu_operations)},
      {"_C::gelu_and_mul _C::gelu_tanh_and_mul sgl_kernel::gelu_and_mul "
       "sgl_kernel::gelu_tanh_and_mul",
       gated(rules::gelu_operations)},
      // The table's width says how much of each head is turned.
      {"_C::rotary_embedding sgl_kernel::rotary_embedding",
       {"rbb--",
        [](const Call& call) {
          const bool has_sizes = call.arguments.size() > 4 && !call.arguments[4].tensors.empty() &&
                                 !call.arguments[3].integers.empty() &&
                                 call.arguments[3].integers[0] > 0;
          return rules::elementwise(has_sizes
                                        ? written_elements(call) / call.arguments[3].integers[0] *
                                              call.arguments[4].tensors[0].size(-1)
                                        : Count::unknown(),
                                    3);
        }}},
      {"_C::static_scaled_fp8_quant",
       {"wrr", [](const Call& call) { return rules::elementwise(call.out().elements()); }}},
      {"_C::dynamic_scaled_fp8_quant _C::dynamic_per_token_scaled_fp8_quant",
       {"wrw", [](const Call& call) { return rules::elementwise(call.out().elements(), 2); }}},
      {"_C::cutlass_scaled_mm",
       {"wrrrrr",
        [](const Call& call) {
          const bool bias = call.arguments.size() > 5 && !call.arguments[5].tensors.empty();
          return rules::product(call.out().elements(), call.in(1).size(-1), bias)
              .then(rules::elementwise(call.out().elements(), 2));
        }}},
  };
  return table.find(name);
}

}  // namespace

const std::function<Operation(const Call&)>* server_rule(const std::string& name) {
  const ServerRule* row = server_row(name);
  return row != nullptr ? &row->cost : nullptr;
}

std::string_view argument_uses(const std::string& op) {
  const ServerRule* row = server_row(op);
  return row != nullptr ? row->uses : std::string_view();
}

}  // namespace layerheat::aten
