// Divides a model's cost into a few parts that people know by name: attention 31%, MLP 62%. The
// headline, Hot Spots, the graph's first view, the overview and the reports all show this division.
#pragma once

#include <memory>

#include "core/insight/breakdown/blocks.h"
#include "core/insight/metrics/metric.h"

namespace layerheat {

struct Part {
  enum class Form : std::uint8_t {
    alike,        ///< Modules of one class and structure, or nodes that do the same job in them.
    of_operator,  ///< The nodes of one operator.
    of_kind,      ///< The operators of one kind, such as all convolutions.
    run,          ///< Consecutive parts, each too small to be named.
    remainder     ///< The parts that are smaller than all the named ones.
  };

  std::vector<GroupId> modules;
  std::vector<NodeId> nodes;
  Tally cost;
  int turn = 0;  ///< For nodes: how many other uses of the operator come before each in its module.
  Form form = Form::alike;
  std::vector<Part> pieces;  ///< The last three forms have these, and no modules or nodes.

  [[nodiscard]] std::size_t count() const { return modules.size() + nodes.size() + pieces.size(); }
};

/// Lists of parts are sorted with the costliest first, and leave out parts that cost nothing.
class Breakdown {
 public:
  static constexpr std::size_t most_parts = 12;

  /// What the view points to must outlive the breakdown.
  Breakdown(View view, std::shared_ptr<const Blocks> blocks, Metric metric);
  explicit Breakdown(View view)
      : Breakdown(view, std::make_shared<const Blocks>(view), leading_metric(view)) {}

  [[nodiscard]] View view() const { return view_; }
  [[nodiscard]] const Blocks& blocks() const { return *blocks_; }
  [[nodiscard]] Metric metric() const { return metric_; }
  [[nodiscard]] const Tally& total() const { return modules_[root_group].cost; }
  /// Returns the main parts, which do not overlap and add up to the total. If a module holds over
  /// half of the total, the first part is that module or lies in it. A remainder comes last, and is
  /// never the largest. The list is empty if no cost is known.
  [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }
  /// Returns nothing if the part cannot be divided.
  [[nodiscard]] std::vector<Part> parts_of(const Part& part) const;
  [[nodiscard]] double share_of(const Part& part) const {
    return part.cost.number() / total().number();
  }

  /// Returns a name such as layers.*.mlp, or layers.[3-60].mlp for only some of the layers.
  [[nodiscard]] Message name_of(const Part& part) const;
  /// Returns the name with the number of modules or nodes, as in "layers.*.mlp ×32".
  [[nodiscard]] Message label_of(const Part& part) const;
  /// Returns the modules' class, or else the operator of the part's nodes or of its main node.
  [[nodiscard]] std::string type_of(const Part& part) const;
  [[nodiscard]] std::vector<NodeId> nodes_in(const Part& part) const;
  /// Returns the item of the outline that stands for the part's first module or node.
  [[nodiscard]] ItemId item_of(const Part& part, const Outline& outline) const;

 private:
  struct Summary {
    Tally cost;
    std::uint64_t structure = 0;  ///< Equal for modules of one class with the same layers inside.
    std::uint64_t products = 0;   ///< A bit for each kind of product inside the module.
    std::int64_t macs = 0;
    NodeId first;  ///< The earliest node that costs something.
  };

  void summarize(GroupId id);
  [[nodiscard]] ItemId item_of_module(GroupId module, const Outline& outline) const;
  [[nodiscard]] std::vector<Part> main_parts() const;
  [[nodiscard]] bool worth_dividing(const Part& part) const;
  [[nodiscard]] std::optional<Part> only_twins_in(const Part& part) const;
  [[nodiscard]] std::vector<Part> condensed(std::vector<Part> parts) const;
  [[nodiscard]] std::vector<Part> inside(const Part& part) const;
  [[nodiscard]] std::vector<std::uint64_t> keys_of_children(GroupId parent) const;
  [[nodiscard]] std::uint64_t call_site(NodeId id) const;
  [[nodiscard]] std::vector<Part> one_by_one(const Part& part) const;
  [[nodiscard]] std::vector<Part> by_operator(std::span<const NodeId> nodes) const;
  [[nodiscard]] std::vector<Part> by_kind(std::vector<Part> operators) const;
  [[nodiscard]] std::vector<Part> without_modules() const;
  [[nodiscard]] bool is_list(const Part& part) const;
  [[nodiscard]] bool has_named_parts(const Part& list) const;

  View view_;
  std::shared_ptr<const Blocks> blocks_;
  Metric metric_;
  IdVector<GroupId, Summary> modules_;
  std::vector<Part> parts_;
};

/// Returns the parts as one remainder.
Part remainder_of(std::vector<Part> parts);

/// Returns the modules that start open, each after its parent. They show the breakdown's parts, and
/// the inside of a module that holds most of the cost.
std::vector<ItemId> first_view(const Breakdown& breakdown, const Outline& outline);

}  // namespace layerheat
