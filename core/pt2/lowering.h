// Turns the nodes of an exported graph, with the graphs nested in them, into a graph and a flat
// program.
#pragma once

#include <unordered_map>

#include "core/aten/call.h"
#include "core/aten/host_tensors.h"
#include "core/graph/builder.h"
#include "core/pt2/reader.h"
#include "core/pt2/schema.h"

namespace layerheat::pt2 {

class Lowering {
 public:
  explicit Lowering(const Sightings& sightings) : sightings_(sightings) {}

  /// Gives a name of the outermost graph its slot.
  std::int64_t define(const std::string& name, TensorId tensor);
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
  };
  struct Slot {
    TensorId tensor;
    Count number = Count::unknown();  ///< Of a symbolic integer.
  };

  std::vector<Argument> lower_graph(Scope& scope);
  void lower_node(const Json& node, Scope& scope);
  void lower_operator(const Json& node, Scope& scope);
  void lower_region(const Json& node, Scope& scope);
  void lower_branches(const Json& node, Scope& scope);
  std::vector<Argument> lower_inner(const Json& graph, const std::vector<Argument>& operands,
                                    Scope scope);

  Argument read_argument(const Json& argument, Scope& scope);
  /// Makes the slots of a node's results, and their tensors.
  std::vector<Argument> add_results(const Json& node, NodeId id, Scope& scope,
                                    std::vector<TensorType>& types);
  void describe(const Argument& argument, aten::Argument& description,
                std::vector<Operand>& operands) const;
  void promote_quantized_weights();
  void note_devices(const Scope& scope);
  GroupId group_of(const Json& node, const Scope& scope);
  std::int64_t new_slot(Slot slot);

  const Sightings& sightings_;
  GraphBuilder builder_;
  Program program_;
  Symbols symbols_;
  Scope top_;
  std::vector<Slot> slots_;
  std::map<NodeId, aten::Move> moves_;
  std::set<TensorId> on_cpu_;
  bool made_on_gpu_ = false;
  std::int32_t serial_ = 0;  ///< The id that the next node has when no branch is left out.
};

}  // namespace layerheat::pt2
