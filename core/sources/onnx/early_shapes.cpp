// The output types of the operators of the first opsets, which converters from Caffe, Core ML and
// CNTK wrote.
#include <algorithm>

#include "core/base/name_table.h"
#include "core/sources/onnx/shapes.h"

namespace layerheat::onnx_import {
namespace {

float real(const Call& call, const char* name) {
  return call.attribute(name) != nullptr ? call.attribute(name)->f() : 1;
}

void crop(Call& call) {
  const Shape border = call.integers("border");  // Left, top, right and bottom.
  // Despite its name, `scale` is the height and the width.
  const Shape scale = call.integers("scale");
  if (call.in(0).rank() != 4 || border.size() != 4) return;
  Shape shape = *call.in(0).shape;
  for (const std::size_t axis : {2U, 3U}) {
    const Count margin = Count(border[3 - axis]) + border[5 - axis];
    if (scale.size() != 2 && shape[axis] >= 0 && margin.value() > shape[axis])
      throw ShapeMismatch(say("its input is smaller than its border"));
    shape[axis] =
        scale.size() == 2 ? scale[axis - 2] : Count(shape[axis] - margin.or_zero()).value();
  }
  call.set(0, {call.in(0).dtype, shape});
}

void upsample(Call& call) {
  if (!call.in(0).shape) return;
  std::vector<float> scales{1, 1, real(call, "height_scale"), real(call, "width_scale")};
  if (const auto* listed = call.attribute("scales")) scales.assign_range(listed->floats());
  Shape shape = *call.in(0).shape;
  if (scales.size() != shape.size()) throw ShapeMismatch(say("it needs a scale for each axis"));
  for (auto [size, scale] : std::views::zip(shape, scales)) {
    const float scaled = static_cast<float>(size) * scale;
    size = size >= 0 && scaled >= 0 && scaled < 1e15F ? static_cast<std::int64_t>(scaled) : -1;
  }
  call.set(0, {call.in(0).dtype, shape});
}

void early_slice(Call& call) {
  const auto starts = call.list("starts", 1);
  const auto ends = call.list("ends", 2);
  const auto axes = call.list("axes", 3);
  call.set(0, {call.in(0).dtype, std::nullopt});
  if (!call.in(0).shape || !starts || !ends || !axes) return;
  if (starts->size() != ends->size()) throw ShapeMismatch(say("it needs an end for each start"));
  Shape shape = *call.in(0).shape;
  for (std::size_t index = 0; index < starts->size(); ++index) {
    std::int64_t& size =
        shape[axis_in(index < axes->size() ? (*axes)[index] : static_cast<std::int64_t>(index),
                      call.in(0).rank())];
    const auto place = [&](std::int64_t at) {
      return std::clamp<std::int64_t>(at < 0 ? at + size : at, 0, size);
    };
    if (size >= 0)
      size = std::max<std::int64_t>(place((*ends)[index]) - place((*starts)[index]), 0);
  }
  call.set(0, {call.in(0).dtype, shape});
}

void constant_fill(Call& call) {
  std::optional<Shape> shape = call.integers("shape");
  if (call.has(0))
    shape = call.integer("input_as_shape") != 0 ? call.input(0).integers() : call.in(0).shape;
  if (shape) shape->append_range(call.integers("extra_shape"));
  call.set(0, {dtype_from_onnx(call.integer("dtype", 1)), shape});
}

void reshape(Call& call) {
  const Shape sizes = call.integers("shape");
  const Value wanted{.type = {DType::int64, Shape{std::ssize(sizes)}},
                     .elements = std::make_shared<const Elements>(sizes.begin(), sizes.end())};
  Call later = call;
  later.inputs = {&call.input(0), &wanted};
  infer_by_schema(later, "", 5);
  call.outputs = later.outputs;
}

void pad(Call& call) {
  const Shape pads = call.integers("paddings");
  if (!call.in(0).shape || pads.size() != 2 * call.in(0).shape->size()) return;
  Shape shape = *call.in(0).shape;
  for (std::size_t axis = 0; axis < shape.size(); ++axis)
    shape[axis] = (Count(shape[axis]) + pads[axis] + pads[axis + shape.size()]).value();
  call.set(0, {call.in(0).dtype, shape});
}

struct Early {
  int last_opset;
  void (*infer)(Call&);
};

}  // namespace

bool infer_early(Call& call) {
  // Runtimes accept the experimental operators in every opset.
  constexpr int any = std::numeric_limits<int>::max();
  static const NameTable<Early> table{
      {"Crop", {any, crop}},
      {"DynamicSlice", {any, early_slice}},
      {"ConstantFill", {any, constant_fill}},
      {"Slice", {9, early_slice}},
      {"Upsample", {8, upsample}},
      {"Reshape", {4, reshape}},
      {"Pad", {1, pad}},
      {"Concat", {3, [](Call& each) { infer_by_schema(each, "", 4); }}},
      {"Gemm", {5, [](Call& each) { infer_by_schema(each, "", 6); }}},
      {"BatchNormalization InstanceNormalization Clip Dropout Elu Exp Floor Ceil HardSigmoid "
       "LeakyRelu Log Max Mean Min Neg PRelu Reciprocal Selu Sqrt Sum",
       {5, [](Call& each) { each.set(0, each.in(0)); }}},
  };
  const Early* early = call.node->domain().empty() ? table.find(call.op) : nullptr;
  if (early == nullptr || call.opset > early->last_opset) return false;
  early->infer(call);
  return true;
}

}  // namespace layerheat::onnx_import
