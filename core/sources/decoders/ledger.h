// Writes down the memory of a step whose nodes are built, and not run.
#pragma once

#include "core/sources/decoders/pass.h"

namespace layerheat::decoders {

/// A block is held until the last moment at which it is used.
class Ledger {
 public:
  using Block = Id<struct LedgerTag>;

  void begin(NodeId node) { memory_.moments.push_back(node); }
  Block allocate(std::int64_t bytes) {
    memory_.blocks.push_back({bytes, now(), now(), memory_.moments.back()});
    return Block(memory_.blocks.size() - 1);
  }
  /// Adds a block that exists before the step and after it.
  void add_lasting(std::int64_t bytes, NodeId node, Holding kind) {
    lasting_.emplace_back(memory_.blocks.size());
    memory_.blocks.push_back({bytes, 0, 0, node, kind});
  }
  void use(Block block) {
    if (block) memory_.blocks[block.index()].last = now();
  }
  /// The block outlives the step.
  void keep(Block block) {
    if (block) lasting_.push_back(block);
  }
  [[nodiscard]] std::int64_t bytes_of(Block block) const {
    return memory_.blocks[block.index()].bytes;
  }

  StepMemory finish() && {
    for (const Block block : lasting_) memory_.blocks[block.index()].last = memory_.end();
    std::erase_if(memory_.blocks, [](const MemoryBlock& block) { return block.bytes == 0; });
    return std::move(memory_);
  }

 private:
  [[nodiscard]] std::int32_t now() const { return memory_.end() - 1; }

  StepMemory memory_;
  std::vector<Block> lasting_;
};

/// Adds the optimizer's nodes and its memory. Each pair is a weight and its gradient.
void write_optimizer(Pass& pass, Ledger& ledger,
                     const std::vector<std::pair<TensorId, TensorId>>& trained);

}  // namespace layerheat::decoders
