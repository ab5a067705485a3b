// Finds the tensors of a PyTorch model that belong on the CPU while the rest runs on a GPU.
//
// A file that was made on the CPU names that device everywhere: for `x.cpu()`, and for
// `x.to(y.device)` alike. But operators take tensors of one device only. So the moves between
// devices cut the graph into parts, and each part is either on the CPU or on the GPU.
#pragma once

#include <map>
#include <set>

#include "core/model/graph/graph.h"

namespace layerheat::aten {

/// What a copy to a named device means for the placement of its result.
enum class Move : std::uint8_t {
  /// The result always goes to the CPU, so the weights that it meets must be there too.
  fixed_to_host,
  to_host,  ///< The file says that the model asked for the CPU.
  to_model  ///< The result goes to the model's device, or the file does not say where.
};

/// Returns the name of the argument that this operator needs on the CPU even in a run on a GPU, or
/// an empty string.
std::string_view host_argument(std::string_view op);

/// Returns the tensors that stay on the CPU. A part of the graph stays if it starts at a move to
/// the host or holds an argument that must be there, unless it has a weight or a floating-point
/// input. Constants that stand for Python's numbers stay too.
std::set<TensorId> host_tensors(const Graph& graph, const std::map<NodeId, Move>& moves);

}  // namespace layerheat::aten
