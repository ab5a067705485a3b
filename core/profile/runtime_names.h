// ONNX Runtime's names for nodes and tensors, and the way back from them to the graph.
#pragma once

#include "core/graph/graph.h"
#include "core/profile/fusion.h"
#include "core/wire/onnx_wire.h"

namespace layerheat {

/// The plain names under which the runtime gets the graph's nodes and tensors: n12 and t34.
std::string token(NodeId id);
std::string token(TensorId id);

class OnnxRuntimeNaming : public NodeNaming {
 public:
  [[nodiscard]] NodeId node(std::string_view name, Match match) const override;
  [[nodiscard]] TensorId tensor(std::string_view name, Match match) const override;
  [[nodiscard]] std::string conversion(const wire::NodeOutline& unit) const override;
};

/// `map_fused` for what ONNX Runtime executed.
std::vector<TimedGroup> map_onnx_runtime(const Graph& graph,
                                         std::vector<wire::NodeOutline> executed);

/// The one message that holds the runtime's own words on a model, and so its tokens.
Message onnx_runtime_refusal(std::string_view reason);
/// A message of the runtime's, with the names in the file for the tokens that it knows them by.
std::string with_file_names(const std::string& message, const Graph& graph);

/// Of the operators that ran for some nodes, the one that does the work, without its domain.
std::string main_operator(const std::vector<std::string>& operators);

}  // namespace layerheat
