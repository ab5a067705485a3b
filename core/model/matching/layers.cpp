#include "core/model/matching/layers.h"

#include <algorithm>
#include <bit>
#include <set>

#include "core/base/hash.h"
#include "core/model/graph/names.h"

namespace layerheat::compare {
namespace {

/// Orders the nodes depth first from the outputs, following each node's inputs in order. The result
/// depends neither on names nor on the order in the file.
std::vector<NodeId> structural_order(const Graph& graph) {
  std::vector<NodeId> order;
  IdVector<NodeId, bool> seen(graph.nodes.size());
  const auto visit = [&](NodeId root) {
    if (!root || seen[root]) return;
    seen[root] = true;
    for (std::vector<std::pair<NodeId, std::size_t>> stack{{root, 0}}; !stack.empty();) {
      const auto [id, slot] = stack.back();
      if (stack.back().second++ == graph.nodes[id].inputs.size()) {
        order.push_back(id);
        stack.pop_back();
      } else if (const NodeId source = graph.tensors[graph.nodes[id].inputs[slot]].producer;
                 source && !seen[source]) {
        seen[source] = true;
        stack.emplace_back(source, 0);
      }
    }
  };
  for (const TensorId output : graph.outputs) visit(graph.tensors[output].producer);
  for (const NodeId id : graph.nodes.ids()) visit(id);
  return order;
}

bool is_narrow(const TensorType& type) {
  return type.dtype != DType::boolean && bits_of(type.dtype).known() &&
         bits_of(type.dtype).value() <= 8;
}

class LayerFinder {
 public:
  LayerFinder(const Graph& graph, const Counts& counts, bool as_traced)
      : graph_(graph),
        counts_(counts),
        as_traced_(as_traced),
        consumers_(graph.consumers()),
        order_(as_traced ? graph.all_nodes() : structural_order(graph)),
        layer_of_(graph.nodes.size()),
        flows_from_(graph.nodes.size()) {}

  IdVector<LayerId, Layer> find() && {
    for (const NodeId id : order_) place(id);
    // A helper node joins the first layer that reads its result.
    for (const NodeId id : order_ | std::views::reverse) {
      for (const TensorId input : graph_.nodes[id].inputs) {
        const NodeId source = graph_.tensors[input].producer;
        if (source && layer_of_[id] && !settled_.contains(source))
          layer_of_[source] =
              layer_of_[source] ? std::min(layer_of_[source], layer_of_[id]) : layer_of_[id];
      }
    }
    LayerId recent;
    for (const NodeId id : order_) {
      if (!layer_of_[id] && !flows_from_[id].empty()) layer_of_[id] = flows_from_[id][0];
      if (layers_.empty()) layers_.add({id, id});
      if (!layer_of_[id]) layer_of_[id] = std::max(recent, LayerId(0));
      layers_[recent = layer_of_[id]].nodes.push_back(id);
    }
    for (Layer& layer : layers_) describe(layer);
    return std::move(layers_);
  }

 private:
  [[nodiscard]] std::ptrdiff_t varying_inputs(const Node& node) const {
    return std::ranges::count_if(node.inputs,
                                 [&](TensorId id) { return graph_.tensors[id].varies; });
  }

  [[nodiscard]] bool is_heavy(NodeId id) const {
    const Kind kind = graph_.nodes[id].kind();
    return (kind >= Kind::convolution && kind <= Kind::recurrent) ||
           (kind == Kind::embedding && (counts_.nodes[id].params.value > 0 || graph_.unlinked)) ||
           counts_.nodes[id].macs.value > 0;
  }

