// The small vocabulary into which every importer translates its operators.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/base/count.h"
#include "core/base/enum_names.h"

namespace layerheat {

enum class Kind : std::uint8_t {
  unknown,  ///< No rule: its arithmetic cannot be counted.
  convolution,
  product,
  attention,
  recurrent,
  norm,
  pool,
  elementwise,
  reduction,
  resample,
  transform,
  selection,  ///< Sorting and searching.
  embedding,  ///< A look-up in a table of weights.
  movement,   ///< Writes a copy or a fill, with no arithmetic.
  view,       ///< Shares the memory of its input.
  shape,      ///< Arithmetic on sizes.
  constant,   ///< Holds a stored value.
  control,    ///< A branch, a loop or a container; the nodes inside carry the cost.
};

/// False for views, shape arithmetic, constants and control flow.
bool writes_memory(Kind kind);

/// The first seven rules count multiply-accumulates, and the others count plain operations.
enum class Rule : std::uint8_t {
  convolution,
  transposed_convolution,
  product,
  sparse_product,
  attention_scores,
  attention_values,
  recurrent,
  bias,
  gates,
  elementwise,
  softmax,
  batch_norm,
  layer_norm,
  rms_norm,
  max_pool,
  average_pool,
  adaptive_average_pool,
  reduction,
  interpolation,
  fourier,
  comparison,
  uncounted,  ///< The kind was told from a kernel's name, which gives no counts.
};

/// One term of a node's cost: the product of its factors, multiplied by `times`.
struct CostStep {
  Rule rule = Rule::elementwise;
  std::vector<Count> factors;
  Count times = 1;
};

/// How an operator moves over the trailing (spatial) axes; it gives the receptive field.
struct Geometry {
  std::vector<double> extent;  ///< Input positions that one output reads, per axis.
  std::vector<double> stride;  ///< Input positions between two outputs; below 1 when upsampling.
  std::vector<std::int64_t>
      permutation;  ///< For a transposition, the input axis of each output axis.
};

/// An operand of which an operator reads only some elements, as a look-up does.
struct PartialRead {
  int operand = -1;  ///< The index among the tensor arguments; -1 if all are read whole.
  Count elements;
};

/// What decides which kernel PyTorch takes for an operator, beside the operands' shapes and types.
struct KernelHints {
  bool causal = false;         ///< Attention masks the later positions.
  bool channels_last = false;  ///< A convolution's operands lie in memory with the channels last.
  bool batch_first = false;    ///< A recurrent layer's input has the batch before the time.
  std::int64_t window = 0;     ///< The positions that sliding attention sees; 0 for all.
  std::int32_t kernels = 1;  ///< More than 1 if the node stands for several kernels of eager mode.

  bool operator==(const KernelHints&) const = default;
};

/// What one call of an operator does.
struct Operation {
  Kind kind = Kind::unknown;
  std::vector<CostStep> steps;
  Geometry geometry;
  bool in_place = false;
  bool copies = false;  ///< True for a view for which the runtime makes a copy anyway.
  PartialRead partial;  ///< `GraphBuilder` consumes it, so a graph's nodes do not have it.
  KernelHints hints;

  [[nodiscard]] bool told_by_name() const {
    return !steps.empty() && steps[0].rule == Rule::uncounted;
  }
  /// Appends the steps of a part of a composite operator.
  Operation& then(const Operation& part, Count times = 1);
};

}  // namespace layerheat
