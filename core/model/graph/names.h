// The short names under which people see nodes.
#pragma once

#include <string>
#include <string_view>

#include "core/base/name_table.h"
#include "core/model/graph/graph.h"

namespace layerheat {

/// Without its domain or namespace: conv2d for aten::conv2d.
inline std::string bare_operator(std::string_view op) {
  return std::string(op.substr(op.rfind(':') + 1));
}

/// Keeps every namespace but PyTorch's usual one, since quantized::linear says more than linear.
inline std::string shown_operator(const std::string& op) {
  return op.starts_with("aten::") ? bare_operator(op) : op;
}

/// The ONNX operators that count as views, but for which its runtimes make a new tensor.
inline bool copies_in_onnx(std::string_view op) {
  return one_of(op, "Transpose Expand Slice Split Gather Crop DynamicSlice");
}

/// A node's name repeats its containers and ends in the operator; its module says the same in less
/// room.
inline const std::string& shown_layer(const Graph& graph, const Node& node) {
  return node.group == root_group ? node.name : graph.groups[node.group].path;
}

}  // namespace layerheat
