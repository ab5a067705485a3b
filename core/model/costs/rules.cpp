#include "core/model/costs/rules.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace layerheat::rules {
namespace {

Operation single(Kind kind, Rule rule, std::vector<Count> factors) {
  return {.kind = kind, .steps = {{rule, std::move(factors)}}};
}

Operation with_bias(Operation operation, Count outputs, bool bias) {
  if (bias) operation.steps.push_back({Rule::bias, {outputs}});
  return operation;
}

double along(const Shape& values, std::size_t axis) {
  if (values.empty()) return 1;
  return static_cast<double>(std::max<std::int64_t>(values[std::min(axis, values.size() - 1)], 1));
}

Geometry sliding(const Window& window) {
  Geometry geometry;
  for (std::size_t axis = 0; axis < window.kernel.size(); ++axis) {
    if (window.kernel[axis] < 1) return {};
    geometry.extent.push_back(((along(window.kernel, axis) - 1) * along(window.dilation, axis)) +
                              1);
    geometry.stride.push_back(along(window.stride, axis));
  }
  return geometry;
}

Shape kernel_of(const TensorType& weight) {
  return weight.rank() > 2 ? Shape(weight.shape->begin() + 2, weight.shape->end()) : Shape{};
}

Count log2_ceiling(Count value) {
  if (!value.known()) return value;
  return value.value() <= 1 ? 1 : std::bit_width(static_cast<std::uint64_t>(value.value() - 1));
}

/// Returns the total length of `outputs` adaptive windows. An input that two windows share counts
/// twice.
Count adaptive_reads(Count inputs, Count outputs) {
  if (!inputs.known() || !outputs.known()) return Count::unknown();
  if (outputs == 0) return 0;
  return inputs + (outputs.value() - std::gcd(inputs.value(), outputs.value()));
}

}  // namespace

Operation convolution(const TensorType& weight, const TensorType& output, bool bias,
                      Window window) {
  auto operation = single(Kind::convolution, Rule::convolution,
                          {output.elements(), weight.size(1), weight.span(2)});
  window.kernel = kernel_of(weight);
  operation.geometry = sliding(window);
  return with_bias(std::move(operation), output.elements(), bias);
}

Operation transposed_convolution(const TensorType& input, const TensorType& weight,
                                 const TensorType& output, bool bias, Window window) {
  auto operation = single(Kind::convolution, Rule::transposed_convolution,
                          {input.elements(), weight.size(1), weight.span(2)});
  window.kernel = kernel_of(weight);
  operation.geometry = sliding(window);
  auto& [extent, stride, permutation] = operation.geometry;
  for (std::size_t axis = 0; axis < extent.size(); ++axis) {
    extent[axis] = std::ceil(extent[axis] / stride[axis]);
    stride[axis] = 1 / stride[axis];
  }
  return with_bias(std::move(operation), output.elements(), bias);
}

Operation product(Count outputs, Count inner, bool bias) {
  return with_bias(single(Kind::product, Rule::product, {outputs, inner}), outputs, bias);
}

Operation attention(const Attention& sizes) {
  const Count scores = sizes.rows * sizes.keys;
  return single(Kind::attention, Rule::attention_scores, {sizes.rows, sizes.keys, sizes.key_width})
      .then(elementwise(scores, sizes.masked ? 2 : 1))
      .then(softmax(scores))
      .then(single(Kind::attention, Rule::attention_values,
                   {sizes.rows, sizes.keys, sizes.value_width}));
}

Operation attention_gradients(const Attention& sizes) {
  const Count scores = sizes.rows * sizes.keys;
  return Operation{.kind = Kind::attention}
      .then(single(Kind::attention, Rule::attention_scores,
                   {sizes.rows, sizes.keys, sizes.key_width}),
            3)
      .then(softmax(scores))
      .then(reduction(scores, 4))
      .then(single(Kind::attention, Rule::attention_values,
                   {sizes.rows, sizes.keys, sizes.value_width}),
            2);
}

