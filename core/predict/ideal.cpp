#include "core/predict/ideal.h"

#include <algorithm>
#include <cmath>

namespace layerheat::predict {
namespace {

double plain_roofline(const Costs& costs, std::span<const Task> tasks, const GpuSpec& gpu) {
  if (tasks.empty()) return 0;
  const Task& own = main_task(tasks);
  return 1e6 * std::max(static_cast<double>(costs.flops.value) / gpu.peak(own.arithmetic),
                        own.bytes / gpu.limits.bytes_per_second);
}

}  // namespace

Ideal ideal_time(const Task& task, const GpuSpec& gpu) {
  const double slowing = task.blocks > 0 ? std::max(gpu.multiprocessors / task.blocks, 1.0) : 1;
  const double fresh = task.bytes - task.weight_bytes;
  const double cached =
      fresh *
      std::clamp(2 - (2 * task.bytes / std::max(task.kernels, 1.0) / gpu.cache_bytes), 0.0, 1.0);
  const bool multiplies = task.pattern < KernelKind::batch_norm;
  const double peak = gpu.peak(task.arithmetic) / (multiplies ? 1 : gpu.floats_per_integer);
  const double us_per_byte = 1e6 / gpu.limits.bytes_per_second;
  return {task.operations * slowing * 1e6 / peak, (task.bytes - cached) * us_per_byte,
          cached * us_per_byte};
}

bool is_narrow(const Task& task) { return task.half || task.arithmetic == Arithmetic::tf32; }

double launches_of(const Node& node, std::span<const Task> tasks) {
  constexpr double of_a_view = 0.25;
  double launches = node.kind() == Kind::view && tasks.empty() ? of_a_view * real(node.calls) : 0;
  for (const Task& task : tasks) launches += task.kernels * task.launches;
  return launches;
}

std::string ideal_table(const Analysis& analysis, const GpuSpec& gpu, Precision precision) {
  const Graph& graph = analysis.graph;
  const TaskFinder finder(analysis, precision, gpu.limits.peaks.contains(Arithmetic::tf32));
  std::string text;
  std::vector<Task> tasks;
  double launches = 0;
  for (const NodeId id : graph.nodes.ids()) {
    if (!finder.find(id, tasks)) text += "unknown\n";
    launches += launches_of(graph.nodes[id], tasks);
    double plain = plain_roofline(analysis.counts.nodes[id], tasks, gpu);
    for (const Task& task : tasks) {
      const auto [compute, memory, cached] = ideal_time(task, gpu);
      text += std::format("{},{},{:d},{:.6g},{:.6g},{:.6g},{},{},{:.6g}\n", id.value,
                          name_of(task.pattern), is_narrow(task), compute, memory, cached,
                          task.kernels, std::exchange(launches, 0), std::exchange(plain, 0));
    }
  }
  return text;
}

}  // namespace layerheat::predict
