// Builds the graph of a TorchScript method from a real run. If the run fails, the remaining nodes
// come from the code.
#pragma once

#include "core/runtimes/torch/decomposer.h"
#include "core/runtimes/torch/script_arguments.h"
#include "core/runtimes/torch/script_graph.h"
#include "core/runtimes/torch/tensor_registry.h"
#include "core/sources/aten/call.h"

namespace layerheat::torch_runtime {

class ScriptImporter final : public Probe {
 public:
  ScriptImporter(const ScriptGraph& script, GraphBuilder& builder, TensorRegistry& registry)
      : script_(script), builder_(builder), registry_(registry), nodes_(script.sites().size()) {}

  /// Runs the method once. On failure, returns where and why; the nodes before that point are in
  /// the graph.
  std::optional<Message> trace(const torch::jit::Module& module,
                               std::vector<c10::IValue> arguments);
  /// Adds the nodes that `trace` did not reach, with unknown shapes. Defined in script_outline.cpp.
  void outline(const torch::jit::Module& module, const ScriptArguments& arguments);

  /// Each site's node. The id is invalid for a site that is not in the graph.
  [[nodiscard]] const std::vector<NodeId>& nodes() const { return nodes_; }
  /// The operator that was running when `trace` failed.
  [[nodiscard]] std::string failed_op() const { return open_site_ ? call_.op : ""; }

  [[nodiscard]] bool wants_values() const override { return true; }
  void enter(std::int32_t site, c10::ArrayRef<c10::IValue> inputs) override;
  void leave(std::int32_t site, c10::ArrayRef<c10::IValue> outputs) override;

 private:
  friend class Outliner;

  NodeId node_at(std::size_t site, const aten::Call& call);
  /// Adds the forward tensors that a backward pass has read to the current call's operands.
  void add_saved_tensors(const std::vector<at::Tensor>& read);
  /// Warns if the call's result decides sizes or branches.
  void note_steering(NodeId id);

  const ScriptGraph& script_;
  GraphBuilder& builder_;
  TensorRegistry& registry_;
  std::vector<NodeId> nodes_;
  std::set<TensorId> drawn_;  ///< The tensors that depend on random numbers.

  // The call that is running.
  std::optional<std::size_t> open_site_;
  aten::Call call_;
  std::vector<at::Tensor> tensors_;
  std::vector<Operand> operands_;
  std::optional<Decomposer> decomposer_;
};

}  // namespace layerheat::torch_runtime
