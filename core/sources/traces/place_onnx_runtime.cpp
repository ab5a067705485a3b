// ONNX Runtime's profile has the names and operators of what ran, but not the optimized graph. A
// node that it left alone keeps its name; a fused one is named after one of its parts, or after
// none.
#include <algorithm>

#include "core/base/name_table.h"
#include "core/base/text.h"
#include "core/model/graph/names.h"
#include "core/sources/traces/claims.h"

namespace layerheat::traces {
namespace {

/// Returns the operators that give a fusion away: the fused `op` contains exactly one such node.
std::string_view telltale_of(const std::string& op) {
  static const NameTable<std::string_view> table{
      {"Gelu BiasGelu FastGelu", "Erf Tanh Gelu"},
      {"QuickGelu", "Sigmoid"},
      {"LayerNormalization SkipLayerNormalization EmbedLayerNormalization "
       "SimplifiedLayerNormalization SkipSimplifiedLayerNormalization",
       "LayerNormalization Sqrt"},
      {"Attention MultiHeadAttention QAttention", "Softmax"},
      {"FusedConv QLinearConv NhwcConv", "Conv"},
      {"Gemm FusedGemm FusedMatMul QGemm QLinearMatMul DynamicQuantizeMatMul MatMulIntegerToFloat",
       "Gemm MatMul MatMulInteger"}};
  const std::string_view* found = table.find(op);
  return found != nullptr ? *found : std::string_view(op);
}

/// The blocked layout pads the channels to a multiple of 8 or 16. This takes that padding off.
TensorType unpadded(TensorType ran, const TensorType& own, std::size_t axis) {
  constexpr std::int64_t widest_block = 16;
  if (ran.rank() != 4 || own.rank() != 4) return ran;
  const std::int64_t added = (*ran.shape)[axis] - (*own.shape)[axis];
  if (added > 0 && added < widest_block) (*ran.shape)[axis] -= added;
  return ran;
}

class OrtPlacer {
 public:
  OrtPlacer(const Trace& trace, const Graph& model)
      : trace_(trace),
        model_(model),
        claims_(model, trace.names.size()),
        kept_(trace.names.size()) {}

  std::vector<Placed> place(const Counts& counts) && {
    for (const NodeId layer : layers()) {
      const NodeId node = claims_.node_named(name_of_layer(layer));
      kept_[layer] = node && bare_operator(model_.nodes[node].op) == op_of(layer);
      if (kept_[layer]) claims_.claim(layer, node);
    }
    for (const NodeId layer : layers()) {
      if (!kept_[layer] && !converts(layer)) claim_by_stem(layer);
    }
    claim_hard_swishes();
    claim_by_order();
    check_names();
    check_shapes();
    check_operands();
    extend();
    if (!trace_.partial) claims_.check_coverage(counts);
    std::vector<Placed> places = claims_.places();
    for (Placed& place : places) {
      if (place.of_model.empty() && converts(place.of_trace[0]))
        place.overhead = op_of(place.of_trace[0]) == "Cast" ? TimeKind::cast : TimeKind::layout;
    }
    return places;
  }

 private:
  [[nodiscard]] std::vector<NodeId> layers() const { return trace_.graph.all_nodes(); }
  [[nodiscard]] const std::string& name_of_layer(NodeId layer) const {
    return trace_.names[layer][0];
  }
  [[nodiscard]] const std::string& op_of(NodeId layer) const {
    return trace_.graph.nodes[layer].op;
  }
  [[nodiscard]] bool converts(NodeId layer) const {
    return one_of(op_of(layer), "Cast Transpose Reshape Squeeze Unsqueeze");
  }
  [[nodiscard]] bool is_free(NodeId layer) const { return claims_.claimed_by(layer).empty(); }

