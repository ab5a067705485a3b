#include "core/model/costs/conventions.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/model/costs/rules.h"

namespace layerheat {
namespace {

/// A node, with the questions that the three rule sets ask about it.
class Layer {
 public:
  Layer(const Graph& graph, const Node& node, bool typed)
      : graph_(graph), node_(node), typed_(typed) {}

  [[nodiscard]] const Node& node() const { return node_; }
  [[nodiscard]] TensorType input() const { return type(node_.inputs); }
  [[nodiscard]] TensorType output() const { return type(node_.outputs); }
  [[nodiscard]] Count outputs() const { return output().elements() * node_.calls; }
  [[nodiscard]] bool op_has(std::string_view word) const { return lower(node_.op).contains(word); }

  [[nodiscard]] const CostStep* step(Rule rule) const {
    const auto found = std::ranges::find(node_.operation.steps, rule, &CostStep::rule);
    return found == node_.operation.steps.end() ? nullptr : &*found;
  }
  [[nodiscard]] Count sum(Rule rule) const {
    Count total = 0;
    for (const CostStep& each : node_.operation.steps)
      total += each.rule == rule ? rules::amount(each) : 0;
    return total;
  }
  [[nodiscard]] Count factor(Rule rule, std::size_t index) const {
    const CostStep* found = step(rule);
    return found != nullptr && index < found->factors.size() ? found->factors[index] : 0;
  }
  [[nodiscard]] bool has_weight() const {
    return std::ranges::any_of(node_.inputs,
                               [&](TensorId id) { return !graph_.tensors[id].varies; });
  }
  [[nodiscard]] const std::string& module_type() const { return graph_.groups[node_.group].type; }

  /// Whether a hook on modules whose class name starts with one of `classes` would see this node.
  /// Returns `likely` if the file names no classes.
  [[nodiscard]] bool in_module(std::initializer_list<std::string_view> classes,
                               bool likely = true) const {
    if (!typed_) return likely;
    return std::ranges::any_of(
        classes, [&](std::string_view name) { return module_type().starts_with(name); });
  }

 private:
  [[nodiscard]] TensorType type(const std::vector<TensorId>& ids) const {
    return ids.empty() ? TensorType{} : graph_.tensors[ids[0]].type;
  }

