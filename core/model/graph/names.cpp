#include "core/model/graph/names.h"

#include "core/base/enum_names.h"
#include "core/base/text.h"

namespace layerheat {
namespace {

/// Returns the name in lower case, without underscores and without the words that mark a variant.
std::string spelling_of(std::string_view op) {
  std::string name = lower(normalized_operator(op));
  for (const char* part : {"1d", "2d", "3d", "_", "qlinear", "native", "fused"})
    name = replace_all(std::move(name), part, "");
  return name;
}

OperatorFamily family_spelled(const std::string& spelling) {
  using enum OperatorFamily;
  static const NameTable<OperatorFamily> families{
      {"conv convolution convinteger convrelu", convolution},
      {"matmul gemm linear mm bmm addmm matmulinteger matmulnbits qgemm linearrelu lineardynamic",
       product},
      {"batchnorm batchnormalization batchnormlegitnotraining cudnnbatchnorm miopenbatchnorm",
       batch_norm},
      {"layernorm layernormalization", layer_norm},
      {"instancenorm instancenormalization", instance_norm},
      {"groupnorm groupnormalization", group_norm},
      {"rmsnorm rmsnormalization simplifiedlayernormalization", rms_norm},
      {"avgpool averagepool", average_pool},
      {"globalaveragepool adaptiveavgpool", global_pool},
      {"maxpool maxpoolwithindices", max_pool},
      {"mean reducemean", mean},
      {"sum reducesum", sum},
      {"cat concat", concatenation},
      {"stack", stack},
      {"gather index indexselect", gather},
      {"relu", relu},
      {"relu6", relu6},
      {"leakyrelu", leaky_relu},
      {"clip hardtanh clamp", clip},
      {"resize upsample upsamplenearest upsamplebilinear upsamplebicubic", resize},
      {"add addrelu", add},
      {"sub rsub", subtract},
      {"mul", multiply},
      {"div truedivide", divide},
      {"pad constantpadnd reflectionpad replicationpad", pad},
      {"cast to tocopy typeas castlike float half", cast},
      {"identity dropout featuredropout contiguous clone detach alias", identity},
      {"quantize quantizelinear dynamicquantizelinear quantizepertensor quantizeperchannel "
       "fakequantizepertensoraffine fakequantizeperchannelaffine",
       quantize},
      {"dequantize dequantizelinear", dequantize},
  };
  const OperatorFamily* found = families.find(spelling);
  return found != nullptr ? *found : other;
}

}  // namespace

std::string_view namespace_of(std::string_view op) {
  const auto colons = op.find("::");
  return op.substr(0, colons == std::string_view::npos ? 0 : colons);
}

std::string bare_operator(std::string_view op) {
  const std::size_t mark = op.rfind("::");
  return std::string(op.substr(mark == std::string_view::npos ? 0 : mark + 2));
}

std::string shown_operator(const std::string& op) {
  return namespace_of(op) == "aten" ? bare_operator(op) : op;
}

std::string normalized_operator(std::string_view op) {
  std::string name = bare_operator(op);
  if (name.starts_with("__") && name.ends_with("__") && name.size() > 4)
    return name.substr(2, name.size() - 4);
  if (name.ends_with('_')) name.pop_back();
  return name;
}

OperatorFamily family_of(std::string_view op) { return family_spelled(spelling_of(op)); }

std::string family_key(std::string_view op) {
  const std::string spelling = spelling_of(op);
  const OperatorFamily family = family_spelled(spelling);
  return family == OperatorFamily::other ? spelling : std::string(name_of(family));
}

}  // namespace layerheat
