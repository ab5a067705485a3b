// Turns the nodes of an exported graph, with the graphs nested in them, into a graph and a flat
// program.
#pragma once

#include <unordered_map>

#include "core/model/graph/builder.h"
#include "core/sources/aten/call.h"
#include "core/sources/aten/host_tensors.h"
#include "core/sources/pt2/reader.h"
#include "core/sources/pt2/schema.h"

namespace layerheat::pt2 {

enum class Form : std::uint8_t {
  assertion,
  region,
  branches,
  rows,
  while_loop,
  vmap_nesting,
  plain
};
Form form_of(const Json& node);
/// With the items of lists and dictionaries in their place.
std::vector<Argument> flattened(const std::vector<Argument>& arguments);

class Lowering {
 public:
  explicit Lowering(const ObservedShapes& observed) : observed_(observed) {}

  /// Gives a name of the outermost graph its slot.
  std::int64_t define(const std::string& name, TensorId tensor, const Json& meta);
  /// The same for an integer argument, whose value is then part of the program.
  void define_number(const std::string& name, std::int64_t number);
  Imported finish(const Json& graph) &&;

  GraphBuilder& builder() { return builder_; }
  Program& program() { return program_; }
  Symbols& symbols() { return symbols_; }

 private:
  struct Scope {
    const Json* graph = nullptr;
    std::unordered_map<std::string, std::int64_t> slots;
    GroupId group = root_group;
    Count times = 1;
    bool in_loop = false;
  };
  /// The size of each level of vmap over which a tensor varies.
  using Levels = std::map<std::int64_t, Count>;
  struct Slot {
    Operand operand;  ///< With an axis in front for each of `levels`.
    TensorType type;  ///< As the operators see it.
    Levels levels;
    const Json* meta = nullptr;
    Count number = Count::unknown();  ///< Of a symbolic integer.
  };
  /// The results of a node.
  struct Results {
    std::vector<Argument> slots;
    std::vector<TensorType> types;   ///< As the operators see them.
    std::vector<TensorType> mapped;  ///< With the axes of vmap.
    Count calls;
  };
  struct Loop;

  std::vector<Argument> lower_graph(Scope& scope);
  void lower_node(const Json& node, Scope& scope);
  void lower_operator(const Json& node, Scope& scope);
  Argument read_argument(const Json& argument, Scope& scope);
  /// Makes the slots of a node's results, and their tensors.
  Results add_results(const Json& node, NodeId id, Scope& scope, const Levels& levels = {});
  void describe(const Argument& argument, aten::Argument& description,
                std::vector<Operand>& operands) const;
  [[nodiscard]] std::vector<Operand> operands_of(const std::vector<Argument>& arguments) const;
  void note_devices(const Scope& scope);
  GroupId group_of(const Json& node, const Scope& scope, std::span<const Operand> operands = {});
  std::int64_t new_slot(Slot slot);
  /// An empty one for an argument that is a constant.
  [[nodiscard]] const Slot& slot_of(const Argument& argument) const;

  // In control_flow.cpp.
  void lower_region(const Json& node, Scope& scope);
  void lower_branches(const Json& node, Scope& scope);
  void lower_rows(const Json& node, Scope& scope);
  void lower_while(const Json& node, Scope& scope);
  std::vector<Argument> lower_inner(const Json& graph, const std::vector<Argument>& operands,
                                    Scope scope);
  Loop begin_loop(const Json& node, const std::vector<Argument>& first_states, Count trips,
                  const Scope& scope);
  void end_loop(const Json& node, Scope& scope, const Loop& loop, std::size_t exit,
                const std::vector<Argument>& results);
  NodeId add_control_node(const Json& node, Scope& scope, const std::vector<Argument>& read,
                          Results& results);
  /// Adds a call that is no node, and gives its result.
  Argument emit(std::string_view op, std::vector<Argument> arguments, Argument result = {});

  // In vmap.cpp.
  void lower_vmap_nesting(const Json& node, Scope& scope);
  /// Those of the call's results.
  [[nodiscard]] Levels levels_of(const Call& call, const aten::Call& described) const;
  /// Makes an operation on one item that on all.
  void map_over(const Levels& levels, const Call& call, Operation& operation) const;

  const ObservedShapes& observed_;
  GraphBuilder builder_;
  Program program_;
  Symbols symbols_;
  Scope top_;
  std::vector<Slot> slots_;
  std::map<NodeId, aten::Move> moves_;
  std::set<TensorId> on_cpu_;
  bool made_on_gpu_ = false;
  bool draws_ = false;  ///< It has a random operator.
  /// Per open level of vmap, its size if each item draws its own random numbers.
  std::vector<std::optional<Count>> open_levels_;
  std::int32_t serial_ = 0;  ///< The id that the next node has when no branch is left out.
};

}  // namespace layerheat::pt2
