// The values that a tensor had in one run, for comparing two models.
#pragma once

#include <limits>
#include <map>
#include <string_view>
#include <vector>

#include "core/model/graph/graph.h"

namespace layerheat {

struct SampledTensor {
  TensorType type;
  /// All values, or a spread-out sample whose positions depend only on the number of elements.
  std::vector<double> values;
  double sum = 0;  ///< `sum` and `squares` cover all finite elements, sampled or not.
  double squares = 0;
  double largest = 0;  ///< The largest absolute value.
};

using SampledTensors = std::map<TensorId, SampledTensor>;

/// One of a model's results, in the order in which the model returns them.
struct SampledOutput {
  std::string name;
  std::optional<SampledTensor> tensor;  ///< Absent if the result holds no numbers.
  bool is_named = false;                ///< False if `name` was generated, and so means nothing.
};
using SampledOutputs = std::vector<SampledOutput>;

/// The most values that are kept of one tensor.
struct SampleSizes {
  std::int64_t layer = 0;
  std::int64_t output = std::numeric_limits<std::int64_t>::max();
};

/// `bytes` holds the whole tensor, of a numeric type.
SampledTensor sample(std::string_view bytes, TensorType type, std::int64_t most_values);

}  // namespace layerheat
