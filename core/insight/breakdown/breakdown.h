// Divides a model's cost into a few parts that people know by name: attention 31%, MLP 62%.
#pragma once

#include "core/insight/breakdown/blocks.h"
#include "core/insight/metrics/metric.h"

namespace layerheat {

/// Some modules of one block, or else nodes that have the same place in such modules.
struct Part {
  std::vector<GroupId> modules;
  std::vector<NodeId> nodes;
  Tally cost;
  int turn = 0;              ///< Of nodes: how many of their operator come before them in a module.
  bool of_operator = false;  ///< Its nodes are all those of one operator, in any module.

  [[nodiscard]] std::size_t count() const { return modules.size() + nodes.size(); }
};

/// Parts come the costliest first. Those that cost nothing are left out.
class Breakdown {
 public:
  /// Both must outlive it.
  Breakdown(const Analysis& analysis, const Blocks& blocks, Metric metric);

  [[nodiscard]] const Tally& total() const { return costs_[root_group]; }
  /// They add up to the total. What holds over half of it is divided, unless it is a named part of
  /// a repeated block.
  [[nodiscard]] std::vector<Part> main_parts() const;
  /// Empty if it cannot be divided.
  [[nodiscard]] std::vector<Part> parts_of(const Part& part) const;

  [[nodiscard]] std::string name_of(const Part& part) const;
  /// The modules' class, or the operator of the nodes or of a layer.
  [[nodiscard]] std::string type_of(const Part& part) const;
  [[nodiscard]] std::vector<NodeId> nodes_in(const Part& part) const;
  /// "layers.*.mlp ×32 62.0%, layers.*.attn ×32 31.0%".
  [[nodiscard]] std::string text(std::size_t most) const;

 private:
  [[nodiscard]] std::vector<Part> inside(const Part& part) const;
  [[nodiscard]] std::vector<Part> one_by_one(const Part& part) const;
  [[nodiscard]] std::vector<Part> by_operator() const;
  [[nodiscard]] bool is_list(const Part& part) const;
  [[nodiscard]] bool has_named_parts(const Part& list) const;

  const Analysis& analysis_;
  const Blocks& blocks_;
  Metric metric_;
  IdVector<GroupId, Tally> costs_;
};

}  // namespace layerheat
