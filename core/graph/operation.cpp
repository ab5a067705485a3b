#include "core/graph/operation.h"

#include <array>

namespace layerheat {

std::string_view name_of(Kind kind) {
  constexpr std::array<std::string_view, 18> names{
      "unknown",   "convolution", "product",   "attention", "recurrent", "norm",
      "pool",      "elementwise", "reduction", "resample",  "transform", "selection",
      "embedding", "movement",    "view",      "shape",     "constant",  "control"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(Rule rule) {
  constexpr std::array<std::string_view, 21> names{"convolution",
                                                   "transposed_convolution",
                                                   "product",
                                                   "sparse_product",
                                                   "attention_scores",
                                                   "attention_values",
                                                   "recurrent",
                                                   "bias",
                                                   "gates",
                                                   "elementwise",
                                                   "softmax",
                                                   "batch_norm",
                                                   "layer_norm",
                                                   "rms_norm",
                                                   "max_pool",
                                                   "average_pool",
                                                   "adaptive_average_pool",
                                                   "reduction",
                                                   "interpolation",
                                                   "fourier",
                                                   "comparison"};
  return names.at(static_cast<std::size_t>(rule));
}

bool writes_memory(Kind kind) { return kind < Kind::view; }

Operation& Operation::then(const Operation& part, Count times) {
  for (Step step : part.steps) {
    step.times *= times;
    steps.push_back(std::move(step));
  }
  return *this;
}

}  // namespace layerheat
