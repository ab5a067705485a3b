#include "core/sources/decoders/derivatives.h"

#include "core/base/name_table.h"

namespace layerheat::decoders {

namespace {

constexpr double float_bytes = 4;

double elements_of(const Graph& graph, TensorId id) {
  return static_cast<double>(graph.tensors[id].type.elements().or_zero());
}

/// Attention is PyTorch's fused kernel, which keeps no scores.
Derivative of_attention(const Decoder& decoder, const Graph& graph, const Node& node, bool trains,
                        double own) {
  using enum Derivative::Keeps;
  constexpr std::int64_t widest_grouped = 256;
  if (decoder.family->sinks) return {.keeps = everything, .is_known = false};
  const TensorType& output = graph.tensors[node.outputs[0]].type;
  const std::int64_t tokens = output.size(1).value();
  const std::int64_t width = output.size(2).value();
  const std::int64_t window = node.operation.hints.window;
  const bool has_mask = window > 0 && tokens >= window;
  double inner = has_mask ? own * static_cast<double>(tokens) / static_cast<double>(width) : 0;
  // With a mask, each head gets its own copy of the keys and values.
  if (has_mask || width / decoder.heads > widest_grouped)
    inner += 2 * own *
             (1 - std::min(elements_of(graph, node.inputs[2]) / elements_of(graph, node.outputs[0]),
                           1.0));
  // Queries that were joined from two parts have the heads first, so the result must be copied.
  const Layer& layer = decoder.layers.back();
  const bool joined =
      decoder.family->prefix == "Phi3" ||
      (!decoder.latent && layer.rotary_width > 0 && layer.rotary_width < layer.head_width);
  return {everything, inner + (joined && trains ? own : 0)};
}

/// Some routers work in float32, and so weigh their experts' results in it.
bool has_wide_scores(const Decoder& decoder) {
  return decoder.experts.router == Router::sigmoid || decoder.family->prefix == "Mixtral";
}

Derivative of_product(const Decoder& decoder, const Graph& graph, const Node& node, bool trains,
                      double own) {
  using enum Derivative::Keeps;
  // transformers runs every expert of Llama 4 on every token.
  if (node.op == "aten::_grouped_mm")
    return {other_inputs, 0, own, own, decoder.experts.router != Router::chosen_sigmoid};
  const bool converts =
      trains && own < float_bytes && graph.groups[node.group].type.ends_with("TopkRouter");
  return {other_inputs, converts ? float_bytes * elements_of(graph, node.inputs[0]) /
                                       elements_of(graph, node.outputs[0])
                                 : 0};
}

}  // namespace

Derivative derivative_of(const Decoder& decoder, const Graph& graph, const Node& node,
                         bool trains) {
  using enum Derivative::Keeps;
  const std::string& op = node.op;
  const double own =
      static_cast<double>(bits_of(graph.tensors[node.outputs[0]].type.dtype).value()) / 8;
  if (op == "aten::rms_norm") {
    // It keeps its input in float32, and the normalized input for the gradient of its weight.
    const Family& family = *decoder.family;
    const double normalized =
        family.scales_tokens || family.gates_attention || family.sinks ? float_bytes : own;
    return {own == float_bytes ? inputs : nothing,
            (own == float_bytes ? 0 : float_bytes) +
                (trains && node.inputs.size() > 1 ? normalized : 0),
            float_bytes, 4 * float_bytes};
  }
  if (node.kind() == Kind::product) return of_product(decoder, graph, node, trains, own);
  if (node.kind() == Kind::attention) return of_attention(decoder, graph, node, trains, own);
  if (op == "aten::mul") return {other_inputs};
  if (op == "rotary") return {nothing, 0, 2 * own, 2 * own};
  if (op == "weighted_sum") {
    const double held = trains ? 0 : own;  // A variable holds the sorted tokens, saved or not.
    return has_wide_scores(decoder)
               ? Derivative{inputs, 0, float_bytes + own + held, 2 * float_bytes}
               : Derivative{inputs, 0, (2 * own) + held, (2 * own) + held};
  }
  if (op == "aten::dropout") return {nothing, 1};
  if (op == "soft_cap") return {nothing, own, own, own};
  if (op == "sigmoid_gate") return {inputs, 0, own, own};
  if (op == "squared_relu") return {nothing, own, 0, 2 * own};
  if (one_of(op, "aten::softmax aten::log_softmax aten::sigmoid aten::tanh aten::relu"))
    return {result};
  if (one_of(op, "aten::add aten::to aten::cat aten::nll_loss sort_by_expert") ||
      !writes_memory(node.kind()) || node.kind() == Kind::embedding)
    return {nothing};
  if (one_of(op, "mamba2_scan gated_delta_rule gated_rms_norm select_tokens"))
    return {.is_known = false};
  // An activation function that is spelled out keeps about every second result of its parts.
  const int parts = node.operation.hints.kernels;
  const int kept = (parts - 1) / 2;
  return parts > 1 ? Derivative{inputs, own * kept, own, 2 * own} : Derivative{inputs};
}

}  // namespace layerheat::decoders
