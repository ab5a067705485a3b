// The names of operators and nodes: as people see them, and as code compares them.
#pragma once

#include <string>
#include <string_view>

#include "core/base/name_table.h"
#include "core/model/graph/graph.h"

namespace layerheat {

/// Returns "aten" for aten::conv2d, and an empty text for an operator with no namespace or domain.
std::string_view namespace_of(std::string_view op);
/// Returns the name without its namespace or domain: conv2d for aten::conv2d.
std::string bare_operator(std::string_view op);
/// Drops only PyTorch's usual namespace, since quantized::linear says more than linear.
std::string shown_operator(const std::string& op);
/// Returns the name by which code looks an operator up. It has no namespace, and none of Python's
/// underscores: relu for aten::relu_, and `and` for aten::__and__.
std::string normalized_operator(std::string_view op);

/// Operators that do the same job in every framework, such as MatMul, Gemm and aten::linear.
enum class OperatorFamily : std::uint8_t {
  other,
  convolution,
  product,
  batch_norm,
  layer_norm,
  instance_norm,
  group_norm,
  rms_norm,
  average_pool,
  global_pool,
  max_pool,
  mean,
  sum,
  concatenation,
  stack,
  gather,
  relu,
  relu6,
  leaky_relu,
  clip,
  resize,
  add,
  subtract,
  multiply,
  divide,
  pad,
  cast,
  identity,
  quantize,
  dequantize
};

OperatorFamily family_of(std::string_view op);
/// Returns a key that is equal for operators of one family. For the family `other`, it is equal for
/// operators whose names differ only in spelling, as HardSwish and aten::hardswish_ do.
std::string family_key(std::string_view op);

/// True for the ONNX operators that count as views, but for which the runtimes make a new tensor.
inline bool copies_in_onnx(std::string_view op) {
  return one_of(op, "Transpose Expand Slice Split Gather Crop DynamicSlice");
}

/// Returns the path of the node's module, which is shorter than the node's name and says as much. A
/// node outside any module keeps its name.
inline const std::string& shown_layer(const Graph& graph, const Node& node) {
  return node.group == root_group ? node.name : graph.groups[node.group].path;
}

}  // namespace layerheat
