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

GroupId Pass::module(GroupId parent, std::string_view name, std::string_view type) {
  const GroupId id = builder_.group(path_of(parent, name));
  builder_.graph().groups[id].type =
      type.starts_with('*') ? std::string(decoder.family->prefix).append(type.substr(1)) : type;
  return id;
}

Operand Pass::add(GroupId module, Call call) {
  call.operation.hints.kernels = call.kernels;
  const NodeId node = builder_.add_node("", call.op, module);
  Operand result{.type = {call.dtype.value_or(dtype_), std::move(call.output)}};
  result.id = builder_.output(node, 0, result.type);
  std::int64_t parts = 1;
  for (const Operand& input : call.inputs) parts = std::max(parts, parts_of(input));
  parts_.resize(builder_.graph().tensors.size());
  parts_[result.id] = parts;
  if (writes_memory(call.operation.kind))
    plan.add(node, {.parts = parts, .once_per_sequence = on_last_token});
  builder_.record(node, std::move(call.operation), call.inputs, {&result.type, 1});
  return result;
}

std::int64_t Pass::parts_of(const Operand& operand) const {
  return parts_.holds(operand.id) ? std::max<std::int64_t>(parts_[operand.id], 1) : 1;
}

void Pass::share(const Operand& result, std::int64_t parts) {
  kernel_of(result).parts = parts_[result.id] = parts;
}

Operand Pass::fused(Operand result, const Operand& other) {
  const NodeId node = producer_of(result);
  const NodeId into = producer_of(other);
  const auto works = [&](NodeId id) { return writes_memory(builder_.graph().nodes[id].kind()); };
  if (works(node) && works(into)) plan.fuse(node, into);
  return result;
}

void Pass::multiplies(const Operand& result, const Operand& matrix, ServerKernel kernel) {
  kernel.storage = storage_of(matrix.type);
  kernel.bytes = bytes_of_one(matrix.type);
  kernel.once_per_sequence = on_last_token;
  kernel_of(result) = kernel;
  parts_[result.id] = kernel.splits_inputs ? 1 : kernel.parts;
  // A tied head has the embedding's table, which is already counted.
  if (builder_.graph().tensors[matrix.id].owner == node_of(result).group)
    plan.add_weight(matrix.type.bytes(), kernel.parts);
}

TensorType Pass::type_of(GroupId module, std::string_view name, const Shape& shape, Use use,
                         std::int64_t inputs) {
  return weights_.type_of(path_of(module, name), shape, use, inputs);
}

Operand Pass::stored(GroupId module, std::string_view name, TensorType type, Role role) {
  return {builder_.add_stored(path_of(module, name), type, role, module), std::move(type)};
}

Operand Pass::weight(GroupId module, std::string_view name, const Shape& shape, Use use,
                     std::int64_t inputs, Role role) {
  return stored(module, name, type_of(module, name, shape, use, inputs), role);
}

Operand Pass::buffer(GroupId module, std::string_view name, const Shape& shape) {
  return stored(module, name, {DType::float32, shape}, Role::buffer);
}

void Pass::reads_part(const Operand& result, const Operand& table, Count part, std::int64_t of) {
  Count& read = node_of(result).bytes_read;
  const Count all = table.type.bytes();
  if (read.known() && all.known()) read = Count(read.value() - all.value()) + (all / of * part);
}

