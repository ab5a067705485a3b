#include "core/runtimes/torch/vmap.h"

#include <ATen/functorch/BatchedTensorImpl.h>
#include <ATen/functorch/DynamicLayer.h>

#include "core/base/result.h"
#include "core/base/text.h"

namespace layerheat::torch_runtime {
namespace {

namespace functorch = at::functorch;

functorch::RandomnessType randomness_of(const std::string& word) {
  if (word == "error") return functorch::RandomnessType::Error;
  return word == "same" ? functorch::RandomnessType::Same : functorch::RandomnessType::Different;
}

at::Tensor stack_items(const at::Tensor& tensor, std::int64_t level, std::int64_t items,
                       std::int64_t axis) {
  const functorch::BatchedTensorImpl* batched = functorch::maybeGetBatchedImpl(tensor);
  if (batched != nullptr && batched->level() == level)
    return batched->value().movedim(batched->bdim(), axis);
  std::vector<std::int64_t> sizes = tensor.sizes().vec();  // All items have the same result.
  sizes.insert(sizes.begin(), items);
  return tensor.expand(sizes).movedim(0, axis);
}

}  // namespace

c10::IValue vmap_step(const std::string& name, const std::vector<c10::IValue>& arguments) {
  const auto number = [&](std::size_t index) { return arguments.at(index).toInt(); };
  if (name == "_vmap_increment_nesting")
    return functorch::initAndPushDynamicLayer(functorch::TransformType::Vmap,
                                              c10::SymInt(number(0)),
                                              randomness_of(arguments.at(1).toStringRef()));
  if (name == "_vmap_decrement_nesting")
    return functorch::popDynamicLayerAndDeleteMetadata().layerId();
  if (name == "_add_batch_dim")
    return functorch::addBatchDim(arguments.at(0).toTensor(), number(1), number(2));
  if (name == "_remove_batch_dim")
    return stack_items(arguments.at(0).toTensor(), number(1), number(2), number(3));
  fail(Fault::cannot_run,
       say("The program calls {}, which cannot run without Python.", printable(name)));
}

void leave_vmap() {
  while (functorch::maybeCurrentDynamicLayer()) functorch::popDynamicLayerAndDeleteMetadata();
}

at::Tensor all_items(at::Tensor tensor) {
  while (const auto* batched = functorch::maybeGetBatchedImpl(tensor))
    tensor = at::Tensor(batched->value());
  return tensor;
}

}  // namespace layerheat::torch_runtime
