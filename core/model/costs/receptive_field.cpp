#include "core/model/costs/receptive_field.h"

#include <algorithm>

namespace layerheat {
namespace {

/// Axes count from the end, so broadcasting and reshaping the leading axes leave them alone.
struct Reach {
  bool lost = false;
  std::vector<std::int64_t> axes;
  ReceptiveField field;
};

Reach lost() { return {.lost = true}; }

std::vector<std::int64_t> trailing(std::size_t count) {
  std::vector<std::int64_t> axes;
  for (auto axis = -static_cast<std::int64_t>(count); axis < 0; ++axis) axes.push_back(axis);
  return axes;
}

/// Where branches join, the result has the larger size and the smaller stride.
Reach joined(Reach a, const Reach& b) {
  if (a.lost || b.lost) return lost();
  if (a.axes.empty()) return b;
  if (b.axes.empty()) return a;
  if (a.axes != b.axes) return lost();
  for (std::size_t axis = 0; axis < a.axes.size(); ++axis) {
    a.field.size[axis] = std::max(a.field.size[axis], b.field.size[axis]);
    a.field.stride[axis] = std::min(a.field.stride[axis], b.field.stride[axis]);
  }
  return a;
}

Reach slid(Reach reach, const Geometry& geometry) {
  const std::size_t count = geometry.extent.size();
  if (reach.axes.empty())
    reach = {false, trailing(count), {std::vector(count, 1.0), std::vector(count, 1.0)}};
  if (reach.axes != trailing(count) || geometry.stride.size() != count) return lost();
  for (std::size_t axis = 0; axis < count; ++axis) {
    reach.field.size[axis] += (geometry.extent[axis] - 1) * reach.field.stride[axis];
    reach.field.stride[axis] *= geometry.stride[axis];
  }
  return reach;
}

Reach permuted(Reach reach, const std::vector<std::int64_t>& permutation) {
  const auto rank = std::ssize(permutation);
  for (auto& axis : reach.axes) {
    const auto found = std::ranges::find_if(
        permutation, [&](auto source) { return source == axis || source == axis + rank; });
    if (found == permutation.end()) return lost();
    axis = found - permutation.end();
  }
  return reach;
}

/// A mean over whole spatial axes acts as a global pool.
Reach reduced(Reach reach, const TensorType& input, const TensorType& output) {
  if (input.rank() != output.rank()) return lost();
  for (std::size_t index = 0; index < reach.axes.size(); ++index) {
    const Count length = input.size(reach.axes[index]);
    if (output.size(reach.axes[index]) == length) continue;
    if (!length.known()) return lost();
    reach.field.size[index] += static_cast<double>(length.value() - 1) * reach.field.stride[index];
    reach.field.stride[index] *= static_cast<double>(length.value());
  }
  return reach;
}

Reach through(const Node& node, Reach reach, const TensorType& input, const TensorType& output,
              int varying_inputs) {
  const Operation& operation = node.operation;
  if (reach.lost) return reach;
  if (!operation.geometry.extent.empty()) return slid(std::move(reach), operation.geometry);
  if (!operation.geometry.permutation.empty())
    return permuted(std::move(reach), operation.geometry.permutation);
  const bool keeps_sizes = std::ranges::all_of(
      reach.axes, [&](auto axis) { return input.size(axis) == output.size(axis); });
  const bool last_is_spatial = std::ranges::count(reach.axes, -1) > 0;
  switch (node.kind()) {
    case Kind::elementwise:
    case Kind::norm:  // By the usual convention, statistics do not widen the field.
    case Kind::control:
    case Kind::embedding: return reach;
    case Kind::movement:  // Padding and cropping change sizes, but not what a position sees.
    case Kind::view:
      return keeps_sizes || reach.axes.empty() ||
                     (input.rank() == output.rank() && input.elements() != output.elements())
                 ? reach
                 : lost();
    case Kind::reduction:
      return reach.axes.empty() ? lost() : reduced(std::move(reach), input, output);
    case Kind::product:  // A linear layer over the channels of a channels-last tensor.
      return varying_inputs == 1 && !last_is_spatial && keeps_sizes ? reach : lost();
    default: return lost();
  }
}

}  // namespace

IdVector<NodeId, ReceptiveField> receptive_fields(const Graph& graph) {
  IdVector<TensorId, Reach> reaches(graph.tensors.size());
  IdVector<NodeId, ReceptiveField> fields(graph.nodes.size());
  for (const NodeId id : graph.nodes.ids()) {
    const Node& node = graph.nodes[id];
    Reach reach;
    const Tensor* first = nullptr;
    int varying = 0;
    for (const TensorId input : node.inputs) {
      if (!graph.tensors[input].varies) continue;
      if (varying++ == 0) first = &graph.tensors[input];
      reach = joined(std::move(reach), reaches[input]);
    }
    if (first == nullptr || node.outputs.empty()) continue;
    reach =
        through(node, std::move(reach), first->type, graph.tensors[node.outputs[0]].type, varying);
    fields[id] = reach.field;
    for (const TensorId output : node.outputs) reaches[output] = reach;
  }
  return fields;
}

}  // namespace layerheat
