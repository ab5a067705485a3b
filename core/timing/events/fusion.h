// Maps the nodes that a runtime executes, after its optimizations, back to the file's nodes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/graph/graph.h"
#include "core/model/graph/node_outline.h"
#include "core/timing/events/time_kind.h"

namespace layerheat {

/// How a runtime's names for what it executes lead back to the graph.
class NodeNaming {
 public:
  enum class Match : std::uint8_t {
    exact,
    derived  ///< Also a name that the runtime made from that of the node or tensor.
  };

  virtual ~NodeNaming() = default;
  /// Both return the null id for a name that the graph does not have.
  [[nodiscard]] virtual NodeId node(std::string_view name, Match match) const = 0;
  [[nodiscard]] virtual TensorId tensor(std::string_view name, Match match) const = 0;
  /// The kind of overhead, for a unit that only carries a value to another layout or device.
  [[nodiscard]] virtual std::optional<TimeKind> conversion(const NodeOutline& unit) const = 0;
};

/// File nodes and runtime units that can only be timed together.
struct TimedGroup {
  std::vector<NodeId> members;  ///< Empty for work that the runtime added.
  std::vector<std::int32_t> units;
  std::optional<TimeKind> overhead;    ///< For a group with no members: the kind of work, if known.
  std::vector<std::string> operators;  ///< What the runtime executes for it, where it says.
};

/// Every index of `executed` is a unit of exactly one group. A node in no group was optimized away.
std::vector<TimedGroup> map_fused(const Graph& graph, const std::vector<NodeOutline>& executed,
                                  const NodeNaming& naming);

/// For runtimes that run the graph as it is: unit N is node N.
std::vector<TimedGroup> map_directly(const Graph& graph);

/// Among the operators that ran for some nodes, returns the one that does the work, without its
/// domain.
std::string main_operator(const std::vector<std::string>& operators);

}  // namespace layerheat
