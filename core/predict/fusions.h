// The kernels that a runtime makes of an ONNX graph, in which exporters spell layers out.
#pragma once

#include <set>
#include "core/predict/attention_sites.h"
#include "core/predict/kernels.h"

namespace layerheat::predict {

/// Returns a graph whose one node is one call of the site, as scaled_dot_product_attention.
Analysis as_one_node(const Analysis& analysis, const AttentionSite& site, DType dtype);

class Fusions {
 public:
  /// Without `fuses`, each node stays alone.
  Fusions(const Analysis& analysis, const KernelFinder& finder, bool has_tf32, bool fuses);

  /// Returns the sorted nodes of the kernel that `id` leads, or nothing if another node leads it.
  [[nodiscard]] std::vector<NodeId> led_by(NodeId id) const;
  /// Works like `KernelFinder::find`, for all nodes that `id` leads.
  bool find(NodeId id, std::vector<Kernel>& kernels) const;
  /// Returns the tensors inside fused attention, which never reach the GPU's memory.
  [[nodiscard]] std::set<TensorId> attention_scores() const;

 private:
  struct Unit {
    NodeId lead;
    std::vector<NodeId> members;
    std::optional<AttentionSite> site;
    bool is_chain = false;
  };

  /// Returns the node that computes a tensor, looking through views and changes of quantization.
  [[nodiscard]] NodeId source_of(TensorId id) const;
  /// Returns the one node that reads a node's result, looking through changes of quantization.
  [[nodiscard]] NodeId next_after(NodeId id) const;
  [[nodiscard]] NodeId only_reader_of(NodeId id) const;
  [[nodiscard]] bool is_free(NodeId id) const;
  [[nodiscard]] bool is_folded(NodeId id) const;
  [[nodiscard]] bool is_pointwise(NodeId id) const;
  Unit& unit_of(NodeId lead);
  void join(NodeId id, NodeId other);

  void mark_varying();
  void fuse_attention(const AttentionSite& site);
  void fuse_epilogue(NodeId product);
  void fuse_chain(NodeId first);
  void fuse_quantizer(NodeId id);

  /// Returns the type that a tensor is quantized to in memory, or unknown if it is not.
  [[nodiscard]] DType quantized_type(TensorId id) const;
  /// Sets the kernel's bytes to those of the tensors that enter and leave `members`.
  void set_traffic(std::vector<NodeId> members, DType computed, Kernel& kernel) const;
  void quantize(NodeId id, std::vector<Kernel>& kernels) const;

  const Analysis& analysis_;
  const Graph& graph_;
  const KernelFinder& finder_;
  bool has_tf32_;
  IdVector<TensorId, std::vector<NodeId>> readers_;
  /// Whether a tensor depends on the inputs' values. Empty if nothing is fused.
  IdVector<TensorId, char> varies_;
  IdVector<NodeId, NodeId> leads_;  ///< Unset for a node that is alone.
  std::map<NodeId, Unit> units_;
};

}  // namespace layerheat::predict
