// The kernels that PyTorch's eager mode would launch for each node, whatever the GPU.
#pragma once

#include <span>

#include "core/predict/tensor_states.h"
#include "core/timing/analysis/analysis.h"

namespace layerheat::predict {

/// A kernel that moves an element spends about so many operations on finding it.
constexpr double operations_per_move = 8;

/// One kernel, or several of one kind. Its figures cover all calls of its node.
struct Task {
  KernelKind pattern = KernelKind::elementwise;
  Arithmetic arithmetic = Arithmetic::float32;  ///< Whose peak bounds it.
  bool half = false;                            ///< Its tensors have 16 bits or fewer.
  double operations = 0;                        ///< With those that pad its tiles.
  double bytes = 0;                             ///< Read and written.
  double weight_bytes = 0;                      ///< The part that is too old to be in the cache.
  double kernels = 1;
  double launches = 1;  ///< The host's work for each, in that for an operator of one kernel.
  double blocks = 0;    ///< Of threads, where they are fixed in size; else 0.
};

class TaskFinder {
 public:
  /// `has_tf32` is of the GPU.
  TaskFinder(const Analysis& analysis, Precision precision, bool has_tf32)
      : graph_(analysis.graph),
        counts_(analysis.counts),
        trace_(own_timings(analysis)),
        precision_(precision),
        has_tf32_(has_tf32),
        states_(analysis.graph, precision) {}

  /// False if the node's cost is unknown.
  bool find(NodeId id, std::vector<Task>& tasks) const;

  [[nodiscard]] const TensorStates& states() const { return states_; }

 private:
  static const Timings* own_timings(const Analysis& analysis);
  [[nodiscard]] const TensorType& type_of(const std::vector<TensorId>& tensors,
                                          std::size_t index) const;
  /// Adds the casts and copies before the node's own kernel, and gives that one's traffic.
  Task prepare(NodeId id, std::vector<Task>& tasks) const;
  [[nodiscard]] bool needs_contiguous(const Node& node, TensorId input) const;
  [[nodiscard]] KernelKind pattern_of(const Node& node) const;
  [[nodiscard]] KernelKind elementwise_pattern(const Node& node) const;
  [[nodiscard]] Task plain_task(NodeId id, Task task) const;

  // In dense_tasks.cpp.
  void add_dense(NodeId id, const Task& whole, std::vector<Task>& tasks) const;
  [[nodiscard]] Arithmetic arithmetic_of(NodeId id) const;
  [[nodiscard]] bool is_channels_last(const Node& node) const;
  void add_convolution_helpers(const Node& node, const Task& task, std::vector<Task>& tasks) const;
  void add_unfused_attention(const Node& node, const Task& whole, std::vector<Task>& tasks) const;
  void shape_convolution(const Node& node, const Step& step, Task& task) const;
  void shape_product(const Node& node, const Step& step, Task& task) const;
  void shape_attention(const Node& node, const Step& step, Task& task) const;

  const Graph& graph_;
  const Counts& counts_;
  const Timings* trace_;  ///< Those that came with the graph, if it is a trace's.
  Precision precision_;
  bool has_tf32_;
  TensorStates states_;
};

/// A node's own kernel, beside the casts and copies for it. `tasks` is not empty.
const Task& main_task(std::span<const Task> tasks);

/// Empty if the node has none of that name.
std::string_view attribute_of(const Node& node, std::string_view name);

inline double real(Count count) { return static_cast<double>(count.or_zero()); }

}  // namespace layerheat::predict
