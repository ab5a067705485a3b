// The cost rules, each written once for all formats. docs/counting.md states them in words.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/message.h"
#include "core/model/graph/operation.h"
#include "core/model/graph/tensor_type.h"

namespace layerheat::rules {

/// A sliding window; a missing stride or dilation is 1, and a single one holds for every axis.
struct Window {
  Shape kernel;
  Shape stride;
  Shape dilation;
};

/// `weight` is output channels × input channels per group × kernel; `window.kernel` is not read.
Operation convolution(const TensorType& weight, const TensorType& output, bool bias,
                      Window window = {});
/// `weight` is input channels × output channels per group × kernel.
Operation transposed_convolution(const TensorType& input, const TensorType& weight,
                                 const TensorType& output, bool bias, Window window = {});
Operation product(Count outputs, Count inner, bool bias = false);
/// Contracts the operands from left to right; an axis that only one operand has is summed first.
Operation einsum(std::string_view equation, std::span<const TensorType> operands);

struct Attention {
  Count rows;  ///< Batch × heads × queries.
  Count keys;
  Count key_width;
  Count value_width;
  bool masked = false;
};
Operation attention(const Attention& sizes);
/// The backward pass of a fused attention kernel: the scores again, and four products for the
/// gradients.
Operation attention_gradients(const Attention& sizes);

enum class Cell : std::uint8_t { plain, gru, lstm };
/// One direction of one layer. `weights` is the number of elements in all of its matrices.
Operation recurrent(Cell cell, Count positions, Count weights, Count hidden, bool bias);

Operation batch_norm(Count elements);
/// Also serves group norm, instance norm, and any other norm that computes its own statistics.
Operation layer_norm(Count elements, bool affine = true);
Operation rms_norm(Count elements);
Operation softmax(Count elements);

enum class Pool : std::uint8_t { max, average };
Operation pool(Pool type, const TensorType& output, const Window& window);
/// Windows follow from the sizes of the last `axes` axes, as in PyTorch; they may overlap.
Operation adaptive_pool(Pool type, const TensorType& input, const TensorType& output, int axes);

Operation elementwise(Count outputs, Count operations_each = 1);
Operation reduction(Count inputs, Count operations_each = 1);
/// `taps` is 1 for nearest, 2 for linear and 4 for cubic interpolation, on each of `axes` axes.
Operation interpolation(Count outputs, int taps, int axes);
/// Like `interpolation` over the axes after batch and channel, and also records the resize's
/// geometry.
Operation resize(const TensorType& input, const TensorType& output, int taps);
Operation fourier(Count transforms, Count length);
/// Sorting or searching: each element takes part in log2(`among`) comparisons.
Operation comparison(Count elements, Count among);
Operation transposition(Shape permutation);

/// Operations per output of the activation functions that take more than one.
constexpr int silu_operations = 2;
constexpr int hard_swish_operations = 2;
constexpr int mish_operations = 3;
constexpr int gelu_operations = 5;
/// Operations per weight of a fused optimizer: as many as its unfused form takes, with weight
/// decay.
constexpr int adam_operations = 12;
constexpr int sgd_operations = 4;
/// Quantizing and dequantizing each take a scale and a shift.
constexpr int quantize_operations = 2;

bool is_dense(Rule rule);
/// The product of a step's factors over all its repeats: MACs if it is dense, else operations.
Count amount(const CostStep& step);
Count macs(const Operation& operation);
Count flops(const Operation& operation);
/// Returns one line of text per step, with its numbers filled in.
std::vector<Message> formula(const Operation& operation);

}  // namespace layerheat::rules
