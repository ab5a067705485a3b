// ONNX Runtime's names for nodes and tensors, and the way back from them to the graph.
#pragma once

#include "core/model/graph/graph.h"
#include "core/model/graph/node_outline.h"
#include "core/timing/events/fusion.h"

namespace layerheat {

/// The plain names under which the runtime gets the graph's nodes and tensors: n12 and t34.
std::string token(NodeId id);
std::string token(TensorId id);

class OnnxRuntimeNaming : public NodeNaming {
 public:
  [[nodiscard]] NodeId node(std::string_view name, Match match) const override;
  [[nodiscard]] TensorId tensor(std::string_view name, Match match) const override;
  [[nodiscard]] std::optional<TimeKind> conversion(const NodeOutline& unit) const override;
};

/// `map_fused` for what ONNX Runtime executed.
std::vector<TimedGroup> map_onnx_runtime(const Graph& graph, std::vector<NodeOutline> executed);

/// The one message that holds the runtime's own words on a model, and so its tokens.
Message onnx_runtime_refusal(std::string_view reason);
/// Replaces the tokens in a message of the runtime with the names that the file has.
std::string with_file_names(const std::string& message, const Graph& graph);

}  // namespace layerheat
