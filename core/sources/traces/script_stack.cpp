#include "core/sources/traces/script_stack.h"

#include <array>

#include "core/base/name_table.h"
#include "core/model/graph/names.h"

namespace layerheat::traces {
namespace {

/// Operators by their number of arguments. The first argument is a tensor or a list of tensors.
constexpr auto operators_taking = std::to_array<std::pair<std::size_t, std::string_view>>({
    {1,
     "abs all any bitwise_not ceil cos detach erf exp floor gelu hardsigmoid hardswish log log1p "
     "log_sigmoid logical_not max min mish neg reciprocal relu relu6 round rsqrt selu sigmoid sign "
     "silu sin sqrt square squeeze t tanh where"},
    {2,
     "__and__ __or__ adaptive_avg_pool1d adaptive_avg_pool2d adaptive_avg_pool3d "
     "adaptive_max_pool1d adaptive_max_pool2d adaptive_max_pool3d bmm cat celu clamp_max clamp_min "
     "clone contiguous div eq expand_as fill flip floor_divide ge gelu glu gt index le leaky_relu "
     "logical_and logical_or lt matmul max maximum mean min minimum mm mul mv ne permute "
     "pixel_shuffle pixel_unshuffle pow prelu remainder repeat reshape round squeeze stack sum "
     "tril triu type_as unbind unsqueeze view view_as"},
    {3,
     "add all amax amin any argmax argmin chunk clamp constant_pad_nd copy cumsum div dropout "
     "expand flatten hardtanh index_select linear log_softmax masked_fill max min roll rsub select "
     "softmax softplus split split_with_sizes sub transpose unflatten upsample_nearest2d where"},
    {4, "addcmul elu gather mean narrow pad rms_norm sum upsample_bilinear2d upsample_nearest2d"},
    {5, "addmm baddbmm embedding grid_sampler slice to topk upsample_bilinear2d"},
    {6, "avg_pool1d group_norm layer_norm max_pool1d max_pool2d max_pool3d to"},
    {7, "avg_pool2d avg_pool3d conv1d conv2d conv3d"},
    {8, "conv_transpose1d conv_transpose2d conv_transpose3d to"},
    {9, "batch_norm convolution gru instance_norm lstm"},
    {13, "_convolution"},
    {20, "_transformer_encoder_layer_fwd"},
});

}  // namespace

std::vector<aten::Argument> own_arguments(std::string_view op,
                                          const std::vector<aten::Argument>& stack) {
  if (namespace_of(op) != "aten") return {};
  const std::string name = normalized_operator(op);
  std::vector<aten::Argument> own;
  for (const auto& [count, names] : operators_taking) {
    if (count > stack.size() || !one_of(name, names) || stack[stack.size() - count].tensors.empty())
      continue;
    if (!own.empty()) return {};
    own.assign(stack.end() - static_cast<std::ptrdiff_t>(count), stack.end());
  }
  return own;
}

}  // namespace layerheat::traces
