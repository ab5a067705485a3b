// Statistics of the values in weights and activations.
#pragma once

#include <limits>
#include <map>
#include <string_view>

#include "core/model/graph/graph.h"

namespace layerheat {

/// The mean, deviation and range cover only the finite elements.
struct ValueStats {
  std::int64_t elements = 0;
  std::int64_t zeros = 0;
  std::int64_t nans = 0;
  std::int64_t finite = 0;
  double mean = 0;
  double squares = 0;  ///< The sum of squared deviations from the mean.
  double min = std::numeric_limits<double>::infinity();
  double max = -std::numeric_limits<double>::infinity();

  void add(std::string_view bytes, DType dtype, std::int64_t count);
  void add(const ValueStats& other);
  /// The population standard deviation, as NumPy's `std` gives it.
  [[nodiscard]] double deviation() const;
  [[nodiscard]] double sparsity() const;
};

using TensorStats = std::map<TensorId, ValueStats>;

/// The MACs of each node that are left when products with a zero weight are skipped.
IdVector<NodeId, Count> nonzero_macs(const Graph& graph, const TensorStats& stats);

}  // namespace layerheat
