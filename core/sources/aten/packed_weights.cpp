#include "core/sources/aten/packed_weights.h"

#include <algorithm>
#include <set>

#include "core/model/graph/names.h"

namespace layerheat::aten {
namespace {

/// What a weight is computed from.
struct Sources {
  std::set<TensorId> stored;
  bool unpacks = false;  ///< True if an operator on the way unpacks bits.
};

Sources sources_of(const Graph& graph, TensorId weight) {
  constexpr std::size_t most_tensors = 128;
  Sources sources;
  std::set<TensorId> seen;
  for (std::vector pending{weight}; !pending.empty() && seen.size() < most_tensors;) {
    const TensorId id = pending.back();
    pending.pop_back();
    const Tensor& tensor = graph.tensors[id];
    if (tensor.stored()) sources.stored.insert(id);
    if (!seen.insert(id).second || !tensor.producer) continue;
    const Node& node = graph.nodes[tensor.producer];
    if (node.kind() == Kind::shape) continue;
    sources.unpacks =
        sources.unpacks || one_of(bare_operator(node.op),
                                  "bitwise_and __and__ bitwise_right_shift __rshift__ floor_divide "
                                  "remainder");
    pending.insert(pending.end(), node.inputs.begin(), node.inputs.end());
  }
  return sources;
}

/// Returns the shape of the matrix that an operator for 4-bit weights reads, or nothing for other
/// operators.
std::optional<Shape> four_bit_matrix(const Graph& graph, const Node& node, TensorId weight) {
  if ((!node.op.contains("int4pack_mm") && !node.op.ends_with("_4bit")) || node.outputs.empty() ||
      node.op.starts_with("quantized::"))
    return std::nullopt;
  const Count width = graph.tensors[node.outputs[0]].type.size(-1);
  const Count other = node.kind() == Kind::embedding ? graph.tensors[weight].type.size(0)
                                                     : graph.tensors[node.inputs[0]].type.size(-1);
  return node.kind() == Kind::embedding ? Shape{other.value(), width.value()}
                                        : Shape{width.value(), other.value()};
}

void unpack(Tensor& packed, const TensorType& weight) {
  if (packed.type.elements() == weight.elements()) return;
  const Count bits = packed.type.bytes() * 8 / weight.elements();
  const bool whole = bits * weight.elements() == packed.type.bytes() * 8;
  packed.type = {};  // The size stays unknown unless each weight takes exactly 2, 4 or 8 bits.
  for (const DType dtype : {DType::uint2, DType::uint4, DType::uint8}) {
    if (whole && bits == bits_of(dtype)) packed.type = {dtype, weight.shape};
  }
}

void count_weight(Graph& graph, const Node& node, TensorId weight) {
  const auto size = [&](TensorId id) { return graph.tensors[id].type.bytes().value(); };
  const Sources sources = sources_of(graph, weight);
  const auto matrix = four_bit_matrix(graph, node, weight);
  if (sources.stored.empty()) return;
  // The largest source is the weight: scales, zero points and pruning masks all take fewer bytes.
  Tensor& source = graph.tensors[std::ranges::max(sources.stored, {}, size)];
  // The tensor's class has already given its unpacked shape.
  if (source.type.packed.form != Packing::none) return;
  const DType dtype = source.type.dtype;
  const bool packed = is_integer(dtype) && (matrix || (sources.unpacks && dtype != DType::int64));
  const bool narrow = bits_of(dtype) == 8 && dtype != DType::boolean && source.type.rank() >= 2;
  if (!packed && !narrow) return;
  source.role = Role::param;
  if (matrix && source.type.elements() != TensorType{{}, matrix}.elements()) {
    source.type = {DType::uint4, matrix};
  } else if (packed && !matrix && graph.tensors[weight].type.complete()) {
    unpack(source, TensorType(graph.tensors[weight].type));
  }
}

}  // namespace

void count_packed_weights(Graph& graph) {
  for (const Node& node : graph.nodes) {
    if (node.inputs.empty()) continue;
    Tensor& first = graph.tensors[node.inputs[0]];
    if (node.op.contains("dequantize") && first.stored() && first.type.rank() > 0)
      first.role = Role::param;
    if (node.kind() == Kind::embedding && !first.varies) count_weight(graph, node, node.inputs[0]);
    if (node.kind() != Kind::product && node.kind() != Kind::convolution) continue;
    // The weight comes before its scales, and after a bias.
    const auto weight = std::ranges::find_if(node.inputs, [&](TensorId id) {
      const Tensor& tensor = graph.tensors[id];
      return !tensor.varies && (tensor.type.rank() != 1 || is_integer(tensor.type.dtype));
    });
    if (weight != node.inputs.end()) count_weight(graph, node, *weight);
  }
}

}  // namespace layerheat::aten
