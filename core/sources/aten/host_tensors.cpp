#include "core/sources/aten/host_tensors.h"

#include <algorithm>

#include "core/base/name_table.h"

namespace layerheat::aten {
namespace {

struct Part {
  bool has_weight = false;
  bool has_input = false;
  bool has_float_input = false;
  bool fixed_to_host = false;
  bool wanted_on_host = false;
};

class Parts {
 public:
  Parts(const Graph& graph, const std::map<NodeId, Move>& moves)
      : graph_(graph), parts_(graph.tensors.size()), scalar_(graph.tensors.size()) {
    for (const TensorId id : graph.tensors.ids()) {
      const Tensor& tensor = graph.tensors[id];
      leaders_.push_back(id);
      scalar_[id] = tensor.type.shape && tensor.type.shape->empty();
    }
    for (const NodeId id : graph.nodes.ids()) {
      if (!moves.contains(id)) join(graph.nodes[id]);
    }
    for (const TensorId id : graph.tensors.ids()) {
      const Tensor& tensor = graph.tensors[id];
      Part& part = of(id);
      part.has_weight |= tensor.role == Role::param || tensor.role == Role::buffer;
      part.has_input |= tensor.role == Role::input;
      part.has_float_input |= tensor.role == Role::input && is_float(tensor.type.dtype);
    }
    for (const TensorId id : host_arguments_) of(id).wanted_on_host = true;
  }

  Part& of(TensorId id) { return parts_[leader(id)]; }

 private:
  TensorId leader(TensorId id) {
    while (leaders_[id] != id) id = leaders_[id] = leaders_[leaders_[id]];
    return id;
  }

  /// Takes out the arguments that must be on the CPU: a packed sequence's lengths, and a split's
  /// indices.
  void take_host_arguments(const Node& node, std::vector<TensorId>& tensors) {
    const auto take = [&](const std::vector<TensorId>& from) {
      if (from.size() < 2) return;
      host_arguments_.push_back(from[1]);
      std::erase(tensors, from[1]);
    };
    const bool packs = node.op.ends_with("_sequence");
    if (packs || node.op == "aten::tensor_split") take(node.inputs);
    if (packs) take(node.outputs);
    // Only the packed form of a recurrent layer takes lengths.
    if (node.kind() == Kind::recurrent && node.inputs.size() > 1 &&
        std::ranges::count(host_arguments_, node.inputs[1]) > 0)
      take(node.inputs);
  }

  void join(const Node& node) {
    const auto is_scalar = [&](TensorId id) -> bool { return scalar_[id]; };
    // Detect a trace's arithmetic on sizes by its operators, since the graph may have no shapes.
    const bool makes_scalars = node.op == "prim::NumToTensor" ||
                               (node.kind() == Kind::elementwise && !node.inputs.empty() &&
                                std::ranges::all_of(node.inputs, is_scalar));
    for (const TensorId id : node.outputs) scalar_[id] = scalar_[id] || makes_scalars;
    std::vector<TensorId> tensors = node.inputs;
    tensors.insert(tensors.end(), node.outputs.begin(), node.outputs.end());
    if (!host_argument(node.op).empty()) take_host_arguments(node, tensors);
    // A scalar on the CPU can be combined with tensors of any device.
    if (!std::ranges::all_of(tensors, is_scalar)) {
      std::erase_if(tensors, [&](TensorId id) {
        return is_scalar(id) && !graph_.tensors[id].varies &&
               graph_.tensors[id].role != Role::param;
      });
    }
    for (const TensorId id : tensors) leaders_[leader(id)] = leader(tensors[0]);
  }

  const Graph& graph_;
  IdVector<TensorId, TensorId> leaders_;
  IdVector<TensorId, Part> parts_;
  IdVector<TensorId, bool> scalar_;
  std::vector<TensorId> host_arguments_;
};

/// Returns the constants that stand for Python's numbers, which a trace stores as scalars of the
/// widest type. A scalar that a reader expands to more dimensions counts as data.
std::set<TensorId> python_numbers(const Graph& graph) {
  std::set<TensorId> numbers;
  for (const TensorId id : graph.tensors.ids()) {
    const Tensor& tensor = graph.tensors[id];
    const DType dtype = tensor.type.dtype;
    if (tensor.role == Role::constant && tensor.type.shape == Shape{} &&
        (dtype == DType::int64 || dtype == DType::float64 || dtype == DType::boolean ||
         dtype == DType::complex128))
      numbers.insert(id);
  }
  for (const Node& node : graph.nodes) {
    if (node.kind() == Kind::embedding || one_of(node.op, "aten::stack aten::index_select")) {
      for (const TensorId input : node.inputs) numbers.erase(input);
    } else if (!node.inputs.empty() &&
               (node.kind() == Kind::view || node.kind() == Kind::movement)) {
      numbers.erase(node.inputs[0]);
    }
  }
  return numbers;
}

}  // namespace

std::string_view host_argument(std::string_view op) {
  if (op == "aten::_pack_padded_sequence") return "lengths";
  if (op == "aten::tensor_split") return "tensor_indices_or_sections";
  return one_of(op, "aten::_pad_packed_sequence aten::lstm aten::gru aten::rnn_tanh aten::rnn_relu")
             ? "batch_sizes"
             : "";
}

std::set<TensorId> host_tensors(const Graph& graph, const std::map<NodeId, Move>& moves) {
  Parts parts(graph, moves);
  for (const auto& [id, move] : moves) {
    for (const TensorId output : graph.nodes[id].outputs) {
      parts.of(output).wanted_on_host |= move != Move::to_model;
      parts.of(output).fixed_to_host |= move == Move::fixed_to_host;
    }
  }
  std::set<TensorId> found = python_numbers(graph);
  for (const TensorId id : graph.tensors.ids()) {
    const Part& part = parts.of(id);
    // The tensors in a tuple look like one part, which then reaches back to an input.
    const bool takes_weights = part.fixed_to_host && !part.has_input;
    if (part.wanted_on_host && (takes_weights || !part.has_weight) && !part.has_float_input)
      found.insert(id);
  }
  return found;
}

}  // namespace layerheat::aten
