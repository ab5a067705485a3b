// What the operators of a decoder keep for their backward pass, as transformers runs them.
#pragma once

#include "core/model/graph/graph.h"
#include "core/sources/decoders/decoder.h"

namespace layerheat::decoders {

/// Sizes are in bytes for each element of the node's result, or of the rows that it sums.
struct Derivative {
  enum class Keeps : std::uint8_t {
    nothing,
    inputs,
    /// Each input that the gradient of another one needs, as in a product.
    other_inputs,
    result,
    everything
  };

  Keeps keeps = Keeps::inputs;
  double inner = 0;      ///< What its parts keep beside that.
  double forward = 0;    ///< The temporaries of its parts, while it runs.
  double backward = 0;   ///< The temporaries of its parts, while its gradients are computed.
  bool is_known = true;  ///< False if it keeps more, and installed kernels decide how much.
};

/// Returns the derivative of a forward node. `trains` says whether the decoder's own weights are
/// trained.
Derivative derivative_of(const Decoder& decoder, const Graph& graph, const Node& node, bool trains);

}  // namespace layerheat::decoders