Operand Pass::linear(GroupId parent, std::string_view name, const Operand& input,
                     std::int64_t outputs, Projection how) {
  const bool transposed = decoder.family->transposed && how.use == Use::projection;
  const GroupId own = module(parent, name, transposed ? "Conv1D" : "Linear");
  const std::int64_t inputs = input.type.shape->back();
  const Operand matrix = weight(
      own, "weight", transposed ? Shape{inputs, outputs} : Shape{outputs, inputs}, how.use, inputs);
  std::vector operands{input, matrix};
  if (how.bias) operands.push_back(weight(own, "bias", {outputs}));
  const Operand result =
      add(own, {transposed ? "aten::addmm" : "aten::linear",
                rules::product(input.type.span(0, -1) * outputs, inputs, how.bias),
                std::move(operands), with_width(input, outputs)});
  multiplies(result, matrix,
             {.type = ServerKernel::Type::product,
              .parts = std::max(how.parts, parts_of(input)),
              .inputs = inputs,
              .outputs = outputs,
              .splits_inputs = parts_of(input) > 1});
  if (!decoder.adapter.weights.empty()) return adapted(own, input, result);
  const Names& names = decoder.family->names;
  const std::string& around = builder_.graph().groups[parent].path;
  const bool is_mixer = around.ends_with(names.attention) ||
                        (!names.recurrent.empty() && around.ends_with(names.recurrent));
  return choices.training.method == TrainingOptions::Method::lora && is_mixer
             ? with_new_adapter(own, input, result)
             : result;
}

Operand Pass::with_new_adapter(GroupId layer, const Operand& input, const Operand& result) {
  constexpr int usual_rank = 16;
  Operand change = input;
  const auto step = [&](GroupId in, std::string_view op, Operation operation,
                        std::vector<Operand> inputs, Shape shape, DType dtype = DType::float32) {
    change = add(in, {op, std::move(operation), std::move(inputs), std::move(shape), 1, dtype});
  };
  if (input.type.dtype != DType::float32)
    step(layer, "aten::to", {.kind = Kind::movement}, {change}, *input.type.shape);
  step(module(layer, "lora_dropout", "Dropout"), "aten::dropout",
       rules::elementwise(input.type.elements(), 2), {change}, *input.type.shape);
  for (const auto& [name, outputs] :
       {std::pair<const char*, std::int64_t>{"lora_A",
                                             choices.training.lora_rank.value_or(usual_rank)},
        {"lora_B", result.type.shape->back()}}) {
    const GroupId own = module(layer, name, "Linear");
    const std::int64_t inputs = change.type.shape->back();
    step(own, "aten::linear", rules::product(input.type.span(0, -1) * outputs, inputs),
         {change, stored(own, "weight", {DType::float32, Shape{outputs, inputs}}, Role::param)},
         with_width(input, outputs));
  }
  step(layer, "aten::add", rules::elementwise(result.type.elements(), 2), {result, change},
       *result.type.shape);
  if (result.type.dtype != DType::float32)
    step(layer, "aten::to", {.kind = Kind::movement}, {change}, *result.type.shape,
         result.type.dtype);
  return change;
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
    // A server merges one adapter into its model's weights.
    plan.fuse(producer_of(change), producer_of(result));
  }
  const Operand sum = fused(elementwise(layer, "aten::add", {result, change}, 2, 2), result);
  parts_[sum.id] = parts_of(result);
  return sum;
}

Operand Pass::normalized(GroupId module, Call call) {
  constexpr int rms_kernels = 8;
  const Operand input = call.inputs[0];
  call.output = *input.type.shape;
  call.kernels = call.op == "aten::rms_norm" ? rms_kernels : 1;
  const Operand result = add(module, std::move(call));
  if (input.id == last_residual_.id) fused(std::exchange(last_residual_, {}), result);
  return result;
}

Operand Pass::norm(GroupId parent, std::string_view name, const Operand& input) {
  if (decoder.family->layer_norm) return layer_norm(parent, name, input);
  const GroupId own = module(parent, name, "*RMSNorm");
  return normalized(own, {"aten::rms_norm",
                          rules::rms_norm(input.type.elements()),
                          {input, weight(own, "weight", {input.type.shape->back()})}});
}

Operand Pass::layer_norm(GroupId parent, std::string_view name, const Operand& input) {
  const GroupId own = module(parent, name, "LayerNorm");
  const Shape width{input.type.shape->back()};
  return normalized(own, {"aten::layer_norm",
                          rules::layer_norm(input.type.elements()),
                          {input, weight(own, "weight", width), weight(own, "bias", width)}});
}

