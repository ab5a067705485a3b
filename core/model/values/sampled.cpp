#include "core/model/values/sampled.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/model/values/values.h"

namespace layerheat {

SampledTensor sample(std::string_view bytes, TensorType type, std::int64_t most_values) {
  SampledTensor tensor{std::move(type)};
  const auto count = static_cast<std::size_t>(tensor.type.elements().or_zero());
  const auto at = [&](std::size_t index) {
    return static_cast<double>(read_element(bytes, tensor.type.dtype, index));
  };
  for (std::size_t index = 0; index < count; ++index) {
    const double value = at(index);
    if (!std::isfinite(value)) continue;
    tensor.sum += value;
    tensor.squares += value * value;
    tensor.largest = std::max(tensor.largest, std::abs(value));
  }
  // A stride that is coprime to every axis's size visits every channel and every position.
  const std::size_t kept = std::min(count, static_cast<std::size_t>(most_values));
  std::size_t step = kept == 0 ? 1 : count / kept;
  while (std::gcd(step, count) > 1 && count > 0) ++step;
  for (std::size_t index = 0; index < kept; ++index)
    tensor.values.push_back(at(index * step % count));
  return tensor;
}

}  // namespace layerheat
