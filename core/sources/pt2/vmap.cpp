// Lowers torch.vmap. Inside it, the file gives the shapes of one item, without the mapped axis.
#include <algorithm>

#include "core/base/name_table.h"
#include "core/sources/aten/operators.h"
#include "core/sources/pt2/lowering.h"

namespace layerheat::pt2 {

void Lowering::lower_vmap_nesting(const Json& node, Scope& scope) {
  Call call{.op = node.at("target")};
  for (const Json& input : node.at("inputs"))
    call.arguments.push_back(read_argument(input.at("arg"), scope));
  if (call.op.ends_with("increment_nesting")) {
    const Argument& size = call.arguments.at(0);
    open_levels_.emplace_back();
    if (call.arguments.at(1).text == "different")
      open_levels_.back() = size.type == Argument::Type::slot ? slot_of(size).number : size.integer;
  } else if (!open_levels_.empty()) {
    open_levels_.pop_back();
  }
  program_.calls.push_back(std::move(call));
}

Lowering::Levels Lowering::levels_of(const Call& call, const aten::Call& described) const {
  Levels levels;
  if (open_levels_.empty()) return levels;
  for (const Argument& argument : flattened(call.arguments))
    levels.insert_range(slot_of(argument).levels);
  if (described.op == "aten::_add_batch_dim")
    levels[call.arguments.at(2).integer] = described.in().size(call.arguments.at(1).integer);
  if (described.op == "aten::_remove_batch_dim") levels.erase(call.arguments.at(1).integer);
  for (const auto [index, size] : open_levels_ | std::views::enumerate) {
    if (size && aten::is_random(described)) levels[index + 1] = *size;
  }
  return levels;
}

void Lowering::map_over(const Levels& levels, const Call& call, Operation& operation) const {
  if (levels.empty()) return;
  const auto items = [](const Levels& each) {
    return std::ranges::fold_left(each | std::views::values, Count(1), std::multiplies{});
  };
  // A product is computed only once if the items differ only in what is added to it.
  std::vector<const Levels*> factors;
  Levels multiplied;
  for (const auto [name, argument] : std::views::zip(call.names, call.arguments)) {
    if (name == "bias" || (name == "self" && call.op.contains("add"))) continue;
    for (const Argument& item : flattened({argument})) {
      if (!slot_of(item).operand.id) continue;
      factors.push_back(&slot_of(item).levels);
      multiplied.insert_range(*factors.back());
    }
  }
  const auto dense = [](const CostStep& step) { return rules::is_dense(step.rule); };
  // The first of several products may also be shared, and the file does not say which ones are.
  const bool clear = std::ranges::count_if(operation.steps, dense) < 2 || factors.empty() ||
                     *factors.front() == multiplied;
  for (CostStep& step : operation.steps) {
    step.times *= items(dense(step) ? multiplied : levels);
    if (!clear) step.times = Count::unknown();
  }
}

}  // namespace layerheat::pt2
