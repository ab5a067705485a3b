// The shapes and checks that the standard's inference functions leave out.
#include "core/sources/onnx/shapes.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/base/name_table.h"

namespace layerheat::onnx_import {
namespace {

void expect_size(Count got, Count wanted, const Message& what) {
  if (got.known() && wanted.known() && got != wanted)
    throw ShapeMismatch(say("it expects {} {}, not {}", wanted.value(), what, got.value()));
}

/// libonnx divides by strides and indexes by axes without validating them.
void check_attributes(const Call& call) {
  for (const char* name : {"strides", "dilations", "kernel_shape"}) {
    if (std::ranges::any_of(call.integers(name), [](auto value) { return value < 1; }))
      throw ShapeMismatch(say("its {} must be positive", name));
  }
  for (const char* name : {"group", "blocksize", "num_outputs", "q_num_heads", "kv_num_heads"}) {
    if (call.integer(name, 1) < 1) throw ShapeMismatch(say("its {} must be positive", name));
  }
  if (call.attribute("axis") != nullptr && call.in(0).shape && !call.op.contains("uantizeLinear") &&
      call.op != "QLinearConcat") {
    const int more = one_of(call.op, "Flatten OneHot Unique") ? 1 : 0;
    axis_in(call.integer("axis"), std::max(call.in(0).rank() + more, call.opset < 11 ? 2 : 1));
  }
}

void check_inputs(const Call& call) {
  if (call.op == "MatMul")
    expect_size(call.in(0).size(-1), call.in(1).size(call.in(1).rank() == 1 ? 0 : -2),
                say("features"));
  if (call.op == "Conv")
    expect_size(call.in(0).size(1), call.in(1).size(1) * call.integer("group", 1),
                say("input channels"));
  if (call.op == "ConvTranspose")
    expect_size(call.in(0).size(1), call.in(1).size(0), say("input channels"));
  if (call.op == "Gemm") {
    expect_size(call.in(0).size(call.integer("transA") != 0 ? 0 : 1),
                call.in(1).size(call.integer("transB") != 0 ? 1 : 0), say("features"));
  }
  if (one_of(call.op, "LSTM GRU RNN"))
    expect_size(call.in(0).size(2), call.in(1).size(2), say("features"));
}

void check_outputs(const Call& call) {
  if (call.op == "Reshape")
    expect_size(call.in(0).elements(), call.out().elements(), say("elements"));
  if (one_of(call.op, "Conv MaxPool AveragePool") && call.out().span(2) == 0 &&
      call.in(0).span(2).value() > 0) {
    throw ShapeMismatch(say("its input is smaller than its window"));
  }
}

void keep_shape(Call& call) {
  if (!call.out().shape)
    call.set(0, {call.out().dtype == DType::unknown ? call.in(0).dtype : call.out().dtype,
                 call.in(0).shape});
}

/// Gives the output unknown sizes, and the rank that the length of a shape input implies.
template <std::size_t Slot>
void keep_rank_of_sizes(Call& call) {
  const Count rank = call.in(Slot).size(0);
  if (!call.out().shape && rank.known() && rank.value() <= 64) {
    call.outputs[0].type.shape = Shape(static_cast<std::size_t>(rank.value()), -1);
  }
}

void keep_rank(Call& call) {
  if (!call.out().shape && call.in(0).shape)
    call.outputs[0].type.shape = Shape(call.in(0).shape->size(), -1);
}

/// Where the bounds depend on data, the axes that are not sliced keep their sizes.
void slice(Call& call) {
  const auto axes = call.list("axes", 3);
  if (call.out().complete() || !call.in(0).shape || !axes || axes->empty()) return;
  if (call.input(1).integers() && call.input(2).integers() &&
      (!call.has(4) || call.input(4).integers()))
    return;
  Shape shape = *call.in(0).shape;
  for (const auto axis : *axes) shape[axis_in(axis, call.in(0).rank())] = -1;
  call.outputs[0].type.shape = shape;
}

void range(Call& call) {
  const auto start = call.input(0).number();
  const auto limit = call.input(1).number();
  const auto step = call.input(2).number();
  if (step == 0) throw ShapeMismatch(say("its step is 0"));
  const auto steps =
      start && limit && step
          ? std::ceil(static_cast<double>(*limit - *start) / static_cast<double>(*step))
          : NAN;
  call.set(0, {call.in(0).dtype,
               Shape{steps < 1e18 ? static_cast<std::int64_t>(std::max(steps, 0.0)) : -1}});
}

void non_zero(Call& call) {
  const auto values = call.input(0).elements;
  if (!values || std::ranges::any_of(*values, [](auto value) { return std::isnan(value); })) return;
  call.outputs[0].type.shape = {
      std::max(call.in(0).rank(), 1),
      std::ranges::count_if(*values, [](auto value) { return value != 0; })};
}

/// libonnx takes `onesided` to be off by default, but the specification has it on.
void short_time_fourier(Call& call) {
  const Count step = static_cast<std::int64_t>(call.input(1).number().value_or(-1));
  const Count length = call.has(3) ? static_cast<std::int64_t>(call.input(3).number().value_or(-1))
                                   : call.in(2).size(0);
  const Count signal = call.in(0).size(1);
  const Count frames = signal.known() && length.known()
                           ? (Count(signal.value() - length.value()) / step) + 1
                           : Count::unknown();
  const Count bins = call.integer("onesided", 1) != 0 ? (length / 2) + 1 : length;
  call.set(0,
           {call.in(0).dtype, Shape{call.in(0).size(0).value(), frames.value(), bins.value(), 2}});
}

void compress(Call& call) {
  const auto condition = call.input(1).integers();
  if (!condition || !call.in(0).shape) return;
  const auto kept = std::ranges::count_if(*condition, [](auto flag) { return flag != 0; });
  Shape shape{kept};
  if (call.attribute("axis") != nullptr) {
    shape = *call.in(0).shape;
    shape[axis_in(call.integer("axis"), call.in(0).rank())] = kept;
  }
  call.outputs[0].type.shape = shape;
}

void max_unpool(Call& call) {
  if (const auto shape = call.input(2).integers()) call.outputs[0].type.shape = shape;
}

/// Runtimes drop a last window that would start in the padding; older opsets' inference keeps it.
void pool(Call& call) {
  if (call.integer("ceil_mode") == 0 || !call.out().complete() || !call.in(0).complete()) return;
  const Shape strides = call.integers("strides");
  const Shape pads = call.integers("pads");
  Shape shape = *call.out().shape;
  for (std::size_t axis = 0; axis + 2 < shape.size(); ++axis) {
    const std::int64_t last_start =
        (shape[axis + 2] - 1) * (axis < strides.size() ? strides[axis] : 1);
    if (last_start >= call.in(0).shape->at(axis + 2) + (axis < pads.size() ? pads[axis] : 0))
      --shape[axis + 2];
  }
  for (Value& output : call.outputs) output.type.shape = shape;
}

/// Runtimes scale in single precision, where 10 × 0.7 is 7, but libonnx's inference gets 6.
void resize(Call& call) {
  keep_rank(call);
  const auto& scales = call.input(call.op == "Upsample" || call.opset < 11 ? 1 : 2).elements;
  if (!scales || !call.out().complete() || !call.in(0).complete()) return;
  const Shape axes = call.integers("axes");
  for (std::size_t index = 0; index < scales->size(); ++index) {
    const std::size_t axis = axis_in(
        index < axes.size() ? axes[index] : static_cast<std::int64_t>(index), call.out().rank());
    const float size =
        static_cast<float>(call.in(0).shape->at(axis)) * static_cast<float>((*scales)[index]);
    if (size >= 0 && size < 1e15F)
      (*call.outputs[0].type.shape)[axis] = static_cast<std::int64_t>(size);
  }
}

void dropout(Call& call) {
  call.set(1, {call.opset < 10 ? call.in(0).dtype : DType::boolean, call.in(0).shape});
}

/// With automatic padding, the output size is the input size times the stride, whatever
/// `output_padding` says. If the window is too short to reach that far, runtimes end the output
/// where the window ends.
void transposed_convolution(Call& call) {
  const int rank = call.in(0).rank();
  const Shape stated = call.integers("output_shape");
  if (rank < 3 || call.in(1).rank() != rank ||
      (stated.empty() && !call.text("auto_pad").starts_with("SAME")))
    return;
  Shape shape{call.in(0).size(0).value(), (call.in(1).size(1) * call.integer("group", 1)).value()};
  for (int axis = 2; axis < rank; ++axis) {
    const auto setting = [&](const char* name, std::int64_t otherwise) {
      const Shape values = call.integers(name);
      return std::ssize(values) >= rank - 2 ? *(values.end() - (rank - axis)) : otherwise;
    };
    const Count size = call.in(0).size(axis);
    const Count reach = (Count(size.value() - 1) * setting("strides", 1)) +
                        (Count(call.in(1).size(axis).value() - 1) * setting("dilations", 1)) +
                        setting("output_padding", 0) + 1;
    shape.push_back(
        setting("output_shape", std::min((size * setting("strides", 1)).value(), reach.value())));
  }
  call.outputs[0].type.shape = shape;
}

}  // namespace

void complete(Call& call) {
  static const NameTable<void (*)(Call&)> table{
      {"CastLike Abs Add Sub Mul Div Pow Relu Sigmoid Tanh", keep_shape},
      {"Reshape", keep_rank_of_sizes<1>},
      {"ConstantOfShape", keep_rank_of_sizes<0>},
      {"Pad Tile", keep_rank},
      {"Resize Upsample", resize},
      {"MaxPool AveragePool LpPool", pool},
      {"ConvTranspose", transposed_convolution},
      {"Slice", slice},
      {"NonZero", non_zero},
      {"STFT", short_time_fourier},
      {"Compress", compress},
      {"MaxUnpool", max_unpool},
      {"Dropout", dropout},
  };
  // Since opset 7 the binary operators broadcast both ways, so the first input decides nothing.
  if (call.opset >= 7 && one_of(call.op, "Add Sub Mul Div Pow")) return;
  if (const auto* rule = table.find(call.op)) (*rule)(call);
}

void infer_tensors(Call& call, int domain_opset) {
  check_attributes(call);
  const std::string& domain = call.node->domain();
  if (domain.empty()) check_inputs(call);
  if (call.op == "Range") {
    range(call);
  } else if (one_of(call.op, "GroupNormalization MeanVarianceNormalization")) {
    call.set(0, call.in(0));
  } else if (!infer_early(call) && !infer_by_schema(call, domain, domain_opset) &&
             !infer_contrib(call)) {
    return;
  }
  if (!domain.empty()) return;
  complete(call);
  check_outputs(call);
  evaluate(call);
}

}  // namespace layerheat::onnx_import