Operand Pass::unweighted_norm(GroupId parent, std::string_view name, const Operand& input) {
  return normalized(module(parent, name, "*RMSNorm"),
                    {"aten::rms_norm", rules::rms_norm(input.type.elements()), {input}});
}

Operand Pass::residual(GroupId module, const Operand& input, const Operand& change) {
  return last_residual_ = elementwise(module, "aten::add", {input, change});
}

Operand Pass::all_reduced(GroupId module, const Operand& partial) {
  const ServerKernel kernel{
      .type = ServerKernel::Type::all_reduce,
      .bytes = static_cast<double>(partial.type.shape->back()) * bytes_of_one(partial.type)};
  if (!choices.has_all_reduces) {
    plan.add({}, kernel);
    parts_[partial.id] = 1;
    return partial;
  }
  const Operand sum = add(
      module,
      {"all_reduce", {.kind = Kind::movement, .in_place = true}, {partial}, *partial.type.shape});
  // The counts are those of the whole model, on any number of GPUs.
  Node& node = node_of(sum);
  node.elements_written = node.bytes_written = node.bytes_read = 0;
  kernel_of(sum) = kernel;
  parts_[sum.id] = 1;
  return sum;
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
    const TensorType& type = types.emplace_back(dtype_, with_width(input, size));
    parts.push_back({builder_.output(node, parts.size(), type), type});
  }
  parts_.resize(builder_.graph().tensors.size());
  for (const Operand& part : parts) parts_[part.id] = parts_of(input);
  builder_.record(node, {.kind = Kind::view}, {&input, 1}, types);
  return parts;
}

Operand Pass::cached(GroupId module, std::string_view name, const Operand& fresh,
                     std::int64_t heads, std::int64_t width, bool slides) {
  if (trains())
    return add(module,
               {"aten::view", {.kind = Kind::view}, {fresh}, {batch, heads, tokens, width}});
  // The newest token is the last of its window, so the cache keeps one fewer.
  const std::int64_t most = slides ? decoder.window - 1 : CacheLayers::unlimited;
  const std::int64_t held = std::min(context, most);
  const TensorType before{choices.cache, Shape{batch, heads, held, width}};
  const Operand cache{builder_.add_stored(path_of(module, name), before, Role::cache, module),
                      before};
  Operand all = add(module, {"cache_update",
                             {.kind = Kind::movement, .in_place = true},
                             {cache, fresh},
                             {batch, heads, held + tokens, width}});
  all.type.dtype = builder_.graph().tensors[all.id].type.dtype = choices.cache;
  // The update touches only the new tokens.
  Node& node = node_of(all);
  node.elements_written = fresh.type.elements();
  node.bytes_written = TensorType{choices.cache, fresh.type.shape}.bytes();
  node.bytes_read = fresh.type.bytes();
  share(all, heads);
  cached_per_token_[{most, heads, false}] += TensorType{choices.cache, Shape{heads, width}}.bytes();
  return all;
}

Operand Pass::state(GroupId module, std::string_view name, Shape shape, std::int64_t parts,
                    std::optional<DType> dtype) {
  TensorType type{dtype.value_or(dtype_), std::move(shape)};
  if (!trains()) cached_per_token_[{1, parts, true}] += type.bytes();
  type.shape->insert(type.shape->begin(), batch);
  return stored(module, name, std::move(type), Role::cache);
}

std::vector<CacheLayers> Pass::cache() const {
  std::vector<CacheLayers> layers;
  layers.reserve(cached_per_token_.size());
  for (const auto& [key, bytes] : cached_per_token_) {
    const auto [most, parts, is_state] = key;
    layers.push_back({bytes, most, parts, is_state});
  }
  return layers;
}

}  // namespace layerheat::decoders
