#include "core/sources/decoders/pass.h"

#include "core/base/result.h"
#include "core/model/costs/rules.h"

namespace layerheat::decoders {

Operand viewed(Operand operand, Shape shape) {
  operand.type.shape = std::move(shape);
  return operand;
}

Shape with_width(const Operand& operand, std::int64_t width) {
  Shape shape = *operand.type.shape;
  shape.back() = width;
  return shape;
}

std::string Pass::path_of(GroupId module, std::string_view name) const {
  std::string path = builder_.graph().groups[module].path;
  if (!path.empty()) path += '.';
  return path.append(name);
}

Node& Pass::node_of(const Operand& result) {
  return builder_.graph().nodes[builder_.graph().tensors[result.id].producer];
}

GroupId Pass::module(GroupId parent, std::string_view name, std::string_view type) {
  const GroupId id = builder_.group(path_of(parent, name));
  builder_.graph().groups[id].type =
      type.starts_with('*') ? std::string(decoder.family->prefix).append(type.substr(1)) : type;
  return id;
}

Operand Pass::add(GroupId module, Call call) {
  call.operation.hints.kernels = call.kernels;
  const NodeId node = builder_.add_node("", call.op, module);
  Operand result{.type = {decoder.dtype, std::move(call.output)}};
  result.id = builder_.output(node, 0, result.type);
  builder_.record(node, std::move(call.operation), call.inputs, {&result.type, 1});
  return result;
}

Operand Pass::weight(GroupId module, std::string_view name, const Shape& shape, Use use,
                     std::int64_t inputs, Role role) {
  const std::string path = path_of(module, name);
  TensorType type = weights_.type_of(path, shape, use, inputs);
  return {builder_.add_stored(path, type, role, module), std::move(type)};
}

Operand Pass::buffer(GroupId module, std::string_view name, const Shape& shape) {
  TensorType type{DType::float32, shape};
  return {builder_.add_stored(path_of(module, name), type, Role::buffer, module), std::move(type)};
}

void Pass::reads_part(const Operand& result, const Operand& table, Count part, std::int64_t of) {
  Count& read = node_of(result).bytes_read;
  const Count all = table.type.bytes();
  if (read.known() && all.known()) read = Count(read.value() - all.value()) + (all / of * part);
}

Operand Pass::linear(GroupId parent, std::string_view name, const Operand& input,
                     std::int64_t outputs, bool bias, Use use) {
  const bool transposed = decoder.family->transposed && use == Use::projection;
  const GroupId own = module(parent, name, transposed ? "Conv1D" : "Linear");
  const std::int64_t inputs = input.type.shape->back();
  std::vector operands{
      input, weight(own, "weight", transposed ? Shape{inputs, outputs} : Shape{outputs, inputs},
                    use, inputs)};
  if (bias) operands.push_back(weight(own, "bias", {outputs}));
  const Operand result = add(own, {transposed ? "aten::addmm" : "aten::linear",
                                   rules::product(input.type.span(0, -1) * outputs, inputs, bias),
                                   std::move(operands), with_width(input, outputs)});
  return decoder.adapter.weights.empty() ? result : adapted(own, input, result);
}

Operand Pass::adapted(GroupId layer, const Operand& input, const Operand& result) {
  Operand change = input;
  for (const char* name : {"lora_A", "lora_B"}) {
    const std::string path = path_of(layer, name) + ".weight";
    const std::optional<TensorType> matrix = weights_.adapter_matrix(path);
    if (!matrix && change.id == input.id) return result;
    const bool is_last = change.id != input.id;
    if (!matrix || matrix->size(1) != change.type.size(-1) ||
        (is_last && matrix->size(0) != result.type.size(-1)))
      fail(Fault::bad_file, say("The folder's adapter does not fit its model, at {}.", path),
           say("Use an adapter that was trained for this model, or move it out of the folder."));
    const GroupId own = module(layer, name, "Linear");
    const Shape shape = with_width(input, matrix->size(0).value());
    change = add(own, {"aten::linear",
                       rules::product(TensorType{{}, shape}.span(0), matrix->size(1)),
                       {change, {builder_.add_stored(path, *matrix, Role::param, own), *matrix}},
                       shape});
  }
  return elementwise(layer, "aten::add", {result, change}, 2, 2);
}

Operand Pass::norm(GroupId parent, std::string_view name, const Operand& input) {
  constexpr int rms_kernels = 8;
  const bool centres = decoder.family->layer_norm;
  const GroupId own = module(parent, name, centres ? "LayerNorm" : "*RMSNorm");
  const Shape width{input.type.shape->back()};
  const Operand scale = weight(own, "weight", width);
  const Count elements = input.type.elements();
  if (!centres)
    return add(own, {"aten::rms_norm",
                     rules::rms_norm(elements),
                     {input, scale},
                     *input.type.shape,
                     rms_kernels});
  return add(own, {"aten::layer_norm",
                   rules::layer_norm(elements),
                   {input, scale, weight(own, "bias", width)},
                   *input.type.shape});
}

Operand Pass::elementwise(GroupId module, std::string_view op, std::vector<Operand> inputs,
                          int operations, int kernels) {
  const TensorType type = inputs[0].type;
  return add(module, {op, rules::elementwise(type.elements(), operations), std::move(inputs),
                      *type.shape, kernels});
}

std::vector<Operand> Pass::split(GroupId module, const Operand& input,
                                 const std::vector<std::int64_t>& sizes) {
  const NodeId node = builder_.add_node("", "aten::split", module);
  std::vector<Operand> parts;
  std::vector<TensorType> types;
  for (const std::int64_t size : sizes) {
    const TensorType& type = types.emplace_back(decoder.dtype, with_width(input, size));
    parts.push_back({builder_.output(node, parts.size(), type), type});
  }
  builder_.record(node, {.kind = Kind::view}, {&input, 1}, types);
  return parts;
}

Operand Pass::cached(GroupId module, std::string_view name, const Operand& fresh,
                     std::int64_t heads, std::int64_t width, bool slides) {
  // The newest token is the last of its window, so the cache keeps one fewer.
  const std::int64_t most = slides ? decoder.window - 1 : CacheLayers::unlimited;
  const std::int64_t held = std::min(context, most);
  const TensorType before{cache_dtype_, Shape{batch, heads, held, width}};
  const Operand cache{builder_.add_stored(path_of(module, name), before, Role::cache, module),
                      before};
  Operand all = add(module, {"cache_update",
                             {.kind = Kind::movement, .in_place = true},
                             {cache, fresh},
                             {batch, heads, held + tokens, width}});
  all.type.dtype = builder_.graph().tensors[all.id].type.dtype = cache_dtype_;
  // The update touches only the new tokens.
  Node& node = node_of(all);
  node.elements_written = fresh.type.elements();
  node.bytes_written = TensorType{cache_dtype_, fresh.type.shape}.bytes();
  node.bytes_read = fresh.type.bytes();
  cached_per_token_[most] += TensorType{cache_dtype_, Shape{heads, width}}.bytes();
  return all;
}

std::vector<CacheLayers> Pass::cache() const {
  std::vector<CacheLayers> layers;
  layers.reserve(cached_per_token_.size());
  for (const auto& [most, bytes] : cached_per_token_) layers.push_back({bytes, most});
  return layers;
}

}  // namespace layerheat::decoders
