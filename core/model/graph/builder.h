// Fills a graph call by call, the same way for every format.
#pragma once

#include <span>
#include <string>
#include <unordered_map>

#include "core/model/graph/graph.h"
#include "core/model/graph/schedule.h"

namespace layerheat {

/// A tensor as one call sees it. Inside a loop, its type may differ from call to call.
struct Operand {
  TensorId id;
  TensorType type;
  AllocationId allocation;  ///< Which call's result this is. Unset means the latest call's.
};

class GraphBuilder {
 public:
  GraphBuilder();
  void reserve(std::size_t nodes, std::size_t tensors);

  /// Returns the module at a dotted path. Creates it and its parents if they are new.
  GroupId group(const std::string& path);
  /// `type` may be qualified, as in torch.nn.modules.conv.Conv2d.
  void set_type(GroupId group, std::string_view type);

  TensorId add_stored(std::string_view name, TensorType type, Role role, GroupId owner = {});
  /// Adds an operand of a trace, whose producer is unknown.
  TensorId add_recorded(std::string_view name, TensorType type);
  /// Makes a tensor for the input unless `is_tensor` is false.
  TensorId add_input(ModelInput input, bool is_tensor = true);
  /// An empty name becomes MODULE/OP. Names are made unique.
  NodeId add_node(std::string_view name, std::string_view op, GroupId group,
                  std::vector<Attribute> attributes = {});
  /// Does the same for a node that is in the graph already. One thread may name nodes and modules
  /// while another records calls.
  void name_node(NodeId id, std::string_view name, std::string_view op, GroupId group,
                 std::vector<Attribute> attributes);
  /// Returns the node's output in `slot`, and creates the tensor if no earlier call had it.
  TensorId output(NodeId node, std::size_t slot, const TensorType& type,
                  std::string_view name = {});

  /// Adds `times` calls to a node. Its outputs for this call must exist already.
  void record(NodeId id, Operation operation, std::span<const Operand> inputs,
              std::span<const TensorType> outputs, Count times = 1);
  /// Adds an edge that carries no bytes of its own.
  void connect(NodeId node, TensorId input);

  /// Returns the allocation that the last call of `output` made for this tensor.
  [[nodiscard]] AllocationId latest(TensorId tensor) const;
  [[nodiscard]] AllocationId allocation_of(const Operand& operand) const {
    return operand.allocation ? operand.allocation : latest(operand.id);
  }
  /// See `Schedule::carry`.
  AllocationId carry(const Operand& first) {
    return schedule_.carry(allocation_of(first), first.type.bytes());
  }
  /// Names the model's outputs, after its last call.
  void end(std::span<const Operand> outputs);
  [[nodiscard]] Schedule& schedule() { return schedule_; }

  void warn(Message message);
  [[nodiscard]] Graph& graph() { return graph_; }
  [[nodiscard]] const Graph& graph() const { return graph_; }

 private:
  [[nodiscard]] bool is_shape_arithmetic(std::span<const Operand> inputs,
                                         std::span<const TensorType> outputs) const;
  void add_traffic(Node& node, const Operation& operation, std::span<const Operand> inputs,
                   std::span<const TensorType> outputs, Count times) const;

  [[nodiscard]] std::vector<AllocationId> allocations(std::span<const Operand> operands) const;

  Graph graph_;
  Schedule schedule_;
  IdVector<TensorId, AllocationId> latest_;
  std::unordered_map<std::string, GroupId> groups_;
  /// Counts the uses of each name by its hash. A collision only adds a needless number to a name.
  std::unordered_map<std::size_t, int> name_uses_;
};

/// Warns that shapes were learned from one run. `draws` is true if the model uses random numbers.
void note_one_run(Graph& graph, bool draws);

}  // namespace layerheat
