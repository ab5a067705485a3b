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
  AllocationId allocation;  ///< Which call's result it is; none for the latest.
};

class GraphBuilder {
 public:
  GraphBuilder();
  void reserve(std::size_t nodes, std::size_t tensors);

  /// The module at a dotted path; it and its parents are made when first named.
  GroupId group(const std::string& path);
  /// `type` may be qualified, as in torch.nn.modules.conv.Conv2d.
  void set_type(GroupId group, std::string_view type);

  TensorId add_stored(std::string_view name, TensorType type, Role role, GroupId owner = {});
  /// An operand in a trace, of which nobody knows where it came from.
  TensorId add_recorded(std::string_view name, TensorType type);
  /// Makes a tensor for the input unless `is_tensor` is false.
  TensorId add_input(ModelInput input, bool is_tensor = true);
  /// An empty name becomes MODULE/OP. Names are made unique.
  NodeId add_node(std::string_view name, std::string_view op, GroupId group,
                  std::vector<Attribute> attributes = {});
  /// The node's output in `slot`, made if this is the first call to have it.
  TensorId output(NodeId node, std::size_t slot, const TensorType& type,
                  std::string_view name = {});

  /// Adds `times` calls to a node. Its outputs for this call must exist already.
  void record(NodeId id, Operation operation, std::span<const Operand> inputs,
              std::span<const TensorType> outputs, Count times = 1);
  /// Adds an edge that carries no bytes of its own.
  void connect(NodeId node, TensorId input);

  /// The result that `output` last gave for this tensor.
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
  /// By the hash of a name. Two that collide only get a number that they do not need.
  std::unordered_map<std::size_t, int> name_uses_;
};

/// Warns that shapes were learned from one run, in which the model `draws` random numbers or not.
void note_one_run(Graph& graph, bool draws);

}  // namespace layerheat