  const Graph& graph_;
  const Node& node_;
  bool typed_;
};

/// thop matches exact classes, so a subclass such as Conv2dSame has no hook.
bool thop_hooks(const Layer& layer) {
  const auto is = [&](std::string_view classes, bool likely = true) {
    const auto names = split(classes, ' ');
    return layer.in_module({""}, false) ? std::ranges::count(names, layer.module_type()) > 0
                                        : likely;
  };
  switch (layer.node().kind()) {
    case Kind::convolution:
      return is("Conv1d Conv2d Conv3d ConvTranspose1d ConvTranspose2d ConvTranspose3d");
    case Kind::product: return is("Linear", layer.has_weight());
    case Kind::norm:
      return layer.step(Rule::batch_norm) != nullptr &&
             is("BatchNorm1d BatchNorm2d BatchNorm3d SyncBatchNorm");
    case Kind::pool:
      return is(
          "AvgPool1d AvgPool2d AvgPool3d AdaptiveAvgPool1d AdaptiveAvgPool2d AdaptiveAvgPool3d");
    case Kind::reduction: return is("AdaptiveAvgPool1d AdaptiveAvgPool2d AdaptiveAvgPool3d", false);
    case Kind::recurrent: return is("RNN GRU LSTM RNNCell GRUCell LSTMCell");
    case Kind::resample: return is("Upsample UpsamplingBilinear2d UpsamplingNearest2d");
    case Kind::elementwise: return layer.op_has("leaky") && is("LeakyReLU");
    default: return false;
  }
}

Count thop_recurrent(const Layer& layer) {
  Count total = layer.sum(Rule::recurrent) + layer.sum(Rule::bias);
  for (const CostStep& step : layer.node().operation.steps) {
    if (step.rule != Rule::gates || step.factors.size() < 3) continue;
    // thop counts one addition per gate, and four operations for the state of a gated cell.
    const std::int64_t ours = step.factors[2].value();
    total +=
        step.factors[0] * step.factors[1] * step.times * (ours == 2 ? 1 : ((ours - 5) / 2) + 4);
  }
  return total;
}

Count thop_flops(const Layer& layer) {
  if (!thop_hooks(layer)) return 0;
  switch (layer.node().kind()) {
    case Kind::convolution:
      // thop counts per output, as for an ordinary convolution.
      if (layer.step(Rule::transposed_convolution) != nullptr) {
        const Count channels = layer.input().size(1) *
                               layer.factor(Rule::transposed_convolution, 1) /
                               layer.output().size(1);
        return (layer.outputs() * channels * layer.factor(Rule::transposed_convolution, 2)) +
               layer.sum(Rule::bias);
      }
      return layer.sum(Rule::convolution) + layer.sum(Rule::bias);
    case Kind::product: return layer.sum(Rule::product);
    case Kind::norm: return layer.sum(Rule::batch_norm);
    case Kind::pool:
    case Kind::reduction: {
      if (layer.step(Rule::max_pool) != nullptr) return 0;
      if (layer.step(Rule::average_pool) != nullptr && !layer.module_type().starts_with("Adaptive"))
        return layer.outputs();
      Count window = 1;
      for (int axis = 2; axis < layer.input().rank(); ++axis)
        window *= layer.input().size(axis) / layer.output().size(axis);
      return layer.outputs() * (window + 1);
    }
    case Kind::recurrent: return thop_recurrent(layer);
    case Kind::resample: {
      const std::int64_t points = layer.factor(Rule::interpolation, 1).value();
      for (const auto& [taps, each] : {std::pair{2, 5}, {4, 11}, {16, 259}}) {
        if (points == taps) return layer.outputs() * each;
      }
      return 0;
    }
    default: return layer.outputs();
  }
}

Count fvcore_flops(const Layer& layer) {
  // fvcore has no rule for fused attention or recurrent cells, but counts the projections around
  // them.
  Count total = layer.sum(Rule::convolution) + layer.sum(Rule::transposed_convolution);
  if (!layer.op_has("baddbmm")) total += layer.sum(Rule::product);
  total += layer.sum(Rule::batch_norm) / (layer.node().inputs.size() == 3 ? 2 : 1);
  for (const CostStep& step : layer.node().operation.steps) {
    if (step.rule == Rule::layer_norm && step.factors.size() == 2)
      total += step.factors[0] * step.times * (step.factors[1] == 7 ? 5 : 4);
  }
  const bool image = layer.output().rank() == 4;
  const bool adaptive_average = layer.op_has("adaptive_avg") || layer.op_has("globalaverage");
  if (image && adaptive_average) total += layer.input().elements() * layer.node().calls;
  if (image && layer.node().kind() == Kind::resample) {
    const Count points = layer.factor(Rule::interpolation, 1);
    if (layer.op_has("grid") || points == 4) return layer.outputs() * 4;
    return points == 0 ? layer.outputs() : 0;
  }
  return total;
}

bool megengine_hooks(const Layer& layer) {
  switch (layer.node().kind()) {
    case Kind::convolution: return layer.in_module({"Conv"});
    case Kind::product:
      return layer.in_module({"Linear", "NonDynamicallyQuantizableLinear"}, layer.has_weight());
    case Kind::norm:
      return layer.step(Rule::rms_norm) == nullptr &&
             layer.in_module(
                 {"BatchNorm", "SyncBatchNorm", "LayerNorm", "GroupNorm", "InstanceNorm"});
    case Kind::pool: return layer.in_module({"MaxPool", "AvgPool", "Adaptive"});
    default: return false;
  }
}

Count megengine_flops(const Layer& layer) {
  if (!megengine_hooks(layer)) return 0;
  switch (layer.node().kind()) {
    case Kind::norm: return layer.outputs() * 7;
    case Kind::product:  // MegEngine counts the bias once, whatever the number of rows.
      return layer.sum(Rule::product) +
             (layer.step(Rule::bias) != nullptr ? layer.output().size(-1) * layer.node().calls : 0);
    case Kind::pool:  // MegEngine's formula gives an adaptive window the size 1.
      if (layer.op_has("adaptive") || layer.op_has("global")) return layer.outputs();
      return rules::flops(layer.node().operation);
    default: return rules::macs(layer.node().operation) + layer.sum(Rule::bias);
  }
}

}  // namespace

ConventionCounts count_as(Convention convention, const Graph& graph) {
  const bool typed = std::ranges::any_of(graph.nodes, [&](const Node& node) {
    return node.group != root_group && !graph.groups[node.group].type.empty();
  });
  constexpr std::array flops_of{thop_flops, fvcore_flops, megengine_flops};
  ConventionCounts counts{.convention = convention, .params = {0, !graph.unlinked}};
  IdVector<TensorId, GroupId> charged_to(graph.tensors.size());
  const auto charge = [&](const auto& self, TensorId id, GroupId module) -> void {
    const Tensor& tensor = graph.tensors[id];
    if (tensor.role == Role::param) {
      // thop adds up modules, so it counts a tied weight once in each.
      if (charged_to[id] && (convention != Convention::thop || charged_to[id] == module)) return;
      charged_to[id] = module;
      counts.params += tensor.type.elements();
    } else if (!tensor.varies && tensor.producer && !charged_to[id]) {
      charged_to[id] = module;
      for (const TensorId source : graph.nodes[tensor.producer].inputs) self(self, source, module);
    }
  };
  for (const Node& node : graph.nodes) {
    const Layer layer(graph, node, typed);
    const Count flops = flops_of.at(static_cast<std::size_t>(convention))(layer);
    counts.node_flops.add(flops);
    counts.flops += flops;
    if (convention == Convention::fvcore ||
        !(convention == Convention::thop ? thop_hooks(layer) : megengine_hooks(layer)))
      continue;
    for (const TensorId input : node.inputs) charge(charge, input, node.group);
  }
  for (const Tensor& tensor : graph.tensors) {
    if (convention == Convention::fvcore && tensor.role == Role::param)
      counts.params += tensor.type.elements();
  }
  counts.flops.exact = counts.flops.exact && !graph.truncated;
  return counts;
}

}  // namespace layerheat
