// The type and the memory layout that each tensor has when PyTorch runs a graph at some precision.
#pragma once

#include <map>

#include "core/model/graph/graph.h"
#include "core/timing/roofline/settings.h"

namespace layerheat::predict {

/// The facts about a tensor's strides that decide which kernel runs.
struct Layout {
  static constexpr int last = -1;

  int inner = last;       ///< The axis with stride 1.
  bool permuted = false;  ///< True if the other axes are out of order.
  bool has_gaps = false;  ///< True for a slice of a larger tensor.

  [[nodiscard]] bool contiguous() const { return inner == last && !permuted && !has_gaps; }
};

struct TensorState {
  DType dtype = DType::unknown;
  Layout layout;
  double elements = 0;  ///< The elements in memory; broadcasting adds none.
  double bytes = 0;
  bool is_weight = false;  ///< True for a stored tensor, or a view of one.
};

class TensorStates {
 public:
  TensorStates(const Graph& graph, Precision precision);

  [[nodiscard]] const TensorState& operator[](TensorId id) const { return states_[id]; }
  /// The type to which autocast converts the node's float inputs, or unknown if it converts none.
  [[nodiscard]] DType autocast_type(const Node& node) const;
  /// The type that the node computes in.
  [[nodiscard]] DType compute_type(const Node& node) const;

 private:
  [[nodiscard]] Layout layout_of(const Node& node, const TensorType& output) const;
  [[nodiscard]] Layout layout_of_view(const Node& node, const TensorType& output) const;
  void take_latest_types(const Node& node, const std::map<double, DType>& latest_of_size);
  void set(TensorId id, DType dtype);

  const Graph& graph_;
  Precision precision_;
  IdVector<TensorId, TensorState> states_;
};

/// True for cat and stack.
bool joins_tensors(const Node& node);
/// Whether the node is a trace's cat or stack. A trace records the sizes of a list of tensors but
/// not their types, so they get the type of the node before.
bool joins_untyped_tensors(const Graph& graph, const Node& node);
/// Whether autocast's types must be guessed. A float32 trace has no edges to follow them along, so
/// each input takes the type of the latest result of the same size.
bool guesses_autocast(const Graph& graph, Precision precision);
double bytes_each(DType dtype);

}  // namespace layerheat::predict
