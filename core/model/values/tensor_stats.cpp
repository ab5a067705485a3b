#include "core/model/values/tensor_stats.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/model/costs/rules.h"
#include "core/model/values/values.h"

namespace layerheat {
namespace {

/// The statistics of a weight as a node reads it, looking back through views and dequantization.
const ValueStats* weight_stats(const Graph& graph, const TensorStats& stats, TensorId id) {
  while (!graph.tensors[id].varies) {
    if (const auto found = stats.find(id); found != stats.end()) return &found->second;
    const NodeId producer = graph.tensors[id].producer;
    if (!producer || graph.nodes[producer].inputs.empty()) break;
    const Node& node = graph.nodes[producer];
    const TensorId source = node.inputs[0];
    const bool keeps_zeros =
        node.kind() == Kind::view || node.kind() == Kind::movement || node.op == "DequantizeLinear";
    if (!keeps_zeros || graph.tensors[source].type.elements() != graph.tensors[id].type.elements())
      break;
    id = source;
  }
  return nullptr;
}

}  // namespace

void ValueStats::add(std::string_view bytes, DType dtype, std::int64_t count) {
  // Two passes over each small block, then a merge: stable, and with no division per element.
  std::array<double, 1024> block{};
  for (std::int64_t start = 0; start < count; start += std::ssize(block)) {
    ValueStats part{.elements = std::min(count - start, std::ssize(block))};
    double sum = 0;
    for (std::int64_t index = start; index < start + part.elements; ++index) {
      const auto value =
          static_cast<double>(read_element(bytes, dtype, static_cast<std::size_t>(index)));
      part.zeros += value == 0 ? 1 : 0;
      part.nans += std::isnan(value) ? 1 : 0;
      if (!std::isfinite(value)) continue;
      block[static_cast<std::size_t>(part.finite++)] = value;
      sum += value;
      part.min = std::min(part.min, value);
      part.max = std::max(part.max, value);
    }
    if (part.finite > 0) part.mean = sum / static_cast<double>(part.finite);
    for (const double value : block | std::views::take(part.finite))
      part.squares += (value - part.mean) * (value - part.mean);
    add(part);
  }
}

void ValueStats::add(const ValueStats& other) {
  elements += other.elements;
  zeros += other.zeros;
  nans += other.nans;
  if (other.finite == 0) return;
  const double share =
      static_cast<double>(other.finite) / static_cast<double>(finite + other.finite);
  const double gap = other.mean - mean;
  squares += other.squares + (gap * gap * static_cast<double>(finite) * share);
  mean += gap * share;
  finite += other.finite;
  min = std::min(min, other.min);
  max = std::max(max, other.max);
}

double ValueStats::deviation() const { return std::sqrt(squares / static_cast<double>(finite)); }
double ValueStats::sparsity() const {
  return static_cast<double>(zeros) / static_cast<double>(elements);
}

IdVector<NodeId, Count> nonzero_macs(const Graph& graph, const TensorStats& stats) {
  IdVector<NodeId, Count> result;
  for (const Node& node : graph.nodes) {
    Count macs = rules::macs(node.operation);
    // Every weight takes part in equally many MACs, so the MACs scale with the share of nonzero
    // weights.
    Count weighted = 0;
    for (const CostStep& step : node.operation.steps) {
      if (rules::is_dense(step.rule) && step.rule != Rule::attention_scores &&
          step.rule != Rule::attention_values) {
        weighted += rules::amount(step);
      }
    }
    ValueStats weights;
    for (std::size_t slot = 0; slot < node.inputs.size() && weighted.value() > 0; ++slot) {
      const Tensor& tensor = graph.tensors[node.inputs[slot]];
      // ONNX stores a recurrent layer's biases and first state with rank 2 and 3, after its
      // matrices.
      const bool matrix =
          tensor.type.rank() >= 2 && tensor.role != Role::buffer &&
          (node.kind() != Kind::recurrent || graph.framework == Framework::pytorch || slot < 3);
      if (tensor.varies || !matrix ||
          (!tensor.stored() && node.kind() == Kind::recurrent &&
           graph.framework == Framework::pytorch))
        continue;
      if (const ValueStats* found = weight_stats(graph, stats, node.inputs[slot])) {
        weights.add(*found);
      } else {
        macs = Count::unknown();
      }
      if (node.kind() == Kind::convolution || node.kind() == Kind::product) break;
    }
    if (macs.known() && weights.zeros > 0) {
      const long double skipped =
          static_cast<long double>(weighted.value()) * weights.zeros / weights.elements;
      macs = macs.value() - std::llround(skipped);
    }
    result.add(macs);
  }
  return result;
}

}  // namespace layerheat
