// The kernels that PyTorch's eager mode would launch for each node, whatever the GPU.
#pragma once

#include <span>

#include "core/predict/tensor_states.h"
#include "core/timing/analysis/analysis.h"

namespace layerheat::predict {

/// About how many operations a kernel spends on the address of each element that it moves.
constexpr double operations_per_move = 8;

/// One kernel, or several of one kind. Its figures cover all calls of its node.
struct Kernel {
  KernelKind kind = KernelKind::elementwise;
  /// The number format whose peak rate bounds the kernel.
  Arithmetic arithmetic = Arithmetic::float32;
  bool half = false;        ///< True if its tensors have 16 bits or fewer.
  double operations = 0;    ///< Includes the operations on the padding of tiles.
  double bytes = 0;         ///< Read and written.
  double weight_bytes = 0;  ///< The part of `bytes` that is weights, which are never in the cache.
  double count = 1;         ///< How many kernels of this kind run.
  /// The host's work per kernel, relative to an operator that launches one kernel.
  double launches = 1;
  double blocks = 0;  ///< The number of thread blocks, if their size is fixed; otherwise 0.
  double saving = 1;  ///< The factor by which a method for float32 alone has cut `operations`.

  /// Makes the figures of one call those of several.
  void repeat(double calls) {
    for (double* figure : {&operations, &bytes, &weight_bytes, &count}) *figure *= calls;
  }
};

/// Returns the factor by which short rows add to a norm's work. Each row takes a whole thread
/// block.
double norm_padding(double row);

class KernelFinder {
 public:
  /// `has_tf32` says whether the target GPU supports TF32.
  KernelFinder(const Analysis& analysis, Precision precision, bool has_tf32)
      : graph_(analysis.graph),
        counts_(analysis.counts),
        trace_(own_timings(analysis)),
        precision_(precision),
        has_tf32_(has_tf32),
        states_(analysis.graph, precision) {}

  /// Replaces `kernels` with the node's kernels. Returns false if the node's cost is unknown.
  bool find(NodeId id, std::vector<Kernel>& kernels) const;

  [[nodiscard]] const TensorStates& states() const { return states_; }
  [[nodiscard]] Precision precision() const { return precision_; }

 private:
  static const Timings* own_timings(const Analysis& analysis);
  [[nodiscard]] const TensorType& type_of(const std::vector<TensorId>& tensors,
                                          std::size_t index) const;
  /// Adds the casts and copies that run before the node's own kernel. Returns that kernel, with its
  /// memory traffic filled in.
  Kernel prepare(NodeId id, std::vector<Kernel>& kernels) const;
  [[nodiscard]] bool needs_contiguous(const Node& node, TensorId input) const;
  [[nodiscard]] KernelKind kind_of(const Node& node) const;
  [[nodiscard]] KernelKind elementwise_kind(const Node& node) const;
  [[nodiscard]] Kernel plain_kernel(NodeId id, Kernel kernel) const;

  // Defined in dense_kernels.cpp.
  void add_dense(NodeId id, const Kernel& whole, std::vector<Kernel>& kernels) const;
  [[nodiscard]] Arithmetic arithmetic_of(NodeId id) const;
  [[nodiscard]] bool is_channels_last(const Node& node) const;
  void add_convolution_helpers(const Node& node, const Kernel& kernel,
                               std::vector<Kernel>& kernels) const;
  void add_unfused_attention(const Node& node, const Kernel& whole,
                             std::vector<Kernel>& kernels) const;
  void shape_convolution(const Node& node, const CostStep& step, Kernel& kernel) const;
  void shape_product(const Node& node, const CostStep& step, Kernel& kernel) const;
  static void add_narrow_loads(const CostStep& step, const TensorType& output,
                               std::vector<Kernel>& kernels);
  void shape_attention(const Node& node, const CostStep& step, Kernel& kernel) const;

  const Graph& graph_;
  const Counts& counts_;
  const Timings* trace_;  ///< The trace's timings, if the graph comes from a trace; otherwise null.
  Precision precision_;
  bool has_tf32_;
  TensorStates states_;
};

/// Returns a node's own kernel, as opposed to the casts and copies around it. `kernels` must not be
/// empty.
const Kernel& main_kernel(std::span<const Kernel> kernels);

/// One warp keeps a short row in its registers. A long row takes a block of threads, which reads it
/// three times.
KernelKind softmax_kind(double row);

inline double real(Count count) { return static_cast<double>(count.or_zero()); }

}  // namespace layerheat::predict
