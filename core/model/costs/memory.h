// The device memory in use at the peak of one call of a model.
#pragma once

#include <functional>

#include "core/model/graph/graph.h"

namespace layerheat {

struct MemoryUse {
  Sum weights;  ///< Includes buffers, constants, and encoders that are loaded but not in the graph.
  Sum cache;
  Sum activations;
  Sum gradients;  ///< The gradients of weights that exist at the peak.
  // Only a followed step has these. `Holding` explains them.
  Sum optimizer;
  Sum temporary;
  Sum earlier;

  [[nodiscard]] Sum& of(Holding kind);
  [[nodiscard]] Sum of(Holding kind) const { return MemoryUse(*this).of(kind); }
  [[nodiscard]] Sum total() const;
};

using TensorBytes = std::function<Count(TensorId)>;

/// Returns the memory at the peak. `peak_activations` is the peak if each result is freed after its
/// last reader. Inputs that the call replaces count as the cache. Other inputs, and the tensors of
/// a decoder's cache, are left out.
MemoryUse memory_use(const Graph& graph, Sum peak_activations, const TensorBytes& bytes_of);

/// The bytes of the inputs that stay until the call ends.
Sum input_bytes(const Graph& graph, const TensorBytes& bytes_of);

/// The bytes of all gradients of weights, at the end of a training step.
Sum gradient_bytes(const Graph& graph, const TensorBytes& bytes_of);

}  // namespace layerheat
