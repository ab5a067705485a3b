#include "core/timing/events/kernel_names.h"

#include <gtest/gtest.h>

namespace layerheat {
namespace {

TEST(KernelNames, LoseTheirTypesNamespacesAndParameters) {
  EXPECT_EQ(short_kernel_name("void blas::gemm<half, 8>(float*)"), "gemm");
  EXPECT_EQ(short_kernel_name("void (anonymous namespace)::scan<long>(long*) [clone .kd]"), "scan");
  EXPECT_EQ(short_kernel_name("std::enable_if<((8)>(0)), void>::type lib::norm<8>(int)"), "norm");
  EXPECT_EQ(short_kernel_name("void lib::gemv::kernel<int>(int)"), "gemv_kernel");
}

TEST(KernelNames, StayIfTheyAreShort) {
  for (const char* name : {"triton_poi_fused_add_0", "Memcpy HtoD (Pinned -> Device)", "_Z", ""})
    EXPECT_EQ(short_kernel_name(name), name);
}

TEST(KernelNames, TellWhatAGenericKernelWraps) {
  EXPECT_EQ(short_kernel_name(
                "void at::native::vectorized_elementwise_kernel<4, "
                "at::native::BinaryFunctor<c10::Half, float, at::MulFunctor<float> > >(int)"),
            "elementwise: MulFunctor");
  EXPECT_EQ(
      short_kernel_name("void at::elementwise_kernel<128, 2, at::gpu_kernel_impl<at::(anonymous "
                        "namespace)::swish(at::TensorIterator&)::{lambda()#1}> >(int)"),
      "elementwise: swish");
  EXPECT_EQ(short_kernel_name(
                "void at::reduce_kernel<512, 1, at::ReduceOp<float, at::MeanOps<float> > >()"),
            "reduce: MeanOps");
  EXPECT_EQ(short_kernel_name("void cutlass::Kernel2<cutlass_sgemm_64x64>(Params)"),
            "cutlass_sgemm_64x64");
  EXPECT_EQ(short_kernel_name("void reduce_kernel<float, 4>(float*)"), "reduce_kernel");
}

TEST(KernelNames, AreDemangled) {
  EXPECT_EQ(short_kernel_name("_ZN3lib7softmaxIfLi4EEEvPT_"), "softmax");
  EXPECT_EQ(short_kernel_name("_Z4relu6Params.kd"), "relu");
  EXPECT_EQ(short_kernel_name("_ZN7cutlass13device_kernelIN5flash7ForwardEEEvi"), "Forward");
}

TEST(KernelNames, AreReadWithoutTheDemanglerIfTheyAreHuge) {
  EXPECT_EQ(short_kernel_name("_ZN3lib4deepI" + std::string(100'000, 'P') + "fEEvv"), "deep");
  EXPECT_EQ(short_kernel_name("_Z99999999999999999999999x"), "_Z99999999999999999999999x");
}

TEST(KernelNames, AreCutIfTheyAreLong) {
  EXPECT_EQ(short_kernel_name("Cijk_Alik_Bljk_HHS_MT64x64x16_MI16x16x1_SN_K1"),
            "Cijk_Alik_Bljk_HHS_MT64x64x16…");
  EXPECT_EQ(short_kernel_name(std::string(100, 'a')), std::string(64, 'a') + "…");
}

}  // namespace
}  // namespace layerheat
