// An optimizer's step, as PyTorch takes it on a GPU: each operator works on all weights at once.
#include "core/model/costs/rules.h"
#include "core/sources/decoders/ledger.h"
#include "core/sources/decoders/pass.h"

namespace layerheat::decoders {
namespace {

using Optimizer = TrainingOptions::Optimizer;

/// One operator. Its operands are letters: w for the weights, g for the gradients, m and v for the
/// two moments, and t for a temporary. It writes `written`.
struct Update {
  std::string_view op;
  std::string_view operands;
  std::string_view written;
  int operations = 1;
};

std::vector<Update> updates_of(Optimizer optimizer) {
  switch (optimizer) {
    case Optimizer::adamw_fused: return {{"_fused_adamw_", "wgmv", "wmv", rules::adam_operations}};
    case Optimizer::adam_fused: return {{"_fused_adam_", "wgmv", "wmv", rules::adam_operations}};
    case Optimizer::sgd: return {{"_foreach_add_", "wg", "w"}};
    case Optimizer::sgd_momentum:
      return {
          {"_foreach_mul_", "m", "m"}, {"_foreach_add_", "mg", "m"}, {"_foreach_add_", "wm", "w"}};
    default: break;
  }
  std::vector<Update> updates{{"_foreach_mul_", "w", "w"}, {"_foreach_lerp_", "mg", "m", 3},
                              {"_foreach_mul_", "v", "v"}, {"_foreach_addcmul_", "vgg", "v", 2},
                              {"_foreach_sqrt", "v", "t"}, {"_foreach_div_", "t", "t"},
                              {"_foreach_add_", "t", "t"}, {"_foreach_addcdiv_", "wmt", "w", 2}};
  if (optimizer == Optimizer::adam) updates.erase(updates.begin());  // It has no weight decay.
  return updates;
}

const char* class_of(Optimizer optimizer) {
  if (optimizer >= Optimizer::sgd) return "SGD";
  return optimizer >= Optimizer::adam ? "Adam" : "AdamW";
}

}  // namespace

void write_optimizer(Pass& pass, Ledger& ledger,
                     const std::vector<std::pair<TensorId, TensorId>>& trained) {
  GraphBuilder& builder = pass.builder();
  const Optimizer optimizer = pass.choices.training.optimizer.value_or(Optimizer::adamw);
  const GroupId module = pass.module(root_group, "optimizer", class_of(optimizer));
  std::map<char, std::vector<Operand>> lists;
  Count elements;
  Count bytes;
  for (const auto& [weight, gradient] : trained) {
    const TensorType& type = builder.graph().tensors[weight].type;
    lists['w'].push_back({weight, type});
    lists['g'].push_back({gradient, type});
    elements += type.elements();
    bytes += type.bytes();
  }
  // One flat tensor stands for each list that is as large as the weights.
  const TensorType flat{lists['w'][0].type.dtype, Shape{elements.value()}};
  Ledger::Block temporary;
  for (const Update& update : updates_of(optimizer)) {
    const NodeId node = builder.add_node("", std::format("aten::{}", update.op), module);
    builder.graph().nodes[node].pass = layerheat::Pass::optimizer;
    ledger.begin(node);
    std::vector<Operand> inputs;
    for (const char letter : update.operands) {
      if (lists[letter].empty()) {
        lists[letter] = {pass.stored(module, letter == 'm' ? "first moments" : "second moments",
                                     flat, Role::constant)};
        ledger.add_lasting(bytes.or_zero(), node, Holding::optimizer);
      }
      inputs.append_range(lists[letter]);
    }
    Operation operation = rules::elementwise(elements, update.operations);
    operation.in_place = update.op.ends_with('_');
    if (!operation.in_place) temporary = ledger.allocate(bytes.or_zero());
    ledger.use(temporary);
    const std::vector outputs(update.written.size(), flat);
    for (std::size_t slot = 0; const char letter : update.written) {
      const Operand result{builder.output(node, slot++, flat), flat};
      if (letter != 'w') lists[letter] = {result};
    }
    builder.record(node, std::move(operation), inputs, outputs);
  }
}

}  // namespace layerheat::decoders