  /// Whether the node adds a product's bias or rescales its integers. Other formats do both inside
  /// the operator.
  [[nodiscard]] bool completes(const Node& node, OperatorFamily family, const Layer& layer) const {
    using enum OperatorFamily;
    const Node& main = graph_.nodes[layer.main];
    const Node& last = graph_.nodes[layer.last];
    if (graph_.framework == Framework::pytorch ||
        (main.kind() != Kind::product && main.kind() != Kind::convolution) ||
        last.outputs.empty() || node.inputs.empty())
      return false;
    if (!std::ranges::contains(node.inputs, last.outputs[0]) ||
        consumers_[last.outputs[0]].size() != 1)
      return false;
    if (main.op.ends_with("Integer") &&
        (family == cast || (family == multiply && last.op == "Cast")))
      return true;
    const bool has_bias =
        std::ranges::contains(main.operation.steps, Rule::bias, &CostStep::rule) ||
        last.op == "Add";
    const auto is_vector = [&](TensorId id) {
      const TensorType& type = graph_.tensors[id].type;
      return !graph_.tensors[id].varies && type.rank() > 0 &&
             type.elements() == std::ranges::max(*type.shape);
    };
    const bool weighted = varying_inputs(main) < std::ssize(main.inputs);
    return family == add && weighted && !has_bias && std::ranges::any_of(node.inputs, is_vector);
  }

  void settle(NodeId id, LayerId layer) {
    layer_of_[id] = layer;
    settled_.insert(id);
  }

  void place(NodeId id) {
    const Node& node = graph_.nodes[id];
    using enum OperatorFamily;
    const OperatorFamily family = family_of(node.op);
    std::vector<LayerId>& sources = flows_from_[id];
    LayerId direct;
    bool rescales = !node.inputs.empty();
    for (const TensorId input : node.inputs) {
      const Tensor& tensor = graph_.tensors[input];
      if (!tensor.producer || node.kind() == Kind::shape) continue;
      if (!direct && settled_.contains(tensor.producer) &&
          layers_[layer_of_[tensor.producer]].last == tensor.producer)
        direct = layer_of_[tensor.producer];
      for (const LayerId source : flows_from_[tensor.producer]) {
        if (!std::ranges::contains(sources, source)) sources.push_back(source);
      }
    }
    // Check whether the node only multiplies two quantization scales.
    for (const TensorId input : node.inputs) {
      const Tensor& tensor = graph_.tensors[input];
      rescales = rescales && tensor.type.rank() <= 1 &&
                 (!tensor.varies ||
                  (tensor.producer && graph_.nodes[tensor.producer].op == "DynamicQuantizeLinear"));
    }

    if (direct && completes(node, family, layers_[direct])) {
      layers_[direct].last = id;
      settle(id, direct);
      sources = {direct};
      return;
    }
    const bool passes =
        !writes_memory(node.kind()) ||
        std::ranges::contains(std::array{cast, quantize, dequantize, identity}, family);
    if (!is_heavy(id) && node.kind() != Kind::unknown &&
        (passes || rescales || (varying_inputs(node) == 0 && !graph_.truncated))) {
      // Views and quantization join the layer that made their input. Other helpers join their
      // reader.
      const bool trails = node.kind() == Kind::view || family == cast || family == identity ||
                          (family == quantize && !node.op.starts_with("Dynamic"));
      const NodeId before =
          node.inputs.empty() ? NodeId() : graph_.tensors[node.inputs[0]].producer;
      if (trails && before && settled_.contains(before)) settle(id, layer_of_[before]);
      return;
    }
    // In a trace, the layer before is the best guess at a source.
    if (graph_.unlinked && !layers_.empty()) sources = {LayerId(layers_.size() - 1)};
    const LayerId layer =
        layers_.add({.main = id, .last = id, .sources = sources, .heavy = is_heavy(id)});
    for (const LayerId source : sources) {
      layers_[source].readers.push_back(layer);
      layers_[layer].owner =
          std::max(layers_[layer].owner, layers_[source].heavy ? source : layers_[source].owner);
    }
    settle(id, layer);
    sources = {layer};
  }