Operation recurrent(Cell cell, Count positions, Count weights, Count hidden, bool bias) {
  // A gate adds its two products and applies a function; the state update follows.
  int gates = 1;
  int update = 0;
  if (cell == Cell::gru) gates = 3, update = 5;
  if (cell == Cell::lstm) gates = 4, update = 5;
  auto operation = single(Kind::recurrent, Rule::recurrent, {positions, weights});
  operation.steps.push_back({Rule::gates, {positions, hidden, (2 * gates) + update}});
  return with_bias(std::move(operation), positions * hidden * gates * 2, bias);
}

Operation batch_norm(Count elements) { return single(Kind::norm, Rule::batch_norm, {elements, 2}); }
Operation layer_norm(Count elements, bool affine) {
  return single(Kind::norm, Rule::layer_norm, {elements, affine ? 7 : 5});
}
Operation rms_norm(Count elements) { return single(Kind::norm, Rule::rms_norm, {elements, 4}); }
Operation softmax(Count elements) { return single(Kind::reduction, Rule::softmax, {elements, 5}); }

Operation pool(Pool type, const TensorType& output, const Window& window) {
  const Count size =
      window.kernel.empty() ? Count::unknown() : TensorType{{}, window.kernel}.elements();
  auto operation = single(Kind::pool, type == Pool::max ? Rule::max_pool : Rule::average_pool,
                          {output.elements(), size});
  operation.geometry = sliding(window);
  return operation;
}

Operation adaptive_pool(Pool type, const TensorType& input, const TensorType& output, int axes) {
  Count reads = axes > 0 ? input.span(0, -axes) : Count::unknown();
  Geometry geometry;
  for (int axis = -axes; axis < 0; ++axis) {
    reads *= adaptive_reads(input.size(axis), output.size(axis));
    const double ratio = static_cast<double>(input.size(axis).value()) /
                         static_cast<double>(output.size(axis).value());
    geometry.extent.push_back(std::ceil(ratio));
    geometry.stride.push_back(ratio);
  }
  const Count outputs = output.elements();
  const Count window = reads / outputs;
  const Rule rule = type == Pool::max ? Rule::max_pool : Rule::adaptive_average_pool;
  auto operation = outputs * window == reads ? single(Kind::pool, rule, {outputs, window})
                                             : single(Kind::pool, Rule::reduction, {reads, 1});
  if (reads.value() > 0) operation.geometry = std::move(geometry);
  return operation;
}

Operation elementwise(Count outputs, Count operations_each) {
  return single(Kind::elementwise, Rule::elementwise, {outputs, operations_each});
}

Operation reduction(Count inputs, Count operations_each) {
  return single(Kind::reduction, Rule::reduction, {inputs, operations_each});
}

Operation interpolation(Count outputs, int taps, int axes) {
  if (taps == 1) return {.kind = Kind::resample};
  Count points = axes < 0 ? Count::unknown() : 1;
  for (int axis = 0; axis < axes; ++axis) points *= taps;
  return single(Kind::resample, Rule::interpolation, {outputs, points, 2});
}

Operation resize(const TensorType& input, const TensorType& output, int taps) {
  auto operation =
      interpolation(output.elements(), taps, output.rank() > 2 ? output.rank() - 2 : output.rank());
  if (input.elements().value() <= 0 || output.elements().value() <= 0 ||
      input.rank() != output.rank())
    return operation;
  for (int axis = 2; axis < output.rank(); ++axis) {
    operation.geometry.extent.push_back(taps);
    operation.geometry.stride.push_back(static_cast<double>(input.size(axis).value()) /
                                        static_cast<double>(output.size(axis).value()));
  }
  return operation;
}

Operation fourier(Count transforms, Count length) {
  return single(Kind::transform, Rule::fourier, {transforms, length, log2_ceiling(length), 5});
}

Operation comparison(Count elements, Count among) {
  return single(Kind::selection, Rule::comparison, {elements, log2_ceiling(among)});
}

Operation transposition(Shape permutation) {
  return {.kind = Kind::view, .geometry = {.permutation = std::move(permutation)}};
}

}  // namespace layerheat::rules
