// The type and the memory layout that each tensor has when PyTorch runs a graph at some precision.
#pragma once

#include <map>

#include "core/model/graph/graph.h"
#include "core/timing/roofline/settings.h"

namespace layerheat::predict {

/// As much of a tensor's strides as decides which kernel runs.
struct Layout {
  static constexpr int last = -1;

  int inner = last;       ///< The axis whose elements lie side by side.
  bool permuted = false;  ///< The other axes are out of order.
  bool has_gaps = false;  ///< It is a slice.

  [[nodiscard]] bool contiguous() const { return inner == last && !permuted && !has_gaps; }
};

struct TensorState {
  DType dtype = DType::unknown;
  Layout layout;
  double elements = 0;  ///< In memory: a broadcast adds none.
  double bytes = 0;
  bool is_weight = false;  ///< It is stored, or a view of what is.
};

class TensorStates {
 public:
  TensorStates(const Graph& graph, Precision precision);

  [[nodiscard]] const TensorState& operator[](TensorId id) const { return states_[id]; }
  /// The type to which autocast converts the node's floats; unknown if it leaves them.
  [[nodiscard]] DType autocast_type(const Node& node) const;
  /// The type that the node computes in.
  [[nodiscard]] DType working_type(const Node& node) const;

 private:
  [[nodiscard]] Layout layout_of(const Node& node, const TensorType& output) const;
  [[nodiscard]] Layout layout_of_view(const Node& node, const TensorType& output) const;
  void take_latest_types(const Node& node, const std::map<double, DType>& latest_of_size);
  void set(TensorId id, DType dtype);

  const Graph& graph_;
  Precision precision_;
  IdVector<TensorId, TensorState> states_;
};

/// In lower case, without its namespace, the underscores around it, or a domain.
std::string plain_operator(const Node& node);
/// A trace gives the sizes in a list of tensors, but no types. They get that of the node before.
bool joins_untyped_tensors(const Graph& graph, const Node& node);
/// Whether its source says so. Other nodes follow their inputs.
bool says_channels_last(const Node& node);
/// A trace in float32 has no edges along which autocast's types could be followed. So an input
/// takes the type of the latest result of its size.
bool guesses_autocast(const Graph& graph, Precision precision);
double bytes_each(DType dtype);

}  // namespace layerheat::predict
