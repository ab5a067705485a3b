#include "core/timing/events/kernel_roles.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "core/base/text.h"
#include "core/timing/events/kernel_names.h"

namespace layerheat {
namespace {

struct RoleRow {
  KernelRole role;
  /// Patterns between spaces, in lower case. A name fits a pattern if it contains each piece
  /// between the plus signs. A piece that begins with ^ must begin the name.
  std::string_view patterns;
};

/// The first row that fits decides. To teach LayerHeat a kernel, add a pattern here, and the
/// kernel's name to tests/core/kernel_roles_test.cpp.
constexpr auto role_rows = std::to_array<RoleRow>({
    // Inductor names a kernel after all the operators that it serves, even a neighbouring product.
    {KernelRole::attention, "^triton_tem_+attention ^triton_flex_"},
    {KernelRole::convolution, "^triton_tem_+convolution"},
    {KernelRole::product, "^triton_tem_ ^triton_mm ^triton_bmm"},
    {KernelRole::norm,
     "^triton_red_+rsqrt ^triton_per_+rsqrt ^triton_red_+_norm ^triton_per_+_norm"},
    {KernelRole::reduction, "^triton_red_ ^triton_per_ ^triton_spl_"},
    {KernelRole::elementwise, "^triton_poi_ ^triton_for_"},

    // These names would mislead the rows below.
    {KernelRole::cache_write,
     "reshape_and_cache store_kvcache store_cache concat_and_cache set_kv_buffer set_mla_kv "
     "appendpagedkv"},
    {KernelRole::copy,
     "kv_indices page_indices ^memcpy ^memset copybuffer fillbuffer nchwtonhwc nhwctonchw "
     "tensortransform addpadding ^batched_transpose ^subtensorop catarray direct_copy _copy_kernel "
     "fillfunctor im2col col2im im2d2col"},
    {KernelRole::product_tail, "splitkreduce splitk_reduce split_k_kernel"},
    {KernelRole::routing,
     "moe_align count_and_sort_expert moe_sorting moesorting moe_sum topk_softmax topksoftmax "
     "topkgating grouped_topk moe_fused_gate routing _topk_forward bitmatrix _finalize_matmul "
     "finalizekernel expandinputrows"},

    {KernelRole::experts,
     "moe_kernel moe_forward fused_experts fmoe moe_gemm moegemm moe_wna16 marlin_moe ck_moe "
     "matmul_ogs ^bmm_ grouped_gemm groupedgemm grouped_mm groupproblemshape"},
    {KernelRole::attention,
     "attention attn flash_fwd flash_bwd fmha sdpa _mha_ mla_decode mla_fwd flash_mla batchprefill "
     "batchdecode mergestates merge_state reduce_segments ^_fwd_kernel ^_fwd_grouped_kernel "
     "^bwd_kernel_d ^bwd_preprocess"},
    {KernelRole::convolution,
     "fprop dgrad wgrad ^igemm_ implicit_gemm implicit_convolve winograd conv1d conv2d conv3d "
     "conv_depthwise convolution ^miopensp3asmconv naive_conv grouped_conv scudnn cudnn+_nn_ "
     "cudnn+_tn_"},
    {KernelRole::product,
     "gemm gemv ^cijk_ ^nvjet matmul scaled_mm marlin machete wvsplitk llmm xmma"},
    {KernelRole::norm,
     "rmsnorm rms_norm layernorm layer_norm batchnorm batch_norm groupnorm group_norm bn_fw bn_bw "
     "rowwisemoments gammabetabackward"},
    {KernelRole::rotary, "rotary rope"},
    {KernelRole::pool, "max_pool avg_pool average_pool pooling"},
    {KernelRole::embedding, "embedding indexselect gather_kernel"},
    {KernelRole::selection, "sort topk sampling argmax"},
    {KernelRole::reduction, "reduce softmax scan cumsum"},
    {KernelRole::elementwise,
     "elementwise _and_mul silu gelu relu quant dropout multi_tensor_apply"},
});

bool fits(std::string_view name, std::string_view patterns) {
  const auto has = [&](const auto& range) {
    const std::string_view piece(range);
    return piece.starts_with('^') ? name.starts_with(piece.substr(1)) : name.contains(piece);
  };
  return std::ranges::any_of(patterns | std::views::split(' '), [&](const auto& pattern) {
    return std::ranges::all_of(pattern | std::views::split('+'), has);
  });
}

KernelRole role_in(const std::string& name) {
  const auto* row = std::ranges::find_if(
      role_rows, [&](const RoleRow& each) { return fits(name, each.patterns); });
  return row != role_rows.end() ? row->role : KernelRole::unknown;
}

}  // namespace

KernelRole kernel_role(std::string_view name) {
  if (is_collective_kernel(name)) return KernelRole::collective;
  // Template arguments and parameters name other things too, so they count only as a last resort.
  const KernelRole role = role_in(lower(short_kernel_name(name)));
  if (role == KernelRole::product && role_in(lower(name)) == KernelRole::experts)
    return KernelRole::experts;
  return role != KernelRole::unknown ? role : role_in(lower(name.substr(0, name.rfind('('))));
}

Kind kind_of_role(KernelRole role) {
  switch (role) {
    case KernelRole::unknown: return Kind::unknown;
    case KernelRole::product:
    case KernelRole::product_tail:
    case KernelRole::experts: return Kind::product;
    case KernelRole::convolution: return Kind::convolution;
    case KernelRole::attention: return Kind::attention;
    case KernelRole::norm: return Kind::norm;
    case KernelRole::pool: return Kind::pool;
    case KernelRole::embedding: return Kind::embedding;
    case KernelRole::cache_write:
    case KernelRole::collective:
    case KernelRole::copy: return Kind::movement;
    case KernelRole::routing:
    case KernelRole::selection: return Kind::selection;
    case KernelRole::reduction: return Kind::reduction;
    case KernelRole::rotary:
    case KernelRole::elementwise: break;
  }
  return Kind::elementwise;
}

bool is_collective_kernel(std::string_view name) {
  return fits(replace_all(lower(name.substr(0, name.find('<'))), "_", ""),
              "nccl rccl allreduce allgather reducescatter alltoall crossdevicereduce");
}

bool streams_its_operands(std::string_view name) {
  // A kernel that lists no operators, as triton_poi_fused_0 does, could do anything.
  const bool lists_operators =
      name.contains("_fused_") &&
      name.find_first_not_of("0123456789", name.find("_fused_") + 7) != std::string_view::npos;
  return lists_operators && fits(name, "^triton_poi_ ^triton_red_ ^triton_per_") &&
         !fits(name,
               "embedding index gather scatter slice select split unbind cat take pad "
               "as_strided diagonal unfold pool sample nll_loss attention copy_ chunk narrow");
}

}  // namespace layerheat
