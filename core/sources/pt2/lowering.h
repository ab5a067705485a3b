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
/// Replaces lists and dictionaries with their items.
std::vector<Argument> flattened(const std::vector<Argument>& arguments);

class Lowering {
 public:
  explicit Lowering(const ObservedShapes& observed) : observed_(observed) {}

  /// Assigns a slot to a name of the outermost graph.
  std::int64_t define(const std::string& name, TensorId tensor, const Json& meta);
  /// Like `define`, for an integer argument. Its value becomes part of the program.
  void define_number(const std::string& name, std::int64_t number);
  Model finish(const Json& graph) &&;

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
    Operand operand;  ///< The tensor, with a leading axis for each of `levels`.
    TensorType type;  ///< The type as operators see it, without the axes of vmap.
    Levels levels;
    const Json* meta = nullptr;
    Count number = Count::unknown();  ///< The value, if the slot holds a symbolic integer.
  };
  /// The results of a node.
  struct Results {
    std::vector<Argument> slots;
    std::vector<TensorType> types;   ///< The types as operators see them.
    std::vector<TensorType> mapped;  ///< The types with the axes of vmap.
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
  /// Returns an argument's slot, or an empty slot if the argument is a constant.
  [[nodiscard]] const Slot& slot_of(const Argument& argument) const;

  // Defined in control_flow.cpp.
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
  /// Adds a call to the program without a node in the graph, and returns its result.
  Argument emit(std::string_view op, std::vector<Argument> arguments, Argument result = {});

  // Defined in vmap.cpp.
  void lower_vmap_nesting(const Json& node, Scope& scope);
  /// Returns the vmap levels over which the call's results vary.
  [[nodiscard]] Levels levels_of(const Call& call, const aten::Call& described) const;
  /// Scales an operation on one item up to all items.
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
  bool has_random_ = false;  ///< True if the graph has a random operator.
  /// For each open level of vmap, its size, provided that each item draws its own random numbers.
  std::vector<std::optional<Count>> open_levels_;
  std::int32_t serial_ = 0;  ///< The id that the next node would have if no branch were left out.
};

}  // namespace layerheat::pt2
