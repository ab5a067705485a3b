#include "core/sources/traces/trtexec_layers.h"

#include "core/base/name_table.h"
#include "core/model/costs/rules.h"
#include "core/sources/trace_json/json_items.h"
#include "core/sources/trace_json/json_values.h"
#include "core/sources/traces/traces.h"

namespace layerheat::traces {
namespace {

/// Reads the type from "Half", or from "Channel major FP16 format where channel % 8 == 0".
DType engine_type(const std::string& words) {
  using enum DType;
  constexpr std::array<std::pair<std::string_view, DType>, 15> marks{{{"bf16", bfloat16},
                                                                      {"bfloat16", bfloat16},
                                                                      {"fp16", float16},
                                                                      {"half", float16},
                                                                      {"fp8", float8_e4m3fn},
                                                                      {"fp4", float4_e2m1},
                                                                      {"fp32", float32},
                                                                      {"float", float32},
                                                                      {"uint8", uint8},
                                                                      {"int8", int8},
                                                                      {"int4", int4},
                                                                      {"int32", int32},
                                                                      {"int64", int64},
                                                                      {"bool", boolean},
                                                                      {"double", float64}}};
  const std::string text = lower(words);
  for (const auto& [mark, dtype] : marks) {
    if (text.contains(mark)) return dtype;
  }
  return unknown;
}

std::vector<EngineLayer::Value> values_of(const Json& list) {
  std::vector<EngineLayer::Value> values;
  for (const Json& each : list) {
    // From TensorRT 11 on, the type has a key of its own.
    const Json& type = member(each, each.contains("Datatype") ? "Datatype" : "Format/Datatype");
    values.push_back({text_of(member(each, "Name")),
                      {engine_type(text_of(type)), shape_of(member(each, "Dimensions"))}});
  }
  return values;
}

TensorType first_of(const std::vector<EngineLayer::Value>& values) {
  return values.empty() ? TensorType() : values[0].type;
}

Shape sizes_in(const Json& layer, std::string_view key) {
  return shape_of(member(layer, key)).value_or(Shape());
}

Operation engine_convolution(const Json& json, EngineLayer& layer, bool transposed) {
  const TensorType in = first_of(layer.inputs);
  const TensorType out = first_of(layer.outputs);
  const Count groups = whole_of(member(json, "Groups"));
  TensorType weight{.shape = transposed
                                 ? Shape{in.size(1).value(), (out.size(1) / groups).value()}
                                 : Shape{out.size(1).value(), (in.size(1) / groups).value()}};
  weight.shape->append_range(sizes_in(json, "Kernel"));
  if (const auto stored = std::ranges::find(layer.weights, "Weights", &EngineLayer::Value::name);
      stored != layer.weights.end()) {
    // Sizes that do not give the number of weights are of a layout that is not known here.
    if (stored->type.elements() != weight.elements()) weight = {};
    if (weight.shape) stored->type.shape = weight.shape;
  }
  const bool bias = std::ranges::contains(layer.weights, "Bias", &EngineLayer::Value::name);
  const rules::Window window{.stride = sizes_in(json, "Stride"),
                             .dilation = sizes_in(json, "Dilation")};
  Operation operation = transposed ? rules::transposed_convolution(in, weight, out, bias, window)
                                   : rules::convolution(weight, out, bias, window);
  const bool adds = layer.inputs.size() > 1 && layer.inputs[1].type.shape == out.shape;
  const bool rectifies =
      text_of(member(json, "Activation")) == "RELU" || whole_of(member(json, "HasReLU")) > 0;
  if (adds || rectifies)
    operation.then(rules::elementwise(out.elements(), (adds ? 1 : 0) + (rectifies ? 1 : 0)));
  if (layer.name.contains("PWN(")) operation.then(rules::elementwise(Count::unknown()));
  return operation;
}

/// The compiler does not say what it has transposed, so only sizes that leave no doubt count.
Operation engine_product(const EngineLayer& layer) {
  const TensorType in = first_of(layer.inputs);
  const TensorType out = first_of(layer.outputs);
  const bool rows_agree = in.rank() >= 2 && in.rank() == out.rank() &&
                          in.span(0, -1) == out.span(0, -1) && in.size(-1) != in.size(-2);
  const bool one_product =
      layer.outputs.size() == 1 &&
      (layer.inputs.size() == 1 ||
       (layer.inputs.size() == 2 && layer.inputs[1].type.size(-2) == in.size(-1) &&
        layer.inputs[1].type.size(-1) == out.size(-1)));
  // The compiler also does not say what it does to the result.
  return rules::product(out.elements(), rows_agree && one_product ? in.size(-1) : Count::unknown())
      .then(rules::elementwise(Count::unknown()));
}

Operation engine_operation(const Json& json, EngineLayer& layer) {
  const std::string& op = layer.op;
  const TensorType out = first_of(layer.outputs);
  if (one_of(op, "Convolution Deconvolution"))
    return engine_convolution(json, layer, op == "Deconvolution");
  if (one_of(op, "gemm MatrixMultiply")) return engine_product(layer);
  if (op == "Pooling")
    return rules::pool(
        text_of(member(json, "PoolingType")) == "MAX" ? rules::Pool::max : rules::Pool::average,
        out, {sizes_in(json, "WindowSize"), sizes_in(json, "Stride")});
  if (op == "Quantize") return rules::elementwise(out.elements(), rules::quantize_operations);
  if (one_of(op, "ElementWise Activation Unary")) return rules::elementwise(out.elements());
  if (op == "PointWise")
    return rules::elementwise(out.elements(), whole_of(member(json, "NbOperations")));
  if (op == "Scale") return rules::batch_norm(out.elements());
  if (op == "SoftMax") return rules::softmax(out.elements());
  if (op == "Reduce") return rules::reduction(first_of(layer.inputs).elements());
  if (op == "Resize")
    return Operation{.kind = Kind::resample}.then(rules::elementwise(Count::unknown()));
  if (one_of(op, "Shuffle Slice Padding Concatenation Gather")) return {.kind = Kind::movement};
  if (one_of(op, "NoOp")) return {.kind = Kind::view};
  if (one_of(op, "Constant")) return {.kind = Kind::constant};
  return {.kind = one_of(op, "shape_call wait signal") ? Kind::control : Kind::unknown};
}

/// Reads names as in "[ONNX Layer: conv1]". A control character separates two of them.
std::vector<std::string> onnx_nodes_in(std::string metadata) {
  std::ranges::replace(metadata, '\x1f', '\x1e');
  std::vector<std::string> names;
  for (const std::string& part : split(metadata, '\x1e')) {
    const auto colon = part.find(':');
    if (part.starts_with("[ONNX") && part.ends_with(']') && colon != std::string::npos)
      names.emplace_back(trim(std::string_view(part).substr(colon + 1, part.size() - colon - 2)));
  }
  return names;
}

EngineLayer layer_of(const Json& json) {
  EngineLayer layer{text_of(member(json, "Name")), text_of(member(json, "LayerType")),
                    values_of(member(json, "Inputs")), values_of(member(json, "Outputs"))};
  if (json.contains("ParameterType")) layer.op = text_of(json["ParameterType"]);
  if (text_of(member(json, "Origin")) == "QDQ") layer.op = "Quantize";
  layer.reformats = layer.op == "Reformat";
  for (const auto& [key, value] : json.items()) {
    if (const std::int64_t count = whole_of(member(value, "Count")); count > 0) {
      layer.weights.push_back({key, {engine_type(text_of(member(value, "Type"))), Shape{count}}});
    } else if (one_of(key,
                      "LayerType Kernel Stride Dilation Groups WindowSize PoolingType Activation "
                      "TacticValue") &&
               (value.is_primitive() || element(value, 0).is_number())) {
      layer.attributes.push_back({key, value.is_array() ? shape_text(sizes_in(json, key), ", ")
                                                        : replace_all(value.dump(), "\"", "")});
    }
  }
  layer.operation = engine_operation(json, layer);
  // The compiler's layers hold their weights without saying so.
  if (layer.weights.empty() && (layer.operation.kind == Kind::unknown || layer.op == "gemm"))
    layer.weights.push_back({"Weights"});
  layer.dtype = first_of(layer.inputs.empty() ? layer.outputs : layer.inputs).dtype;
  layer.tactic =
      printable(text_of(member(json, json.contains("TacticName") ? "TacticName" : "TacticValue")));
  if (layer.tactic.find_first_not_of("0x") == std::string::npos) layer.tactic.clear();
  layer.onnx_nodes = onnx_nodes_in(text_of(member(json, "Metadata")));
  return layer;
}

}  // namespace

std::vector<EngineLayer> read_engine_layers(const std::filesystem::path& path) {
  TextStream stream(path);
  const Message export_again =
      say("Export it with trtexec --exportLayerInfo, of an engine that was built with "
          "--profilingVerbosity=detailed.");
  if (kind_of(path) != TraceKind::trtexec_layers)
    fail(Fault::bad_file, say("This is not trtexec's layer file."), export_again);
  std::vector<EngineLayer> layers;
  const bool whole = read_items(stream, [&](std::string_view key, std::string_view item) {
    check_node_count(layers.size());
    if (key == "Layers") layers.push_back(layer_of(parse_json(item)));
  });
  if (!whole) fail(Fault::bad_file, say("The layer file is cut off."), export_again);
  if (layers.empty()) fail(Fault::bad_file, say("The layer file holds only names."), export_again);
  return layers;
}

}  // namespace layerheat::traces
