// A layer's feed-forward part: one network, or a mixture of experts.
#include "core/model/costs/rules.h"
#include "core/sources/decoders/pass.h"

namespace layerheat::decoders {
namespace {

Operand activated(Pass& pass, GroupId parent, const Operand& input) {
  const Activation& function = *activation_called(pass.decoder.activation);
  const std::string_view name = pass.decoder.family->names.activation;
  return pass.elementwise(name.empty() ? parent : pass.module(parent, name, "Activation"),
                          function.op, {input}, function.operations, function.kernels);
}

/// One half of `both` goes through the activation, and scales the other.
Operand gated_halves(Pass& pass, GroupId module, const Operand& both) {
  const std::int64_t inner = both.type.shape->back() / 2;
  const std::vector<Operand> halves = pass.split(module, both, {inner, inner});
  return pass.elementwise(module, "aten::mul", {activated(pass, module, halves[0]), halves[1]});
}

Operand network(Pass& pass, GroupId parent, std::string_view name, const Operand& input,
                std::int64_t inner) {
  const Names& names = pass.decoder.family->names;
  const bool bias = pass.decoder.feed_forward_bias;
  const GroupId module = pass.module(parent, name, "*MLP");
  Operand hidden;
  if (names.up.empty()) {
    hidden = gated_halves(pass, module, pass.linear(module, names.gate, input, 2 * inner, bias));
  } else {
    hidden = activated(
        pass, module,
        pass.linear(module, names.gate.empty() ? names.up : names.gate, input, inner, bias));
    if (!names.gate.empty())
      hidden = pass.elementwise(module, "aten::mul",
                                {hidden, pass.linear(module, names.up, input, inner, bias)});
  }
  return pass.linear(module, names.down, hidden, pass.decoder.width, bias);
}

/// Adds the router, and returns the scores of the experts that each token chose.
Operand route(Pass& pass, GroupId mixture, const Operand& input) {
  const Family& family = *pass.decoder.family;
  const Experts& experts = pass.decoder.experts;
  Operand scores = pass.linear(mixture, family.names.router, input, experts.count,
                               family.expert_bias, Use::other);
  const GroupId module =
      pass.module(mixture, family.names.router, std::string("*").append(family.classes.router));
  const auto softmax = [&](const Operand& of) {
    return pass.add(module,
                    {"aten::softmax", rules::softmax(of.type.elements()), {of}, *of.type.shape});
  };
  if (experts.router == Router::softmax) scores = softmax(scores);
  if (experts.router == Router::sigmoid)
    scores = pass.elementwise(module, "corrected_sigmoid",
                              {scores, pass.weight(module, "e_score_correction_bias",
                                                   {experts.count}, Use::other, 1, Role::buffer)},
                              2, 2);
  // A sigmoid router chooses groups of experts first.
  const int kernels = experts.router == Router::sigmoid ? 10 : 1;
  scores = pass.add(module, {"aten::topk",
                             rules::comparison(scores.type.elements(), experts.chosen),
                             {scores},
                             with_width(scores, experts.chosen),
                             kernels});
  if (experts.router == Router::chosen_softmax) return softmax(scores);
  return experts.normalizes ? pass.elementwise(module, "normalize", {scores}, 2, 2) : scores;
}

/// Each row of `input` goes through the matrix of its expert.
Operand expert_product(Pass& pass, GroupId module, const std::string& name, const Operand& input,
                       std::int64_t outputs) {
  const Experts& experts = pass.decoder.experts;
  const bool bias = pass.decoder.family->expert_bias;
  const std::int64_t inputs = input.type.shape->back();
  const Count rows = input.type.size(0);
  std::vector operands{input, pass.weight(module, name,
                                          bias ? Shape{experts.count, inputs, outputs}
                                               : Shape{experts.count, outputs, inputs},
                                          Use::experts, inputs)};
  if (bias) operands.push_back(pass.weight(module, name + "_bias", {experts.count, outputs}));
  const Operand result =
      pass.add(module, {"aten::_grouped_mm", rules::product(rows * outputs, inputs, bias), operands,
                        with_width(input, outputs)});
  for (const Operand& table : operands | std::views::drop(1)) {
    // Assume that the tokens spread over as many experts as possible.
    pass.reads_part(result, table, std::min(rows.value(), experts.count), experts.count);
    pass.idle_params += table.type.span(1) * (experts.count - experts.chosen);
  }
  return result;
}

Operand mixture_of_experts(Pass& pass, GroupId layer, const Operand& input) {
  constexpr int sorting_kernels = 9;
  constexpr int summing_kernels = 6;
  const Decoder& decoder = pass.decoder;
  const Family& family = *decoder.family;
  const Experts& experts = decoder.experts;
  const GroupId mixture =
      pass.module(layer, "mlp", std::string("*").append(family.classes.mixture));
  const Operand scores = route(pass, mixture, input);
  const GroupId module = pass.module(mixture, "experts", "*Experts");
  Operand rows = pass.add(module, {"sort_by_expert",
                                   {.kind = Kind::movement},
                                   {input, scores},
                                   {scores.type.elements().value(), decoder.width},
                                   sorting_kernels});
  rows = gated_halves(pass, module,
                      expert_product(pass, module, "gate_up_proj", rows, 2 * experts.inner));
  rows = expert_product(pass, module, "down_proj", rows, decoder.width);
  Operand result = pass.add(module, {"weighted_sum",
                                     rules::reduction(rows.type.elements(), 2),
                                     {rows, scores},
                                     *input.type.shape,
                                     summing_kernels});
  if (!experts.shared_inner) return result;
  Operand shared = network(pass, mixture, family.names.shared_expert, input, *experts.shared_inner);
  if (!family.names.shared_gate.empty()) {
    const Operand gate =
        pass.linear(mixture, family.names.shared_gate, input, 1, false, Use::other);
    shared = pass.elementwise(mixture, "aten::mul",
                              {shared, pass.elementwise(mixture, "aten::sigmoid", {gate})});
  }
  return pass.elementwise(mixture, "aten::add", {result, shared});
}

}  // namespace

Operand feed_forward(Pass& pass, GroupId layer, const Operand& input, bool has_experts) {
  return has_experts ? mixture_of_experts(pass, layer, input)
                     : network(pass, layer, "mlp", input, pass.decoder.inner);
}

}  // namespace layerheat::decoders
