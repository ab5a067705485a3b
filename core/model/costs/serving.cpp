#include "core/model/costs/serving.h"

#include <set>

namespace layerheat {

bool Served::fits(const Graph& graph) const {
  const auto is_sound = [](const ServerKernel& each) {
    return std::min(each.parts, each.kv_parts) > 0 &&
           std::min({each.inputs, each.outputs, each.kv_outputs, each.count, each.chosen}) >= 0 &&
           (each.type != ServerKernel::Type::experts || std::min(each.count, each.chosen) > 0) &&
           each.bytes < 1e15;
  };
  std::set<NodeId> seen;
  const auto is_new = [&](NodeId id) { return graph.nodes.holds(id) && seen.insert(id).second; };
  const auto launch_fits = [&](const Launch& each) {
    return each.kernel >= 0 && each.kernel < std::ssize(kernels) &&
           std::ranges::is_sorted(each.nodes) && std::ranges::all_of(each.nodes, is_new);
  };
  const auto share_is_sound = [](const auto& each) { return each.first > 0 && each.second >= 0; };
  return std::ranges::all_of(kernels, is_sound) && std::ranges::all_of(launches, launch_fits) &&
         std::ranges::all_of(split_bytes, share_is_sound) && !gpu_counts.empty() &&
         gpu_counts[0] == 1 && std::ranges::is_sorted(gpu_counts) &&
         gpu_counts.back() <= most_gpus && std::ranges::count(gpu_counts, gpus.value_or(1)) == 1;
}

}  // namespace layerheat
