// Modules that stand for the same part of a model, as layers.0.mlp and layers.1.mlp do.
#pragma once

#include <span>

#include "core/insight/layout/outline.h"
#include "core/timing/analysis/view.h"

namespace layerheat {

using BlockId = Id<struct BlockTag>;

/// A model's modules: first the file's, with their ids in the graph, and then the "found" modules,
/// which are inferred from the graph's structure. They nest as the drawn boxes do. So a found
/// module holds all that its box holds, and a module that is spread over several found ones is
/// dissolved. The turns of a loop are no found modules.
class Blocks {
 public:
  struct Module {
    std::string path;
    std::string type;
    GroupId parent;
    BlockId block;                  ///< Unset if nothing ran in the module.
    std::vector<GroupId> children;  ///< Children in which something ran, in execution order.
    std::vector<NodeId> nodes;      ///< The direct members.
  };

  Blocks(const Analysis& analysis, const Outline& outline);
  explicit Blocks(const Analysis& analysis) : Blocks(analysis, make_outline(analysis.graph)) {}

  [[nodiscard]] const IdVector<GroupId, Module>& modules() const { return modules_; }
  /// The modules of each block. Block 0 is the model, and the others come depth first.
  [[nodiscard]] const IdVector<BlockId, std::vector<GroupId>>& members() const { return members_; }
  [[nodiscard]] bool is_found(GroupId module) const { return module.index() >= named_; }
  [[nodiscard]] GroupId module_of(NodeId node) const { return module_of_[node]; }

  /// Returns the module's path below its parent.
  [[nodiscard]] std::string_view own_name(GroupId module) const;
  /// Returns one name for some modules of a block: layers.*.mlp for all that the pattern fits, and
  /// layers.[3-60].mlp for some.
  [[nodiscard]] std::string name_of(std::span<const GroupId> modules) const;
  /// Returns the modules' class, if they share one.
  [[nodiscard]] std::string type_of(std::span<const GroupId> modules) const;
  /// Returns the nodes in the modules, at any depth.
  [[nodiscard]] std::vector<NodeId> nodes_in(std::span<const GroupId> modules) const;

 private:
  void add_found(const Analysis& analysis, const Outline& outline);
  void add_block(std::vector<GroupId> modules, const Counts& counts);

  std::size_t named_;
  IdVector<GroupId, Module> modules_;
  IdVector<NodeId, GroupId> module_of_;
  IdVector<BlockId, std::vector<GroupId>> members_;
};

/// Returns the children of each of the file's modules, ordered by their first nodes. With
/// `by_flow`, nodes that no input reaches count as last, although exporters put them first.
IdVector<GroupId, std::vector<GroupId>> modules_in_order(const Graph& graph, bool by_flow);

/// The layers of one class, or with one main operator if the file records no classes.
struct LayerType {
  std::string name;
  std::vector<GroupId> modules;
  std::int64_t count = 0;
  std::vector<NodeId> nodes;  ///< Has no duplicates, even if one of the modules holds another.
};

bool records_classes(const Graph& graph);
std::vector<LayerType> layer_types(const Analysis& analysis, const Blocks& blocks);

/// A module that is slower than its twins, which do the same work. `ratio` is to their median.
struct SlowTwin {
  std::size_t index = 0;
  double ratio = 1;
};

/// Finds the times that are at least 1.5 times the median, and exceed it by at least 1% of
/// `whole_us`. The slowest comes first. Returns none if there are fewer than three times.
std::vector<SlowTwin> slow_twins(const std::vector<double>& times_us, double whole_us);

/// Returns the slowest slow twin among some modules of a block. Twins have equal MACs and params.
std::optional<SlowTwin> slowest_twin(View view, const Blocks& blocks,
                                     std::span<const GroupId> modules);

}  // namespace layerheat
