#include "core/predict/attention_sites.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/model/graph/names.h"

namespace layerheat {
namespace {

class SiteFinder {
 public:
  explicit SiteFinder(const Graph& graph) : graph_(graph), consumers_(graph.consumers()) {}

  std::optional<AttentionSite> around(NodeId softmax) {
    const Node& node = graph_.nodes[softmax];
    const int rank = node.inputs.empty() ? 0 : graph_.tensors[node.inputs[0]].type.rank();
    const auto names_other_axis = [&](const Attribute& each) {
      return one_of(each.name, "dim axis") && each.text != "-1" &&
             each.text != std::to_string(rank - 1);
    };
    if (rank < 2 || std::ranges::any_of(node.attributes, names_other_axis)) return std::nullopt;
    elements_ = graph_.tensors[node.inputs[0]].type.elements();
    AttentionSite site{.softmax = softmax, .between = {softmax}};
    if (!elements_.known()) return std::nullopt;
    site.scores = follow(site, -1);
    site.values = follow(site, 1);
    if (!site.scores || !site.values || reads_weight(site.scores) || reads_weight(site.values))
      return std::nullopt;
    return site;
  }

 private:
  [[nodiscard]] bool has_scores(const std::vector<TensorId>& tensors) const {
    return std::ranges::any_of(
        tensors, [&](TensorId id) { return graph_.tensors[id].type.elements() == elements_; });
  }

  /// A router or a classifier also has a softmax after a product, but that product has weights.
  [[nodiscard]] bool reads_weight(NodeId id) const {
    const Node& node = graph_.nodes[id];
    if (graph_.unlinked) return node.op.contains("linear") || node.op.contains("addmm");
    return std::ranges::any_of(node.inputs, [&](TensorId input) {
      return graph_.tensors[graph_.viewed_tensor(input)].role == Role::param;
    });
  }

  [[nodiscard]] static bool can_be_fused(const Node& node) {
    return node.kind() == Kind::view || changes_quantization(node) ||
           one_of(
               lower(normalized_operator(node.op)),
               "add sub mul div true_divide where masked_fill dropout native_dropout to _to_copy "
               "type_as cast clone contiguous max maximum");
  }

  /// PyTorch's exporter sets the rows to 0 that the mask hides whole.
  [[nodiscard]] bool tests_for_nan(TensorId condition) const {
    const NodeId id = graph_.tensors[condition].producer;
    return id && graph_.nodes[id].op == "IsNaN";
  }

  /// After its softmax, a fused kernel can apply nothing but dropout.
  [[nodiscard]] bool keeps_weights(const Node& node) const {
    if (changes_quantization(node) || (node.op == "Where" && tests_for_nan(node.inputs[0])))
      return true;
    const std::string op = lower(normalized_operator(node.op));
    return node.kind() == Kind::view
               ? !one_of(op, "t mt transpose permute swapaxes swapdims movedim")
               : one_of(op, "dropout native_dropout to _to_copy type_as cast clone contiguous");
  }

  /// A trace has no edges, so its scores are followed by their size.
  [[nodiscard]] NodeId next_in_trace(NodeId from, int step) const {
    constexpr int farthest = 4;
    for (int distance = 1; distance <= farthest; ++distance) {
      const NodeId id(from.value + (step * distance));
      if (!id || !graph_.nodes.holds(id)) break;
      if (has_scores(step < 0 ? graph_.nodes[id].outputs : graph_.nodes[id].inputs)) return id;
    }
    return {};
  }

  /// A mask may be as large as the scores, so the way back prefers the input that a product made.
  [[nodiscard]] NodeId producer_of(NodeId from, int depth = 0) const {
    constexpr int deepest = 8;
    for (const TensorId input : graph_.nodes[from].inputs) {
      const NodeId id = graph_.tensors[input].producer;
      if (!id || !has_scores({input})) continue;
      const Node& node = graph_.nodes[id];
      if (node.kind() == Kind::product ||
          (depth < deepest && can_be_fused(node) && producer_of(id, depth + 1)))
        return id;
    }
    return {};
  }

  [[nodiscard]] NodeId only_reader_of(NodeId from) const {
    const std::vector<TensorId>& outputs = graph_.nodes[from].outputs;
    if (outputs.empty() || std::ranges::contains(graph_.outputs, outputs[0])) return {};
    std::vector<NodeId> readers = consumers_[outputs[0]];
    std::erase_if(readers, [&](NodeId id) {
      const Node& node = graph_.nodes[id];
      // Some code subtracts each row's maximum first, as the fused kernel does.
      return node.pass != Pass::forward || node.kind() == Kind::shape ||
             node.op == "aten::detach" || node.op == "IsNaN" ||
             (node.kind() == Kind::reduction && lower(node.op).ends_with("max") &&
              !lower(node.op).contains("soft"));
    });
    return readers.size() == 1 ? readers[0] : NodeId();
  }

  /// Goes back or on from the softmax, and returns the product that it comes to.
  NodeId follow(AttentionSite& site, int step) const {
    constexpr int most_steps = 10;
    NodeId at = site.softmax;
    for (int steps = 0; steps < most_steps; ++steps) {
      if (graph_.unlinked)
        at = next_in_trace(at, step);
      else
        at = step < 0 ? producer_of(at) : only_reader_of(at);
      if (!at || (!graph_.unlinked && step < 0 && !only_reader_of(at))) return {};
      const Node& node = graph_.nodes[at];
      if (node.kind() == Kind::product) return at;
      if (!(step < 0 ? can_be_fused(node) : keeps_weights(node))) return {};
      site.between.push_back(at);
      if (step > 0 && node.op == "Where")
        site.between.push_back(graph_.tensors[node.inputs[0]].producer);
      site.quantized |= changes_quantization(node);
      site.masked |=
          step < 0 && one_of(lower(normalized_operator(node.op)), "add where masked_fill");
    }
    return {};
  }

  const Graph& graph_;
  const IdVector<TensorId, std::vector<NodeId>> consumers_;
  Count elements_;  ///< The number of scores.
};

}  // namespace

bool changes_quantization(const Node& node) {
  return one_of(node.op, "QuantizeLinear DequantizeLinear");
}

std::vector<AttentionSite> attention_sites(const Graph& graph) {
  std::optional<SiteFinder> finder;
  std::vector<AttentionSite> sites;
  for (const NodeId id : graph.nodes.ids()) {
    const Node& node = graph.nodes[id];
    if (node.kind() != Kind::reduction || node.pass != Pass::forward ||
        node.operation.steps.empty() || node.operation.steps[0].rule != Rule::softmax ||
        lower(node.op).contains("log"))
      continue;
    if (!finder) finder.emplace(graph);
    if (auto site = finder->around(id)) sites.push_back(std::move(*site));
  }
  return sites;
}

}  // namespace layerheat
