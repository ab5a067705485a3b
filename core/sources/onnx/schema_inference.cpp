// Runs libonnx's inference function for one call.
#include <onnx/shape_inference/implementation.h>

#include <cmath>

#include "core/base/text.h"
#include "core/model/values/values.h"
#include "core/sources/onnx/payloads.h"
#include "core/sources/onnx/schemas.h"
#include "core/sources/onnx/shapes.h"

namespace layerheat::onnx_import {
namespace {

onnx::TypeProto to_proto(const TensorType& type) {
  onnx::TypeProto proto;
  auto* tensor = proto.mutable_tensor_type();
  // The inference functions refuse an undefined type, though few look at it.
  tensor->set_elem_type(
      static_cast<int>(type.dtype == DType::unknown ? DType::float32 : type.dtype));
  if (!type.shape) return proto;
  auto* shape = tensor->mutable_shape();
  for (const std::int64_t size : *type.shape) {
    auto* dim = shape->add_dim();
    if (size >= 0) dim->set_dim_value(size);
  }
  return proto;
}

class Context final : public onnx::InferenceContext {
 public:
  explicit Context(const Call& call)
      : call_(call),
        data_(call.inputs.size()),
        partial_(call.inputs.size()),
        outputs_(call.outputs.size()) {
    for (std::size_t slot = 0; slot < call.inputs.size(); ++slot)
      inputs_.push_back(to_proto(call.in(slot)));
  }

  const onnx::AttributeProto* getAttribute(const std::string& name) const override {
    return call_.attribute(name);
  }
  std::size_t getNumInputs() const override { return inputs_.size(); }
  const onnx::TypeProto* getInputType(std::size_t slot) const override {
    return call_.has(slot) ? &inputs_[slot] : nullptr;
  }
  std::size_t getNumOutputs() const override { return outputs_.size(); }
  onnx::TypeProto* getOutputType(std::size_t slot) override { return &outputs_.at(slot); }
  onnx::GraphInferencer* getGraphAttributeInferencer(const std::string& /*name*/) override {
    return nullptr;
  }
  const onnx::SparseTensorProto* getInputSparseData(std::size_t /*slot*/) const override {
    return nullptr;
  }

  const onnx::TensorProto* getInputData(std::size_t slot) const override {
    const Value& value = call_.input(slot);
    if (!value.elements || !value.type.shape) return nullptr;
    std::string bytes;
    for (const long double element : *value.elements) {
      if (std::isnan(element) || !append_element(bytes, value.type.dtype, element)) return nullptr;
    }
    if (!data_[slot]) {
      onnx::TensorProto& tensor = data_[slot].emplace();
      tensor.set_data_type(static_cast<int>(value.type.dtype));
      tensor.mutable_dims()->Assign(value.type.shape->begin(), value.type.shape->end());
      if (!bytes.empty()) tensor.set_raw_data(std::move(bytes));
    }
    return &*data_[slot];
  }

  /// Returns an integer input as a shape, of which some sizes may be unknown.
  const onnx::TensorShapeProto* getSymbolicInput(std::size_t slot) const override {
    const Value& value = call_.input(slot);
    if (!value.elements || value.type.rank() != 1 || !is_integer(value.type.dtype)) return nullptr;
    onnx::TensorShapeProto& shape = partial_[slot].emplace();
    for (const long double element : *value.elements) {
      auto* dim = shape.add_dim();
      if (!std::isnan(element)) dim->set_dim_value(static_cast<std::int64_t>(element));
    }
    return &shape;
  }

  [[nodiscard]] const std::vector<onnx::TypeProto>& inputs() const { return inputs_; }
  std::vector<onnx::TypeProto>& outputs() { return outputs_; }

 private:
  const Call& call_;
  std::vector<onnx::TypeProto> inputs_;
  mutable std::vector<std::optional<onnx::TensorProto>> data_;
  mutable std::vector<std::optional<onnx::TensorShapeProto>> partial_;
  std::vector<onnx::TypeProto> outputs_;
};

TensorType checked_type(const onnx::TypeProto& proto) {
  for (const auto& dim : proto.tensor_type().shape().dim()) {
    if (dim.dim_value() < 0)
      throw ShapeMismatch(say("its input is too small, and would give a negative size"));
  }
  return type_of(proto);
}

}  // namespace

bool infer_by_schema(Call& call, const std::string& domain, int opset) {
  const onnx::OpSchema* schema = find_schema(call.op, opset, domain);
  if (schema == nullptr) return false;
  for (std::size_t slot = 0; slot < schema->inputs().size(); ++slot) {
    if (schema->inputs()[slot].GetOption() != onnx::OpSchema::Optional && !call.has(slot)) {
      throw ShapeMismatch(say("it lacks its input '{}'", schema->inputs()[slot].GetName()));
    }
  }
  Context context(call);
  try {
    if (schema->has_type_and_shape_inference_function()) {
      schema->GetTypeAndShapeInferenceFunction()(context);
    } else if (schema->HasFunction()) {
      const auto& attributes = call.node->attribute();
      context.outputs() = onnx::shape_inference::InferFunctionOutputTypes(
          *schema->GetFunction(), context.inputs(), {attributes.begin(), attributes.end()});
    }
  } catch (const std::exception& refusal) {
    std::string text = refusal.what();
    if (text.starts_with('[')) text.erase(0, text.find("] ") + 2);
    throw ShapeMismatch(verbatim(printable(trim(text))));
  }
  const bool typed = call.inputs.empty() || call.in(0).dtype != DType::unknown || call.op == "Cast";
  for (std::size_t slot = 0; slot < context.outputs().size(); ++slot) {
    TensorType type = checked_type(context.outputs()[slot]);
    if (!typed && type.dtype == DType::float32) type.dtype = DType::unknown;
    call.set(slot, std::move(type));
  }
  return true;
}

}  // namespace layerheat::onnx_import
