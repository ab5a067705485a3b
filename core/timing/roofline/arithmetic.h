// Tells in which number format a node multiplied, and so which peak it is held against.
#pragma once

#include <set>
#include <span>

#include "core/model/graph/graph.h"
#include "core/timing/roofline/limits.h"
#include "core/timing/roofline/settings.h"

namespace layerheat {

/// Whether the name of an operator or a kernel says that it multiplies integers.
bool names_integer_kernel(std::string_view name);

/// Whether the node multiplies by a weight that it reads through ONNX's DequantizeLinear.
bool has_dequantized_weight(const Graph& graph, NodeId node);
/// The type that most of a graph's floating-point weights have; float32 if it has none.
DType float_type_of(const Graph& graph);

/// Of a node in another profiler's file, which computed in `dtype`. Absent if that is unknown.
std::optional<Arithmetic> arithmetic_seen(DType dtype, Kind kind,
                                          std::span<const std::string> kernels);

class ArithmeticFinder {
 public:
  ArithmeticFinder(const Graph& graph, Precision precision, std::optional<Tf32> tf32);

  /// That of the model's floating-point type, with no TF32.
  [[nodiscard]] Arithmetic usual() const { return usual_; }
  /// Absent for a format whose peak is never measured, such as float8.
  [[nodiscard]] std::optional<Arithmetic> of(NodeId id, std::span<const std::string> kernels) const;
  /// The usual one, and every other that a node may turn out to use.
  [[nodiscard]] std::set<Arithmetic> possible() const;

 private:
  const Graph& graph_;
  DType cast_;
  Tf32 tf32_;
  Arithmetic usual_;
};

}  // namespace layerheat
