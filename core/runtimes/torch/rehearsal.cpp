#include "core/runtimes/torch/rehearsal.h"

#include <ATen/ops/_cudnn_rnn_flatten_weight.h>
#include <ATen/ops/_use_cudnn_rnn_flatten_weight.h>
#include <ATen/ops/cudnn_is_acceptable.h>

#include <algorithm>

#include "core/runtimes/torch/tensors.h"

namespace layerheat::torch_runtime {
namespace {

void flatten_weights(const std::string& op, c10::ArrayRef<c10::IValue> arguments) {
  // Each cell with its number of gates, in the order of cuDNN's mode numbers.
  constexpr std::array<std::pair<std::string_view, std::int64_t>, 4> cells{
      {{"aten::rnn_relu", 1}, {"aten::rnn_tanh", 1}, {"aten::lstm", 4}, {"aten::gru", 3}}};
  const auto* const cell =
      std::ranges::find(cells, op, [](const auto& each) { return each.first; });
  if (cell == cells.end()) return;
  // Both overloads continue with params, has_biases, num_layers, dropout, train, bidirectional.
  const auto rest = arguments.slice(arguments.at(3).isList() ? 3 : 2);
  const std::vector<at::Tensor> weights = tensors_in(rest.at(0));
  if (weights.size() < 2 || weights.front().is_alias_of(weights.back()) ||
      !std::ranges::all_of(weights,
                           [](const at::Tensor& each) { return at::cudnn_is_acceptable(each); }) ||
      !at::_use_cudnn_rnn_flatten_weight())
    return;
  const std::int64_t layers = rest.at(2).toInt();
  const bool both_ways = rest.at(5).toBool();
  const std::int64_t hidden = weights[0].size(0) / cell->second;
  const std::int64_t projected = weights[1].size(1) == hidden ? 0 : weights[1].size(1);
  at::_cudnn_rnn_flatten_weight(weights, std::ssize(weights) / layers / (both_ways ? 2 : 1),
                                weights[0].size(1), cell - cells.begin(), hidden, projected, layers,
                                false, both_ways);
}

class Rehearsal final : public Probe {
 public:
  explicit Rehearsal(const Graph& graph) : graph_(graph) {}

  [[nodiscard]] bool wants_values() const override { return true; }
  void enter(std::int32_t node, c10::ArrayRef<c10::IValue> inputs) override {
    flatten_weights(graph_.nodes[NodeId(node)].op, inputs);
    note(node, inputs);
  }
  void leave(std::int32_t node, c10::ArrayRef<c10::IValue> outputs) override {
    note(node, outputs);
  }

  [[nodiscard]] std::set<std::int32_t> host_nodes() && {
    std::erase_if(with_data_, [&](std::int32_t node) {
      return on_gpu_.contains(node) || !writes_memory(graph_.nodes[NodeId(node)].kind());
    });
    return std::move(with_data_);
  }

 private:
  /// A node with only scalars is a trace's arithmetic on sizes, which counts as part of launching
  /// the next kernel.
  void note(std::int32_t node, c10::ArrayRef<c10::IValue> values) {
    for (const at::Tensor& tensor : tensors_in(values)) {
      if (!tensor.is_cpu()) on_gpu_.insert(node);
      if (tensor.dim() > 0) with_data_.insert(node);
    }
  }

  const Graph& graph_;
  std::set<std::int32_t> on_gpu_;
  std::set<std::int32_t> with_data_;
};

}  // namespace

std::set<std::int32_t> rehearse(Runnable& model, const Target& target) {
  Rehearsal rehearsal(model.graph());
  model.reset();
  model.run(&rehearsal);
  // Resets the state that later runs restore, so that the weights stay flat.
  model.move_to(target);
  return std::move(rehearsal).host_nodes();
}

}  // namespace layerheat::torch_runtime
