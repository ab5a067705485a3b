#include "core/sources/ort_profile/idle_passes.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/base/text.h"

namespace layerheat {
namespace {

/// The most nodes that lie equally far from the inputs.
int width_of(const Graph& graph) {
  IdVector<TensorId, int> depths(graph.tensors.size());
  std::map<int, int> widths;
  int widest = 0;
  for (const Node& node : graph.nodes) {
    if (node.outputs.empty() || !graph.tensors[node.outputs[0]].varies) continue;
    int depth = 0;
    for (const TensorId input : node.inputs) depth = std::max(depth, depths[input] + 1);
    for (const TensorId output : node.outputs) depths[output] = depth;
    widest = std::max(widest, ++widths[depth]);
  }
  return widest;
}

}  // namespace

std::vector<std::string> idle_passes(const Graph& graph) {
  constexpr int wide = 1000;
  // Each row has parts of operators' names, and then the passes that need one of those operators.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 12> needs{{
      {"MatMul Gemm Attention",
       "MatMulAddFusion GemmActivationFusion MatMulIntegerToFloatFusion "
       "DynamicQuantizeMatMulFusion MatmulTransposeFusion MatMulScaleFusion "
       "MatMulActivationFusion MatMulNBitsFusion AttentionFusion GroupQueryAttentionFusion"},
      {"Quantize QLinear",
       "EnsureUniqueDQForNodeUnit DoubleQDQPairsRemover QDQPropagationTransformer "
       "WeightBiasQuantization WhereDummyDq QDQS8ToU8Transformer QDQSelectorActionTransformer "
       "QDQFinalCleanupTransformer"},
      {"Conv Pool",
       "ConvActivationFusion ConvAddActivationFusion NchwcTransformer NhwcTransformer"},
      {"Erf Tanh Gelu", "GeluFusionL1 GeluFusionL2 BiasGeluFusion FastGeluFusion"},
      {"ReduceMean Norm",
       "LayerNormFusionL1 LayerNormFusionL2 SimplifiedLayerNormFusion EmbedLayerNormFusion "
       "SkipLayerNormFusion BiasSkipLayerNormFusion"},
      {"Gather Slice",
       "GatherSliceToSplitFusion GatherToSliceFusion SliceConcatToSpaceToDepthFusion"},
      {"Transpose", "TransposeOptimizer TransposeOptimizer_CPUExecutionProvider"},
      {"Reshape", "ReshapeFusion"},
      {"Sigmoid", "QuickGeluFusion"},
      {"Softmax", "BiasSoftmaxFusion"},
      {"Dropout", "BiasDropoutFusion"},
      {"", "ConstantSharing"},  // It only merges equal constants, by comparing each with all.
  }};
  if (width_of(graph) <= wide) return {};
  std::set<std::string> operators;
  for (const Node& node : graph.nodes) operators.insert(node.op);
  const auto present = [&](const std::string& part) {
    return std::ranges::any_of(operators, [&](const std::string& op) { return op.contains(part); });
  };
  std::vector<std::string> idle;
  for (const auto& [parts, passes] : needs) {
    if (std::ranges::none_of(split(parts, ' '), present))
      std::ranges::move(split(passes, ' '), std::back_inserter(idle));
  }
  return idle;
}

}  // namespace layerheat