  /// Looks for the longest prefix of the layer's name that names a node or, in the blocked layout,
  /// a tensor.
  void claim_by_stem(NodeId layer) {
    std::string_view stem = name_of_layer(layer);
    if (stem.starts_with("fused ")) stem.remove_prefix(6);
    const bool blocked = stem.contains("_nchwc");
    while (!stem.empty()) {
      NodeId node = blocked ? claims_.writer_of(stem) : NodeId();
      // The runtime also makes up names such as Conv_3, so such a name may match by chance.
      if (!node && stem != op_of(layer)) node = claims_.node_named(stem);
      if (node) {
        claims_.claim(layer, node);
        if (blocked && op_of(layer) == "Conv") claim_convolution(layer, node);
        return;
      }
      const auto mark = stem.find_last_of("_/");
      stem = stem.substr(0, mark == std::string_view::npos ? 0 : mark);
    }
  }

  /// A blocked convolution is named after the last node that it took in.
  void claim_convolution(NodeId layer, NodeId at) {
    while (model_.nodes[at].kind() != Kind::convolution) {
      const Node& node = model_.nodes[at];
      at = node.inputs.empty() ? NodeId() : model_.tensors[node.inputs[0]].producer;
      if (!at || claims_.owner(at) ||
          (node.kind() != Kind::elementwise && node.kind() != Kind::norm))
        return;
      claims_.claim(layer, at);
    }
  }

  /// A node that has no name is called after its place in the graph, as in Conv_3.
  [[nodiscard]] std::optional<std::int64_t> place_of(NodeId layer) const {
    return parse_integer(replace_all(name_of_layer(layer), op_of(layer) + '_', ""));
  }

  /// The runtime expands each HardSwish into a HardSigmoid and a Mul, both without names.
  void claim_hard_swishes() {
    std::map<std::int64_t, NodeId> gates;
    std::map<std::int64_t, NodeId> products;
    for (const NodeId layer : layers()) {
      const auto place = place_of(layer);
      if (!place || !is_free(layer)) continue;
      if (op_of(layer) == "HardSigmoid") gates[*place] = layer;
      if (op_of(layer) == "Mul") products[*place - 1] = layer;
    }
    std::erase_if(gates, [&](const auto& gate) { return !products.contains(gate.first); });
    std::vector<NodeId> nodes = model_.all_nodes();
    std::erase_if(nodes, [&](NodeId id) {
      return claims_.owner(id) || bare_operator(model_.nodes[id].op) != "HardSwish";
    });
    if (nodes.size() != gates.size()) return;
    for (const auto& [gate, node] : std::views::zip(gates, nodes)) {
      claims_.claim(gate.second, node);
      claims_.claim(products[gate.first], node);
    }
  }

  /// Where as many layers of an operator are left as nodes that it can stand for, they pair off.
  void claim_by_order() {
    std::map<std::string_view, std::vector<NodeId>> left;
    for (const NodeId layer : layers()) {
      if (is_free(layer)) left[telltale_of(op_of(layer))].push_back(layer);
    }
    for (auto& entry : left) {
      const std::string_view ops = entry.first;
      std::vector<NodeId>& own = entry.second;
      std::vector<NodeId> nodes = model_.all_nodes();
      std::erase_if(nodes, [&](NodeId id) {
        return claims_.owner(id) || !one_of(bare_operator(model_.nodes[id].op), ops);
      });
      if (nodes.size() != own.size()) continue;
      if (std::ranges::all_of(own,
                              [&](NodeId layer) { return op_of(layer) == ops && place_of(layer); }))
        std::ranges::sort(own, {}, [&](NodeId layer) { return place_of(layer); });
      for (const auto [layer, node] : std::views::zip(own, nodes)) claims_.claim(layer, node);
    }
  }

  void extend() {
    const auto takes_followers = [&](NodeId layer) {
      return op_of(layer).contains("Conv") || op_of(layer).contains("Gemm") ||
             op_of(layer).contains("MatMul");
    };
    // A convolution takes in a sum only when its other operand is there, so the later one goes
    // first.
    for (const NodeId layer : layers() | std::views::reverse) {
      if (!is_free(layer) && takes_followers(layer))
        claims_.claim_after(layer, std::ranges::max(claims_.claimed_by(layer)));
    }
    for (const NodeId layer : layers()) {
      const bool scales = name_of_layer(layer).contains("MatMulScaleFusion");
      if (is_free(layer) || kept_[layer] || (takes_followers(layer) && !scales) ||
          name_of_layer(layer).contains("_nchwc"))
        continue;
      const bool attends = op_of(layer).contains("Attention");
      const NodeId seed = claims_.claimed_by(layer)[0];
      claims_.claim_before(layer, attends ? product_after(seed) : seed, attends);
      if (attends) claims_.claim(layer, product_after(seed));
    }
    claims_.claim_rest([&](NodeId layer) { return !kept_[layer] || takes_followers(layer); });
  }

