// Finds the number format in which a node multiplied, and so the peak rate that applies to it.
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

/// Returns the format of a node in another profiler's file that computed in `dtype`, or nothing if
/// it is unknown.
std::optional<Arithmetic> arithmetic_seen(DType dtype, Kind kind,
                                          std::span<const std::string> kernels);

class ArithmeticFinder {
 public:
  ArithmeticFinder(const Graph& graph, Precision precision, std::optional<Tf32> tf32);

  /// The format of the model's floating-point type, without TF32.
  [[nodiscard]] Arithmetic usual() const { return usual_; }
  /// Returns a node's format, or nothing for a format whose peak is never measured, such as float8.
  [[nodiscard]] std::optional<Arithmetic> of(NodeId id, std::span<const std::string> kernels) const;
  /// Returns the usual format, and every other format that a node might use.
  [[nodiscard]] std::set<Arithmetic> possible() const;

 private:
  const Graph& graph_;
  DType cast_;
  Tf32 tf32_;
  Arithmetic usual_;
};

}  // namespace layerheat
