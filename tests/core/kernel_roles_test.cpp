#include "core/timing/events/kernel_roles.h"

#include <gtest/gtest.h>

#include "core/sources/traces/layer_pattern.h"

namespace layerheat {
namespace {

TEST(KernelRoles, AreToldFromTheLibrariesNames) {
  using enum KernelRole;
  const std::vector<std::pair<const char*, KernelRole>> kernels{
      {"ampere_fp16_s16816gemm_fp16_128x128_ldg8_f2f_stages_32x5_tn", product},
      {"nvjet_tst_192x8_64x8_4x1_v_bz_TNT", product},
      {"void cutlass::Kernel2<cutlass_80_tensorop_s1688gemm_64x64_32x4_tn_align4>(Params)",
       product},
      {"Cijk_Alik_Bljk_BBS_BH_Bias_HA_S_SAV_UserArgs_MT64x32x256", product},
      {"void cublasLt::splitKreduce_kernel<32, 16, int, float>(Params)", product_tail},
      {"triton_tem_fused_addmm_3", product},
      {"fused_moe_kernel", experts},
      {"_matmul_ogs_NNT_bf16xbf16xmxfp4_16x128x256x1_swiglu", experts},
      {"void vllm::moe::moe_align_block_size_kernel<int>(int const*)", routing},
      {"sm80_xmma_fprop_implicit_gemm_f16f16_f16f32_f32_nhwckrsc_nhwc", convolution},
      {"igemm_wrw_gtcx2_nhwc_bf16_bx0_ex1_bt256x128x16", convolution},
      {"void flash::flash_fwd_splitkv_kernel<Traits<128, 64>>(Params)", attention},
      {"void paged_attention_ll4mi_QKV_mfma16_kernel<0, __hip_bfloat16>(float*)", attention},
      {"void vllm::reshape_and_cache_flash_kernel<__nv_bfloat16>(long)", cache_write},
      {"create_flashinfer_kv_indices_triton", copy},
      {"_ZN5aiter24add_rmsnorm_quant_kernelIDF16bDF16bLi256ELi16ELb0EEEvPT0_", norm},
      {"triton_red_fused_add_mean_mul_pow_rsqrt_0", norm},
      {"triton_poi_fused__scaled_dot_product_flash_attention_clone_2", elementwise},
      {"triton_poi_fused_convolution_relu_1", elementwise},
      {"ncclDevKernel_AllReduce_Sum_bf16_RING_LL(ncclDevKernelArgsStorage<4096ul>)", collective},
      {"void cudnn::engines_precompiled::nchwToNhwcKernel<float>(Params)", copy},
      {"clamp_position_kernel", unknown}};
  for (const auto& [name, role] : kernels) EXPECT_EQ(kernel_role(name), role) << name;
}

TEST(LayerPattern, CutsAtTheNormsBetweenBlocksAndNotAtThoseInside) {
  using enum KernelRole;
  const std::vector layer{norm,    product, norm,    rotary,      attention, attention,
                          product, norm,    product, elementwise, product};
  std::vector roles{embedding};
  for (int number = 0; number < 2; ++number) roles.append_range(layer);
  roles.append_range(std::vector{norm, product});
  const std::vector<traces::LayerCuts> cuts = traces::transformer_layers(roles);
  ASSERT_EQ(cuts.size(), 2U);
  const auto [begin, first, core, middle, mlp, end] = cuts[1];
  EXPECT_EQ(std::vector({begin, first, core, middle, mlp, end}),
            std::vector<std::size_t>({12, 13, 16, 19, 20, 23}));
  std::erase(roles, norm);
  EXPECT_TRUE(traces::transformer_layers(roles).empty());
}

}  // namespace
}  // namespace layerheat
