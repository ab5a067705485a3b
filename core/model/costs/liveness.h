// Activation memory over time, for an executor that frees each tensor after its last reader.
#pragma once

#include <functional>

#include "core/model/graph/graph.h"

namespace layerheat {

/// The bytes live while each node runs. Views and in-place results keep their source alive and add
/// nothing; the model's outputs live to the end; inputs and weights are not activations.
IdVector<NodeId, Sum> live_bytes(const Graph& graph);
/// Like `live_bytes` above, but `bytes_of` gives the tensors' sizes. The graph must have no loops.
IdVector<NodeId, Sum> live_bytes(const Graph& graph,
                                 const std::function<Count(TensorId)>& bytes_of);
/// Like `live_bytes`, but also counts the tensors that the graph's `residents` keep or release, and
/// the views that a runtime has to copy.
IdVector<NodeId, Sum> held_bytes(const Graph& graph,
                                 const std::function<Count(TensorId)>& bytes_of);

}  // namespace layerheat