  /// The largest parameter that reaches the node, perhaps through dequantization or a
  /// transposition.
  [[nodiscard]] TensorId weight_of(const Node& node, int depth = 0) const {
    TensorId largest;
    for (TensorId id : node.inputs) {
      const Tensor& tensor = graph_.tensors[id];
      if (tensor.role != Role::param)
        id = !tensor.varies && tensor.producer && depth < 4
                 ? weight_of(graph_.nodes[tensor.producer], depth + 1)
                 : TensorId();
      if (id && (!largest || graph_.tensors[id].type.elements().value() >
                                 graph_.tensors[largest].type.elements().value()))
        largest = id;
    }
    return largest;
  }

  /// Returns the tensor after a quantize-dequantize pair that follows `result`, if there is one. A
  /// quantizer drops a ReLU and lets this pair clamp instead.
  [[nodiscard]] TensorId rounded(TensorId result) const {
    TensorId at = result;
    for (const auto family : {OperatorFamily::quantize, OperatorFamily::dequantize}) {
      const auto is_step = [&](NodeId id) {
        return !graph_.nodes[id].outputs.empty() && family_of(graph_.nodes[id].op) == family;
      };
      if (consumers_[at].empty() || !std::ranges::all_of(consumers_[at], is_step)) return result;
      at = graph_.nodes[consumers_[at][0]].outputs[0];
    }
    return at;
  }

  void describe(Layer& layer) const {
    const Node& main = graph_.nodes[layer.main];
    const Node& last = graph_.nodes[layer.last];
    const TensorType output =
        last.outputs.empty() ? TensorType() : graph_.tensors[last.outputs[0]].type;
    layer.family = family_of(main.op);
    layer.family_key = family_key(main.op);
    layer.weight = weight_of(main);
    if (!last.outputs.empty()) layer.result = rounded(last.outputs[0]);
    for (const NodeId id : layer.nodes) {
      layer.macs = (Count(layer.macs) + counts_.nodes[id].macs.value).or_zero();
      const auto& outputs = graph_.nodes[id].outputs;
      layer.quantized =
          layer.quantized || (!outputs.empty() && is_narrow(graph_.tensors[outputs[0]].type));
    }
    layer.quantized =
        layer.quantized || (layer.weight && is_narrow(graph_.tensors[layer.weight].type));

    Hash hash;
    layer.sort =
        (layer.heavy ? hash.add(std::to_underlying(main.kind())) : hash.add(layer.family_key))
            .value();
    if (graph_.unlinked && (main.kind() == Kind::unknown || main.operation.told_by_name()))
      hash.add(main.name);
    const Geometry& geometry = main.operation.geometry;
    for (const auto* sizes : {&geometry.extent, &geometry.stride}) {
      for (const double size : *sizes) hash.add(std::bit_cast<std::uint64_t>(size));
    }
    const bool weighted = layer.heavy && layer.weight && !as_traced_;
    const std::int64_t sources = as_traced_ ? 0 : std::ssize(layer.sources);
    layer.form = hash.add(layer.heavy ? std::int64_t{weighted ? 1 : 0} : sources).value();
    layer.signature = hash.add(layer.macs)
                          .add(output.elements().value())
                          .add(weighted ? graph_.tensors[layer.weight].type.elements().value() : 0)
                          .value();
    std::string path = graph_.groups[main.group].path;
    if (path.empty()) return;
    layer.path = Hash().add(path).value();
    std::erase_if(path, [](char letter) { return letter >= '0' && letter <= '9'; });
    layer.role = Hash().add(path).value();
  }

  const Graph& graph_;
  const Counts& counts_;
  bool as_traced_;
  IdVector<TensorId, std::vector<NodeId>> consumers_;
  std::vector<NodeId> order_;
  IdVector<LayerId, Layer> layers_;
  IdVector<NodeId, LayerId> layer_of_;
  /// The layers whose results a node's outputs carry.
  IdVector<NodeId, std::vector<LayerId>> flows_from_;
  std::set<NodeId> settled_;
};

}  // namespace

IdVector<LayerId, Layer> find_layers(const Graph& graph, const Counts& counts, bool as_traced) {
  return LayerFinder(graph, counts, as_traced).find();
}

}  // namespace layerheat::compare
