#include "core/timing/roofline/roofline.h"

#include <algorithm>
#include <array>
#include <functional>

namespace layerheat {

double bytes_at(const TensorType& type, DType cast) {
  const bool converted = cast != DType::unknown && type.packed.form == Packing::none &&
                         is_float(type.dtype) && type.dtype != DType::float64;
  return static_cast<double>((converted ? TensorType{cast, type.shape} : type).bytes().or_zero());
}

namespace {

/// Inductor's kernels list their results among their operands, so those are all the bytes.
Work streamed_work(const Node& node) {
  if (!node.bytes_read.known()) return {};
  return {.bytes = static_cast<double>(node.bytes_read.value()), .streams = true};
}

/// Returns whether one of the sorted `members` writes the tensor. A view at the group's border
/// refers to memory outside the group.
bool is_made_by(const Graph& graph, std::span<const NodeId> members, TensorId tensor) {
  const auto inside = [&](NodeId id) { return std::ranges::binary_search(members, id); };
  NodeId at = graph.tensors[tensor].producer;
  while (inside(at) && !writes_memory(graph.nodes[at].kind()) && !graph.nodes[at].inputs.empty())
    at = graph.tensors[graph.nodes[at].inputs[0]].producer;
  return inside(at) && writes_memory(graph.nodes[at].kind());
}

}  // namespace

Work work_of(const Graph& graph, const Counts& counts,
             const IdVector<TensorId, std::vector<NodeId>>& consumers,
             std::span<const NodeId> members, DType cast) {
  if (members.size() == 1 && graph.nodes[members[0]].operation.told_by_name())
    return streamed_work(graph.nodes[members[0]]);
  const auto inside = [&](NodeId id) { return std::ranges::binary_search(members, id); };
  Costs total;
  // The counts cover all calls in a loop. The operands' sizes give the share of those bytes that
  // crosses the group's border.
  double all = 0;
  double outside = 0;
  for (const NodeId id : members) {
    const Node& node = graph.nodes[id];
    total += counts.nodes[id];
    const auto add = [&](TensorId tensor, bool internal) {
      if (writes_memory(node.kind())) all += bytes_at(graph.tensors[tensor].type, DType::unknown);
      if (writes_memory(node.kind()) && !internal)
        outside += bytes_at(graph.tensors[tensor].type, cast);
    };
    const std::function<bool(TensorId)> read_inside = [&](TensorId tensor) {
      return !consumers[tensor].empty() && std::ranges::count(graph.outputs, tensor) == 0 &&
             std::ranges::all_of(consumers[tensor], [&](NodeId reader) {
               return inside(reader) &&
                      (writes_memory(graph.nodes[reader].kind()) ||
                       std::ranges::all_of(graph.nodes[reader].outputs, read_inside));
             });
    };
    for (const TensorId input : node.inputs) add(input, is_made_by(graph, members, input));
    for (const TensorId output : node.outputs)
      add(output, members.size() > 1 && read_inside(output));
  }
  // A view counts no bytes, but one that runs by itself as a copy reads and writes its result.
  double copied = 0;
  for (const NodeId id : all == 0 ? members : std::span<const NodeId>()) {
    const Node& node = graph.nodes[id];
    if (!node.operation.copies) continue;
    double written = 0;
    for (const TensorId output : node.outputs) {
      written += bytes_at(graph.tensors[output].type, cast);
      total.bytes_read.exact &= graph.tensors[output].type.bytes().known() && node.calls.known();
    }
    const double read =
        node.inputs.empty() ? 0 : bytes_at(graph.tensors[node.inputs[0]].type, cast);
    copied = std::max(
        copied, (std::min(read, written) + written) * static_cast<double>(node.calls.or_zero()));
  }
  Work work;
  if (total.flops.exact) work.flops = static_cast<double>(total.flops.value);
  if (total.bytes_read.exact && total.activation_bytes.exact)
    work.bytes = ((static_cast<double>(total.bytes_read.value) +
                   static_cast<double>(total.activation_bytes.value)) *
                  (all > 0 ? outside / all : 1)) +
                 copied;
  return work;
}

std::optional<RooflinePoint> roofline_point(const Work& work, double calls, double time_us,
                                            const Roof& roof) {
  if ((!work.flops && !work.streams) || !work.bytes || time_us <= 0) return std::nullopt;
  const std::array times{work.flops.value_or(0) * 1e6 / roof.flops_per_second,
                         *work.bytes * 1e6 / roof.bytes_per_second, calls * roof.call_us};
  const auto* const longest = std::ranges::max_element(times);
  return RooflinePoint{static_cast<Bound>(longest - times.begin()), *longest, *longest / time_us,
                       std::max(time_us - *longest, 0.0)};
}

}  // namespace layerheat
