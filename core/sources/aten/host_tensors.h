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

/// What a node that names a device for a copy of its input means by it.
enum class Move : std::uint8_t {
  fixed_to_host,  ///< It goes to the CPU whatever follows, so weights that it meets must be there.
  to_host,        ///< The file says that the model asked for the CPU.
  to_model        ///< Or the file does not say.
};

/// The argument that this operator takes on the CPU only, wherever its other tensors are; or empty.
std::string_view host_argument(std::string_view op);

/// A part stays on the CPU if it starts at a move to the host or holds an argument that must be
/// there, unless it has a weight or a floating-point input. The constants that stand for Python's
/// numbers stay too.
std::set<TensorId> host_tensors(const Graph& graph, const std::map<NodeId, Move>& moves);

}  // namespace layerheat::aten
