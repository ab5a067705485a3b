// A training step's memory after one of the changes by which people make it fit.
#pragma once

#include "core/model/costs/step_memory.h"

namespace layerheat {

class StepChanges {
 public:
  /// Requires `graph.memory`. Each change takes that memory, or the result of another change.
  explicit StepChanges(const Graph& graph);

  /// Returns the number of the repeated layer that the node lies in, or -1. Such layers are the
  /// units that are checkpointed and sharded.
  [[nodiscard]] std::int32_t layer_of(NodeId node) const { return layer_of_[node]; }

  /// Returns the paths of those layers, as in "layers.*".
  [[nodiscard]] const std::vector<std::string>& layer_names() const { return layer_names_; }

  /// The optimizer makes no temporaries.
  [[nodiscard]] StepMemory fused(StepMemory memory) const;
  /// Each layer keeps only its result, and computes the rest again for its backward pass.
  [[nodiscard]] StepMemory checkpointed(StepMemory memory) const;
  /// No weight has a gradient or an optimizer's state, and LoRA's adapters are trained.
  [[nodiscard]] StepMemory adapted(StepMemory memory) const;
  /// The layers' weights have `factor` times their bytes.
  [[nodiscard]] StepMemory quantized(StepMemory memory, double factor) const;
  /// The gradients of an earlier batch exist throughout, and the new ones are added to them.
  [[nodiscard]] static StepMemory accumulating(StepMemory memory);
  /// The batch is `factor` times as large.
  [[nodiscard]] StepMemory scaled(StepMemory memory, double factor) const;
  /// Returns one GPU's memory, if `memory.gpus` share the weights, their gradients and the
  /// optimizer's state. A layer is gathered whole while it runs, and the next one beside it.
  [[nodiscard]] StepMemory sharded(StepMemory memory) const;

  /// Returns the greatest factor for `scaled` with which the peak stays within `bytes`.
  [[nodiscard]] double largest_factor(const StepMemory& memory, std::int64_t bytes) const;

 private:
  /// The first and the last moment.
  struct Span {
    std::int32_t first = -1;
    std::int32_t last = -1;
  };
  struct LayerSpans {
    Span forward;
    Span backward;
  };

  void find_layers();
  void find_batch_sized();
  [[nodiscard]] Pass pass_at(std::int32_t moment) const;
  [[nodiscard]] bool is_optimizers(const MemoryBlock& block) const;
  [[nodiscard]] bool grows(const MemoryBlock& block) const;
  /// Returns the layer that holds the block, unless it is in none that runs in both passes.
  [[nodiscard]] const LayerSpans* layer_with(const MemoryBlock& block) const;

  const Graph& graph_;
  IdVector<NodeId, std::int32_t> layer_of_;  ///< An index into `layers_`, or -1.
  std::vector<LayerSpans> layers_;           ///< In the order of the forward pass.
  std::vector<std::string> layer_names_;
  std::int32_t backward_end_ = 0;
  IdVector<NodeId, char> batch_sized_;  ///< Whether a node's results grow with the batch.
};

/// Whether attention and recurrent layers take `batch`, the input's first axis, as their batch. By
/// default PyTorch's own have the sequence there.
bool leads_with_batch(const Graph& graph, std::int64_t batch);

/// Returns the memory of one GPU. Requires `graph.memory`.
StepMemory memory_of_one_gpu(const Graph& graph);

}  // namespace layerheat
