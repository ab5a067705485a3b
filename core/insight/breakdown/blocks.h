// Modules that stand for the same part of a model, as layers.0.mlp and layers.1.mlp do.
#pragma once

#include <span>

#include "core/insight/layout/outline.h"
#include "core/timing/analysis/analysis.h"

namespace layerheat {

using BlockId = Id<struct BlockTag>;

/// A model's modules: the file's, under their ids in the graph, and then those that were found by
/// their structure.
class Blocks {
 public:
  struct Module {
    std::string path;
    std::string type;
    GroupId parent;
    BlockId block;                  ///< None if nothing ran in it.
    std::vector<GroupId> children;  ///< Those in which something ran, in the order of execution.
    std::vector<NodeId>
        nodes;  ///< Its own. A found module has only those that are in no named one inside it.
  };

  Blocks(const Analysis& analysis, const Outline& outline);
  explicit Blocks(const Analysis& analysis) : Blocks(analysis, make_outline(analysis.graph)) {}

  [[nodiscard]] const IdVector<GroupId, Module>& modules() const { return modules_; }
  /// The modules of each block. Block 0 is the model, and the others come depth first.
  [[nodiscard]] const IdVector<BlockId, std::vector<GroupId>>& members() const { return members_; }
  [[nodiscard]] bool is_found(GroupId module) const { return module.index() >= named_; }
  [[nodiscard]] GroupId module_of(NodeId node) const { return module_of_[node]; }

  /// Of some modules of one block: layers.*.mlp.
  [[nodiscard]] std::string name_of(std::span<const GroupId> modules) const;
  /// Their class, if they share one.
  [[nodiscard]] std::string type_of(std::span<const GroupId> modules) const;
  /// With those of the modules inside.
  [[nodiscard]] std::vector<NodeId> nodes_in(std::span<const GroupId> modules) const;

 private:
  void add_found(const Graph& graph, const Outline& outline);
  void add_block(std::vector<GroupId> modules, const Counts& counts);

  std::size_t named_;
  IdVector<GroupId, Module> modules_;
  IdVector<NodeId, GroupId> module_of_;
  IdVector<BlockId, std::vector<GroupId>> members_;
};

/// The children of each of the file's modules, as their first nodes come. With `by_flow`, nodes
/// that no input reaches, which exporters put first, count last.
IdVector<GroupId, std::vector<GroupId>> modules_in_order(const Graph& graph, bool by_flow);

/// The layers of one class. Where the file records no classes, those with one main operator.
struct LayerType {
  std::string name;
  std::vector<GroupId> modules;
  std::int64_t count = 0;
  std::vector<NodeId> nodes;  ///< Each once, also where one of the modules holds another.
};

bool records_classes(const Graph& graph);
std::vector<LayerType> layer_types(const Analysis& analysis, const Blocks& blocks);

/// One of several that do the same work, and how many times as long as their median it took.
struct SlowTwin {
  std::size_t index = 0;
  double ratio = 1;
};

/// Those that take half as long again as the median, by at least 1% of `whole_us`. The slowest
/// first.
std::vector<SlowTwin> slow_twins(const std::vector<double>& times_us, double whole_us);

/// The slowest such module among some of one block. Twins have the same MACs and params.
std::optional<SlowTwin> slowest_twin(const Analysis& analysis, const Blocks& blocks,
                                     std::span<const GroupId> modules);

}  // namespace layerheat