  /// Finds the product that applies attention's weights to the values.
  [[nodiscard]] NodeId product_after(NodeId softmax) const {
    for (NodeId id = softmax; model_.nodes.holds(id); ++id.value) {
      if (model_.nodes[id].kind() == Kind::product && !claims_.owner(id)) return id;
    }
    return softmax;
  }

  void check_names() const {
    std::vector<std::string> unmatched;
    std::size_t all = 0;
    for (const NodeId layer : layers()) {
      if (converts(layer)) continue;
      ++all;
      if (is_free(layer)) unmatched.push_back(printable(name_of_layer(layer)));
    }
    if (unmatched.size() * 2 > all)
      refuse_other_model(say("{} of the trace's {} layers match no node of the model: {}.",
                             unmatched.size(), all, listed(unmatched, 3)));
  }

  /// The blocked layout pads the channels, and loops change their shapes, so a few may differ.
  void check_shapes() const {
    std::size_t all = 0;
    std::vector<Message> differing;
    for (const NodeId layer : layers()) {
      if (is_free(layer) || model_.nodes[claims_.claimed_by(layer)[0]].outputs.empty()) continue;
      const Node& node = model_.nodes[claims_.claimed_by(layer)[0]];
      const bool blocked = name_of_layer(layer).contains("_nchwc");
      const TensorType& ran = trace_.graph.tensors[trace_.graph.nodes[layer].outputs[0]].type;
      const Tensor& own = model_.tensors[node.outputs[0]];
      if ((!kept_[layer] && !blocked && node.kind() > Kind::product) || !own.varies ||
          !ran.complete() || !own.type.complete())
        continue;

      ++all;
      if (unpadded(ran, own.type, 1).elements() != own.type.elements())
        differing.push_back(say("{} is {} in the trace, but {} in the model.", node.name,
                                ran.text(), own.type.text()));
    }
    if (differing.size() * 4 > all) refuse_other_sizes(differing[0]);
  }

  /// A result's shape shows neither a convolution's kernel size nor a product's inner axis, so the
  /// operands are checked too.
  void check_operands() const {
    for (const NodeId layer : layers()) {
      const std::vector<TensorId>& operands = trace_.graph.nodes[layer].inputs;
      for (const NodeId id : claims_.claimed_by(layer)) {
        const Node& node = model_.nodes[id];
        const bool convolves =
            node.kind() == Kind::convolution && one_of(op_of(layer), "Conv FusedConv");
        const bool multiplies =
            kept_[layer] && one_of(op_of(layer), "Gemm MatMul") && node.kind() == Kind::product;
        const std::size_t place = convolves ? 1 : 0;
        if ((!convolves && !multiplies) || node.calls != 1 ||
            place >= std::min(operands.size(), node.inputs.size()))
          continue;
        const Tensor& own = model_.tensors[node.inputs[place]];
        const TensorType& ran = trace_.graph.tensors[operands[place]].type;
        // Weights that were packed in advance are not listed.
        if (!ran.complete() || !own.type.complete() ||
            (convolves ? ran.rank() != own.type.rank() : !own.varies))
          continue;
        if (unpadded(unpadded(ran, own.type, 0), own.type, 1).elements() != own.type.elements())
          (convolves ? refuse_other_model
                     : refuse_other_sizes)(say("{} is {} in the trace, but {} in the model.",
                                               own.name, ran.text(), own.type.text()));
      }
    }
  }

  const Trace& trace_;
  const Graph& model_;
  Claims claims_;
  IdVector<NodeId, bool> kept_;  ///< The layer has kept a node's name and operator.
};

}  // namespace

std::vector<Placed> place_onnx_runtime(const Trace& trace, const Graph& model,
                                       const Counts& counts) {
  return OrtPlacer(trace, model).place(counts);
}

}  // namespace layerheat::traces
