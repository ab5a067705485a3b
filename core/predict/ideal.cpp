#include "core/predict/ideal.h"

#include <algorithm>
#include <cmath>

namespace layerheat::predict {
namespace {

double plain_roofline(const Costs& costs, std::span<const Kernel> kernels, const GpuSpec& gpu) {
  if (kernels.empty()) return 0;
  const Kernel& own = main_kernel(kernels);
  return 1e6 * std::max(static_cast<double>(costs.flops.value) / gpu.peak(own.arithmetic),
                        own.bytes / gpu.limits.bytes_per_second);
}

}  // namespace

Ideal ideal_time(const Kernel& kernel, const GpuSpec& gpu) {
  const double slowing = kernel.blocks > 0 ? std::max(gpu.multiprocessors / kernel.blocks, 1.0) : 1;
  const double fresh = kernel.bytes - kernel.weight_bytes;
  const double cached =
      fresh *
      std::clamp(2 - (2 * kernel.bytes / std::max(kernel.count, 1.0) / gpu.cache_bytes), 0.0, 1.0);
  const bool multiplies = kernel.kind < KernelKind::batch_norm;
  const double peak = gpu.peak(kernel.arithmetic) / (multiplies ? 1 : gpu.floats_per_integer);
  const double us_per_byte = 1e6 / gpu.limits.bytes_per_second;
  return {kernel.operations * slowing * 1e6 / peak, (kernel.bytes - cached) * us_per_byte,
          cached * us_per_byte};
}

bool is_narrow(const Kernel& kernel) {
  return kernel.half || kernel.arithmetic == Arithmetic::tf32;
}

double launches_of(const Node& node, std::span<const Kernel> kernels) {
  constexpr double of_a_view = 0.25;
  double launches = node.kind() == Kind::view && kernels.empty() ? of_a_view * real(node.calls) : 0;
  for (const Kernel& kernel : kernels) launches += kernel.count * kernel.launches;
  return launches;
}

std::string ideal_table(const Analysis& analysis, const GpuSpec& gpu, Precision precision) {
  const Graph& graph = analysis.graph;
  const KernelFinder finder(analysis, precision, gpu.limits.peaks.contains(Arithmetic::tf32));
  std::string text;
  std::vector<Kernel> kernels;
  double launches = 0;
  for (const NodeId id : graph.nodes.ids()) {
    if (!finder.find(id, kernels)) text += "unknown\n";
    launches += launches_of(graph.nodes[id], kernels);
    double plain = plain_roofline(analysis.counts.nodes[id], kernels, gpu);
    for (const Kernel& kernel : kernels) {
      const auto [compute, memory, cached] = ideal_time(kernel, gpu);
      text += std::format("{},{},{:d},{:.6g},{:.6g},{:.6g},{},{},{:.6g}\n", id.value,
                          name_of(kernel.kind), is_narrow(kernel), compute, memory, cached,
                          kernel.count, std::exchange(launches, 0), std::exchange(plain, 0));
    }
  }
  return text;
}

}  // namespace layerheat::predict
