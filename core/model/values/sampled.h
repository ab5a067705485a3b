// The values that a tensor had in one run, for comparing two models.
#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "core/model/graph/graph.h"

namespace layerheat {

struct SampledTensor {
  TensorType type;
  std::vector<double>
      values;      ///< All, or a scattered choice that depends on the number of elements alone.
  double sum = 0;  ///< Of the finite elements, chosen or not.
  double squares = 0;
  double largest = 0;  ///< In magnitude.
};

using SampledTensors = std::map<TensorId, SampledTensor>;

/// `bytes` holds the whole tensor, of a numeric type.
SampledTensor sample(std::string_view bytes, TensorType type, std::int64_t most_values);

}  // namespace layerheat
