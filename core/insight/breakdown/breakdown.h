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
  /// For a part that consists of nodes: the number of earlier nodes with the same operator in each
  /// node's module. For example, 1 stands for the second Add of each module.
  int turn = 0;
  bool of_operator = false;  ///< True if `nodes` has all the model's nodes of one operator.

  [[nodiscard]] std::size_t count() const { return modules.size() + nodes.size(); }
};

/// Lists of parts are sorted with the costliest first, and leave out parts that cost nothing.
class Breakdown {
 public:
  /// The view's analysis and `blocks` must outlive the breakdown.
  Breakdown(View view, const Blocks& blocks, Metric metric);

  [[nodiscard]] const Tally& total() const { return costs_[root_group]; }
  /// Returns parts that add up to the total. A part with over half of the total is divided, unless
  /// it is a named part of a repeated block.
  [[nodiscard]] std::vector<Part> main_parts() const;
  /// Returns nothing if the part cannot be divided.
  [[nodiscard]] std::vector<Part> parts_of(const Part& part) const;

  [[nodiscard]] std::string name_of(const Part& part) const;
  /// Returns the modules' class, or else the operator of the part's nodes or of its main node.
  [[nodiscard]] std::string type_of(const Part& part) const;
  [[nodiscard]] std::vector<NodeId> nodes_in(const Part& part) const;
  /// Returns a text such as "layers.*.mlp ×32 62.0%, layers.*.attn ×32 31.0%".
  [[nodiscard]] std::string text(std::size_t most) const;

 private:
  [[nodiscard]] std::vector<Part> inside(const Part& part) const;
  [[nodiscard]] std::vector<Part> one_by_one(const Part& part) const;
  [[nodiscard]] std::vector<Part> by_operator() const;
  [[nodiscard]] bool is_list(const Part& part) const;
  [[nodiscard]] bool has_named_parts(const Part& list) const;

  View view_;
  const Blocks& blocks_;
  Metric metric_;
  IdVector<GroupId, Tally> costs_;
};

}  // namespace layerheat
