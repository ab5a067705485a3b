#include "core/timing/timings/dequantized.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/timing/roofline/arithmetic.h"

namespace layerheat {

bool ran_dequantized(const Graph& graph, const Timings& profile, NodeId node) {
  const auto is_integer_kernel = [](const std::string& kernel) {
    return names_integer_kernel(kernel) || lower(kernel).contains("nbits");
  };
  const TimedNodes* timed = profile.timed(node);
  if (profile.recording.imported())
    return timed != nullptr && timed->arithmetic && timed->arithmetic < Arithmetic::int8 &&
           has_dequantized_weight(graph, node);
  return timed != nullptr && !timed->kernels.empty() && has_dequantized_weight(graph, node) &&
         std::ranges::none_of(timed->kernels, is_integer_kernel);
}

}  // namespace layerheat
