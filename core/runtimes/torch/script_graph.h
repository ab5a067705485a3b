// A method of a TorchScript module as one flat graph, which the stock interpreter can run under a
// probe.
#pragma once

#include <torch/csrc/jit/api/module.h>
#include <torch/csrc/jit/runtime/interpreter.h>

#include <set>

#include "core/runtimes/torch/runnable.h"
#include "core/sources/aten/host_tensors.h"

namespace layerheat::torch_runtime {

class ScriptGraph {
 public:
  /// A place in the code that makes or changes tensors.
  struct Site {
    torch::jit::Node* node;
    std::string op;
    std::string module;
    std::optional<aten::Move> move;
  };

  ScriptGraph(const torch::jit::Module& module, const std::string& method);

  [[nodiscard]] torch::jit::Graph& graph() const { return *graph_; }
  [[nodiscard]] const std::vector<Site>& sites() const { return sites_; }
  [[nodiscard]] std::vector<at::Tensor> constant_tensors() const;
  /// Whether the code calls one of `operators`, a list of bare names separated by spaces.
  [[nodiscard]] bool calls(std::string_view operators) const;
  /// Whether the code reads tensors' values in a way that `ShapesOnly` would not see.
  [[nodiscard]] bool needs_values() const;

  /// A trace bakes in the device, the types and cuDNN's settings; this changes them to the
  /// target's. The sites in `on_host` keep the CPU as their device.
  void retarget(const Target& target, const std::set<std::size_t>& on_host);

  /// Compiles the graph with markers that call the probe. `labels` has the number that the probe
  /// gets for each site; a site with -1 or no entry is not marked. No optimization runs, so each
  /// site stays one call.
  [[nodiscard]] torch::jit::Code compile(const std::vector<std::int32_t>& labels,
                                         bool with_values) const;
  /// `stack` holds the module and the arguments before the call, and the result after it.
  void run(const torch::jit::Code& code, torch::jit::Stack& stack, Probe* probe) const;

 private:
  void separate_devices();
  void fetch_host_arguments();

  std::shared_ptr<torch::jit::Graph> graph_;
  std::vector<Site> sites_;
  bool differentiates_ = false;
  /// The constants that name the model's device, each with its reader if only one site reads it.
  std::map<torch::jit::Node*, std::optional<std::size_t>> devices_;
};

}  // namespace layerheat::torch_runtime
