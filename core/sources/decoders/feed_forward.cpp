// A layer's feed-forward part: one network, or a mixture of experts.
#include "core/model/costs/rules.h"
#include "core/sources/decoders/pass.h"

namespace layerheat::decoders {
namespace {

Operand gated(Pass& pass, GroupId module, const Operand& gate, const Operand& values) {
  return pass.fused(pass.elementwise(module, "aten::mul", {gate, values}), gate);
}

/// One half of `both` goes through the activation, and scales the other.
Operand gated_halves(Pass& pass, GroupId module, const Operand& both) {
  const std::int64_t inner = both.type.shape->back() / 2;
  const std::vector<Operand> halves = pass.split(module, both, {inner, inner});
  return gated(pass, module, activated(pass, module, halves[0]), halves[1]);
}

/// On several GPUs, each has a partial sum of the result.
Operand network(Pass& pass, GroupId module, const Operand& input, std::int64_t inner) {
  const Names& names = pass.decoder.family->names;
  const Projection how{pass.decoder.feed_forward_bias, any_parts};
  Operand hidden;
  if (names.up.empty()) {
    hidden = gated_halves(pass, module, pass.linear(module, names.gate, input, 2 * inner, how));
  } else {
    const Operand first =
        pass.linear(module, names.gate.empty() ? names.up : names.gate, input, inner, how);
    hidden = activated(pass, module, first);
    if (!names.gate.empty())
      hidden = gated(pass, module, hidden,
                     pass.fused(pass.linear(module, names.up, input, inner, how), first));
  }
  return pass.linear(module, names.down, hidden, pass.decoder.width, {how.bias});
}

GroupId router_module(Pass& pass, GroupId parent, std::string_view name) {
  return pass.module(parent, name, std::string("*").append(pass.decoder.family->classes.router));
}

Operand corrected_sigmoid(Pass& pass, GroupId mixture, GroupId router, const Operand& scores) {
  const Experts& experts = pass.decoder.experts;
  if (!experts.has_correction) return pass.elementwise(router, "aten::sigmoid", {scores});
  const std::string_view path = pass.decoder.family->names.correction;
  const Operand correction =
      pass.weight(path.contains('.') ? router : mixture, path.substr(path.find('.') + 1),
                  {experts.count}, Use::other, 1, Role::buffer);
  return pass.elementwise(router, "corrected_sigmoid", {scores, correction}, 2, 2);
}

/// Returns the weights of the experts that each token chooses by its `scores`.
Operand choose(Pass& pass, GroupId mixture, GroupId router, Operand scores) {
  const Experts& experts = pass.decoder.experts;
  const auto softmax = [&](const Operand& of) {
    return pass.add(router,
                    {"aten::softmax", rules::softmax(of.type.elements()), {of}, *of.type.shape});
  };
  const bool scores_all = experts.router == Router::softmax || experts.router == Router::sigmoid;
  if (experts.router == Router::softmax) scores = softmax(scores);
  if (experts.router == Router::sigmoid) scores = corrected_sigmoid(pass, mixture, router, scores);
  // A sigmoid router chooses groups of experts first.
  const int kernels = experts.router == Router::sigmoid ? 10 : 1;
  Operand best = pass.add(router, {"aten::topk",
                                   rules::comparison(scores.type.elements(), experts.chosen),
                                   {scores},
                                   with_width(scores, experts.chosen),
                                   kernels});
  if (scores_all) pass.fused(scores, best);
  if (experts.router == Router::chosen_softmax) return pass.fused(softmax(best), best);
  if (experts.router == Router::chosen_sigmoid)
    return pass.fused(pass.elementwise(router, "aten::sigmoid", {best}), best);
  if (!experts.normalizes) return best;
  return pass.fused(pass.elementwise(router, "normalize", {best}, 2, 2), best);
}

/// Each row of `input` goes through the matrix of its expert. `width` is that of a token.
Operand expert_product(Pass& pass, GroupId module, const std::string& name, const Operand& input,
                       std::int64_t outputs, std::int64_t width) {
  const Experts& experts = pass.decoder.experts;
  const Family& family = *pass.decoder.family;
  const std::int64_t inputs = input.type.shape->back();
  const Count rows = input.type.size(0);
  std::vector operands{
      input, pass.weight(module, name,
                         family.experts_transposed ? Shape{experts.count, inputs, outputs}
                                                   : Shape{experts.count, outputs, inputs},
                         Use::experts, inputs)};
  if (family.expert_bias)
    operands.push_back(pass.weight(module, name + "_bias", {experts.count, outputs}));
  const Operand result = pass.add(
      module, {"aten::_grouped_mm", rules::product(rows * outputs, inputs, family.expert_bias),
               operands, with_width(input, outputs)});
  for (const Operand& table : operands | std::views::drop(1)) {
    // Assume that the tokens spread over as many experts as possible.
    pass.reads_part(result, table, std::min(rows.value(), experts.count), experts.count);
    pass.idle_params += table.type.span(1) * (experts.count - experts.chosen);
  }
  pass.multiplies(result, operands[1],
                  {.type = ServerKernel::Type::experts,
                   .parts = any_parts,
                   .inputs = width,
                   .outputs = inputs * outputs / width,
                   .count = experts.count,
                   .chosen = experts.chosen});
  return result;
}

/// On several GPUs, each has a partial sum of the result.
Operand routed_experts(Pass& pass, GroupId parent, const Operand& input, const Operand& scores) {
  constexpr int sorting_kernels = 9;
  constexpr int summing_kernels = 6;
  const std::int64_t inner = pass.decoder.experts.inner;
  const std::int64_t width = input.type.shape->back();
  const bool has_gate = !pass.decoder.family->names.gate.empty();
  const GroupId module = pass.module(parent, "experts", "*Experts");
  const Operand sorted = pass.add(module, {"sort_by_expert",
                                           {.kind = Kind::movement},
                                           {input, scores},
                                           {scores.type.elements().value(), width},
                                           sorting_kernels});
  const Operand wide = expert_product(pass, module, has_gate ? "gate_up_proj" : "up_proj", sorted,
                                      has_gate ? 2 * inner : inner, width);
  const Operand hidden =
      has_gate ? gated_halves(pass, module, wide) : activated(pass, module, wide);
  const Operand rows = expert_product(pass, module, "down_proj", hidden, width, width);
  Operand result = pass.add(module, {"weighted_sum",
                                     rules::reduction(rows.type.elements(), 2),
                                     {rows, scores},
                                     *input.type.shape,
                                     summing_kernels});
  pass.share(result, 1);
  for (const Operand& each : {sorted, hidden, rows, result}) pass.fused(each, wide);
  return result;
}

Operand mixture_of_experts(Pass& pass, GroupId layer, const Operand& input) {
  const Decoder& decoder = pass.decoder;
  const Family& family = *decoder.family;
  const Experts& experts = decoder.experts;
  const Projection plain{.bias = family.expert_bias, .use = Use::other};
  const GroupId mixture = pass.module(layer, family.names.feed_forward,
                                      std::string("*").append(family.classes.mixture));
  Operand scores = pass.linear(mixture, family.names.router, input, experts.count, plain);
  scores = choose(pass, mixture, router_module(pass, mixture, family.names.router), scores);
  Operand result = input;
  if (experts.latent_width)
    result = pass.linear(mixture, "fc1_latent_proj", input, *experts.latent_width,
                         {decoder.feed_forward_bias});
  result = routed_experts(pass, mixture, result, scores);
  if (experts.latent_width)
    result =
        pass.linear(mixture, "fc2_latent_proj", result, decoder.width, {decoder.feed_forward_bias});
  if (!experts.shared_inner) return pass.all_reduced(mixture, result);
  Operand shared = network(pass, pass.module(mixture, family.names.shared_expert, "*MLP"), input,
                           *experts.shared_inner);
  const bool has_gate = !family.names.shared_gate.empty();
  if (has_gate) {
    const Operand gate =
        pass.elementwise(mixture, "aten::sigmoid",
                         {pass.linear(mixture, family.names.shared_gate, input, 1, plain)});
    shared = pass.fused(pass.elementwise(mixture, "aten::mul", {shared, gate}), gate);
  }
  result = pass.elementwise(mixture, "aten::add", {result, shared});
  return pass.all_reduced(mixture, has_gate ? pass.fused(result, shared) : result);
}

/// Gemma 4 runs its experts beside the dense network, each with norms of its own.
Operand with_experts_beside(Pass& pass, GroupId layer, const Operand& hidden,
                            const Operand& dense) {
  const Experts& experts = pass.decoder.experts;
  const Operand first = pass.norm(layer, "post_feedforward_layernorm_1", dense);
  const GroupId router = router_module(pass, layer, "router");
  const Operand normed = pass.unweighted_norm(router, "norm", hidden);
  const Operand scaled = pass.fused(
      pass.elementwise(router, "aten::mul",
                       {normed, pass.weight(router, "scale", {pass.decoder.width})}, 2, 2),
      normed);
  const Operand best = choose(
      pass, layer, router, pass.linear(router, "proj", scaled, experts.count, {.use = Use::other}));
  const Operand scores =
      pass.fused(pass.elementwise(router, "aten::mul",
                                  {best, pass.weight(router, "per_expert_scale", {experts.count})}),
                 best);
  const Operand routed = pass.all_reduced(
      layer,
      routed_experts(pass, layer, pass.norm(layer, "pre_feedforward_layernorm_2", hidden), scores));
  return pass.residual(layer, first, pass.norm(layer, "post_feedforward_layernorm_2", routed));
}

}  // namespace

Operand activated(Pass& pass, GroupId parent, const Operand& input) {
  const Activation& function = *activation_called(pass.decoder.activation);
  std::string_view name = pass.decoder.family->names.activation;
  if (!name.empty() && pass.builder().graph().groups[parent].path.ends_with(".experts"))
    name = "act_fn";
  return pass.elementwise(name.empty() ? parent : pass.module(parent, name, "Activation"),
                          function.op, {input}, function.operations, function.kernels);
}

Operand feed_forward(Pass& pass, GroupId parent, const Operand& hidden, const Layer& layer) {
  const Names& names = pass.decoder.family->names;
  const Operand input = pass.norm(parent, names.before_feed_forward, hidden);
  if (layer.feed_forward == FeedForward::experts) return mixture_of_experts(pass, parent, input);
  const GroupId module = pass.module(parent, names.feed_forward, "*MLP");
  const Operand dense = pass.all_reduced(module, network(pass, module, input, layer.inner));
  return layer.feed_forward == FeedForward::dense
             ? dense
             : with_experts_beside(pass, parent, hidden, dense);
}

}  // namespace layerheat::decoders
