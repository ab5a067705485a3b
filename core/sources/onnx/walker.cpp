#include "core/sources/onnx/walker.h"

#include <algorithm>

#include "core/base/advice.h"
#include "core/base/meanwhile.h"
#include "core/base/name_table.h"
#include "core/base/text.h"
#include "core/model/inputs/binding.h"
#include "core/model/inputs/generate.h"
#include "core/model/inputs/shape_text.h"
#include "core/model/values/values.h"
#include "core/sources/onnx/description.h"
#include "core/sources/onnx/operators.h"
#include "core/sources/onnx/shapes.h"

namespace layerheat::onnx_import {
namespace {

constexpr int newest_opset = 27;

bool small(const TensorType& type) {
  return is_numeric(type.dtype) && type.elements().known() &&
         type.elements().value() <= most_known_elements;
}

std::shared_ptr<const Elements> elements_of(std::string_view bytes, const TensorType& type) {
  Elements elements(static_cast<std::size_t>(type.elements().value()));
  for (std::size_t index = 0; index < elements.size(); ++index)
    elements[index] = read_element(bytes, type.dtype, index);
  return std::make_shared<const Elements>(std::move(elements));
}

onnx::TypeProto unwrapped(const onnx::TypeProto& type) {
  return type.has_optional_type() ? type.optional_type().elem_type() : type;
}

ModelInput declared_input(const onnx::ValueInfoProto& input, const std::string& name) {
  const onnx::TypeProto type = unwrapped(input.type());
  ModelInput declared{.name = name, .type = type_of(type)};
  if (type.has_sequence_type())
    declared.type.dtype = type_of(type.sequence_type().elem_type()).dtype;
  for (const auto& dim : type.tensor_type().shape().dim()) {
    const bool fixed = dim.has_dim_value() && dim.dim_value() >= 0;
    if (!fixed) (*declared.type.shape)[declared.symbols.size()] = -1;
    declared.symbols.push_back(fixed || !dim.dim_param().empty() ? dim.dim_param() : "?");
  }
  return declared;
}

/// Ultralytics leaves an image's height and width dynamic, and records the training size in the
/// metadata.
Shape image_in_metadata(const onnx::ModelProto& model, const ModelInput& input) {
  const auto entry =
      std::ranges::find(model.metadata_props(), "imgsz", &onnx::StringStringEntryProto::key);
  if (entry == model.metadata_props().end() || input.type.rank() != 4) return {};
  const auto sizes = parse_numbers(entry->value());
  if (!sizes || sizes->empty() || sizes->size() > 2 ||
      !std::ranges::all_of(*sizes, [](long double size) { return size >= 1 && size < 1e6L; }))
    return {};
  const auto height = static_cast<std::int64_t>(sizes->front());
  const auto width = static_cast<std::int64_t>(sizes->back());
  const bool channels_last = !input.type.size(1).known() && input.type.size(3).known();
  return channels_last ? Shape{-1, height, width, -1} : Shape{-1, -1, height, width};
}

/// Quantizers and exporters put the nodes that prepare a weight in no module, which would leave
/// the layer that reads it with no params.
void move_weights_to_their_layers(Graph& graph) {
  const auto is_param = [&](TensorId id) { return graph.tensors[id].role == Role::param; };
  IdVector<NodeId, bool> prepares(graph.nodes.size());
  IdVector<NodeId, NodeId> first_reader(graph.nodes.size());
  for (const NodeId id : graph.nodes.ids()) {
    const Node& node = graph.nodes[id];
    for (const TensorId input : node.inputs) {
      const NodeId source = graph.tensors[input].producer;
      prepares[id] = prepares[id] || is_param(input) || (source && prepares[source]);
      if (source && !first_reader[source]) first_reader[source] = id;
    }
    prepares[id] = prepares[id] && node.kind() != Kind::shape &&
                   std::ranges::none_of(
                       node.inputs, [&](TensorId input) { return graph.tensors[input].varies; });
  }
  for (const NodeId id : graph.nodes.ids() | std::views::reverse) {
    if (prepares[id] && first_reader[id] && graph.nodes[id].group == root_group)
      graph.nodes[id].group = graph.nodes[first_reader[id]].group;
  }
}

}  // namespace

Walker::Walker(const Source& source, const StoredTensors& stored, ObservedShapes observed)
    : source_(source),
      stored_(stored),
      observed_(std::move(observed)),
      payloads_(source),
      modules_(source, stored, builder_),
      values_(source.value_names.size()),
      flat_(!source.has_subgraphs) {
  walk_.nodes.resize(source.origins.size());
  walk_.tensors.resize(source.value_names.size());
  builder_.reserve(source.origins.size(), source.value_names.size());
}

Walk Walker::walk(const InputOptions& options) && {
  if (source_.opsets.at("") > newest_opset) {
    builder_.warn(
        say("The file uses opset {}, and was read as opset {}: an operator that changed since may "
            "be wrong.",
            source_.opsets.at(""), newest_opset));
  }
  std::future<void> naming = name_nodes_meanwhile();
  add_stored();
  add_inputs(options);
  Graph& graph = builder_.graph();
  graph.framework = Framework::onnx;
  graph.metadata = metadata_of(source_);
  std::vector<Operand> outputs;
  for (const Value& output : run(source_.model.graph(), {}, 1))
    outputs.push_back({output.id, output.type, output.allocation});
  builder_.end(outputs);
  if (naming.valid()) naming.get();
  const bool runnable =
      !mismatch_ && std::ranges::all_of(graph.inputs, [](const ModelInput& input) {
        return input.type.complete();
      });
  graph.needs_a_run =
      runnable && observed_.empty() && std::ranges::any_of(graph.nodes, [](const Node& node) {
        return !node.calls.known() || !node.elements_written.known();
      });
  adopt_orphans(graph, orphans_);
  move_weights_to_their_layers(graph);
  walk_.graph = std::move(graph);
  return std::move(walk_);
}

std::future<void> Walker::name_nodes_meanwhile() {
  const auto& nodes = source_.model.graph().node();
  if (!flat_) return {};
  builder_.graph().nodes.resize(walk_.nodes.size());
  std::ranges::copy(builder_.graph().nodes.ids(), walk_.nodes.begin());
  return meanwhile(walk_.nodes.size(), [this, &nodes] {
    for (int index = 0; index < nodes.size(); ++index) name_node(nodes[index], NodeId(index));
  });
}

void Walker::name_node(const onnx::NodeProto& node, NodeId id) {
  const GroupId module = modules_.module_of(node);
  builder_.name_node(id, full_name(source_.origins[index_of(node.name())], node.op_type()),
                     node.op_type(), module ? module : root_group, describe_attributes(node));
  if (!module) orphans_.push_back(id);
  builder_.graph().nodes[id].source = source_line(node);
}

void Walker::add_stored() {
  for (const Stored& stored : stored_.all()) {
    Value& value = value_at(stored.value);
    value.type = stored.type;
    value.id = walk_.tensors[stored.value] =
        builder_.add_stored(source_.value_names[stored.value], stored.logical_type, stored.role);
    if (stored.tensor == nullptr) continue;
    if (is_external(*stored.tensor)) {
      if (const auto path = payloads_.locate(*stored.tensor); !path)
        builder_.warn(path.error().message);
    }
    // Shapes come from integers and from a few floats, such as scales; never from a layer's
    // weights.
    if (!small(stored.type) || (stored.role == Role::param && stored.type.elements().value() > 8))
      continue;
    if (const auto bytes = payloads_.bytes(*stored.tensor))
      value.elements = elements_of(*bytes, stored.type);
    if (value.elements && value.elements->size() <= most_literal_elements)
      builder_.graph().literals.emplace_hint(builder_.graph().literals.end(), value.id,
                                             literal_text(*value.elements, stored.type));
  }
}

void Walker::add_inputs(const InputOptions& options) {
  const auto& inputs = source_.model.graph().input();
  std::vector<ModelInput> declared;
  for (const auto& input : inputs)
    declared.push_back(
        declared_input(input, printable(source_.value_names[index_of(input.name())])));
  std::vector<Shape> usual;
  if (!declared.empty()) usual.push_back(image_in_metadata(source_.model, declared[0]));
  const Binding binding = or_fail(bind_inputs(std::move(declared), options, usual));

  sizes_given_ =
      (!options.tensors.empty() || !options.dims.empty() || options.phase.any_length()) &&
      std::ranges::none_of(binding.inputs, &ModelInput::assumed);
  for (std::size_t index = 0; index < binding.inputs.size(); ++index) {
    const ModelInput& input = binding.inputs[index];
    const onnx::ValueInfoProto& proto = inputs[static_cast<int>(index)];
    Value& value = value_at(index_of(proto.name()));
    value.type = input.type;
    value.id = walk_.tensors[index_of(proto.name())] = builder_.add_input(input);
    if (unwrapped(proto.type()).has_sequence_type()) value.form = Value::Form::sequence;
    if (!input.type.shape && value.form == Value::Form::tensor) {
      builder_.warn(say("The file gives no shape for the input '{}'.", input.name)
                        .with(advice::give_shape_missing_in_file(input.name)));
    }
    const InputSpec* given = binding.specs[index];
    if (given == nullptr && input.type.size(0) == 0) {
      builder_.warn(say("The input '{}' is empty: {}.", input.name, input.type.text())
                        .with(advice::give_shape_for_zero()));
    }
    if (small(input.type) && (!input.value.empty() || (given != nullptr && given->bytes))) {
      if (const auto tensor = make_input(binding.inputs, index, given, 0))
        value.elements = elements_of(tensor->bytes, input.type);
    }
  }
}

Walker::Values Walker::run(const onnx::GraphProto& graph, const Values& arguments, Count times) {
  for (int slot = 0; slot < graph.input_size() && std::cmp_less(slot, arguments.size()); ++slot) {
    value_at(index_of(graph.input(slot).name())) = arguments[static_cast<std::size_t>(slot)];
  }
  for (const auto& node : graph.node()) visit(node, times);
  Values results;
  for (const auto& output : graph.output()) results.push_back(value_at(index_of(output.name())));
  return results;
}

void Walker::visit(const onnx::NodeProto& node, Count times) {
  ++visits_;
  Call call{.node = &node, .op = node.op_type(), .opset = source_.opsets.at("")};
  call.inputs.reserve(static_cast<std::size_t>(node.input_size()));
  for (const std::string& input : node.input())
    call.inputs.push_back(input.empty() ? nullptr : &value_at(index_of(input)));
  call.outputs.resize(static_cast<std::size_t>(std::max(node.output_size(), 1)));
  if (node.output_size() > 0 && !node.output(0).empty())
    call.padded_channels = stored_.blocked_channels(index_of(node.output(0)));
  Values results;
  const bool standard = node.domain().empty();
  if (standard && call.op == "If") {
    results = branch(call, times);
  } else if (standard && call.op == "Loop") {
    results = loop(call, times);
  } else if (standard && call.op == "Scan") {
    results = scan(call, times);
  } else if (standard && call.op == "SequenceMap") {
    results = map_sequence(call, times);
  } else if (!standard || call.op != "Constant") {
    infer_or_explain(call, times);
  }
  apply_observed_shapes(call);
  record(call, results, times);
  for (const std::string& input : node.input()) {
    if (!input.empty() && flat_ && stored_.last_reader(index_of(input)) == &node)
      values_[index_of(input)].reset();
  }
}

void Walker::infer_or_explain(Call& call, Count times) {
  const auto opset = source_.opsets.find(call.node->domain());
  try {
    inferred_.infer(call, opset == source_.opsets.end() ? 1 : opset->second);
  } catch (const ShapeMismatch& mismatch) {
    std::ranges::fill(call.outputs, Value{});
    std::vector<std::string> shapes;
    bool all_known = true;
    for (const Value* input : call.inputs) {
      if (input == nullptr) continue;
      shapes.push_back(input->type.text());
      all_known = all_known && input->type.complete() && input->type.dtype != DType::unknown;
    }
    if (!all_known || times.value() <= 0)
      return;  // The node may lie in a branch that these sizes never take.
    const std::string name = full_name(source_.origins[index_of(call.node->name())], call.op);
    const Message& expectation = mismatch.cause().message;
    const Message message = name.empty() ? say("The {} node cannot take {}: {}.", call.op,
                                               listed(shapes, 4), expectation)
                                         : say("The {} node '{}' cannot take {}: {}.", call.op,
                                               printable(name), listed(shapes, 4), expectation);
    if (sizes_given_) fail(Fault::usage, message, say("Check the input sizes."));
    if (!std::exchange(mismatch_, true))
      builder_.warn(joined({message, say("Shapes after it are unknown.")}));
  }
}

void Walker::apply_observed_shapes(Call& call) {
  const std::size_t serial = index_of(call.node->name());
  if (observed_.empty() || observed_[serial].empty()) return;
  const ObservedShape seen = std::move(observed_[serial].front());
  observed_[serial].pop_front();
  // The runtime lists only the outputs that are present and are tensors.
  std::vector<Value*> written;
  for (int slot = 0; slot < call.node->output_size(); ++slot) {
    Value& output = call.outputs[static_cast<std::size_t>(slot)];
    if (!call.node->output(slot).empty() && output.form == Value::Form::tensor)
      written.push_back(&output);
  }
  for (std::size_t index = 0; index < written.size() && written.size() == seen.outputs.size();
       ++index) {
    TensorType& type = written[index]->type;
    if (!type.complete()) type.shape = seen.outputs[index].shape;
    if (type.dtype == DType::unknown) type.dtype = seen.outputs[index].dtype;
  }
}

void Walker::record(Call& call, const Values& also_read, Count times) {
  const onnx::NodeProto& node = *call.node;
  const std::size_t serial = index_of(node.name());
  NodeId& id = walk_.nodes[serial];
  Graph& graph = builder_.graph();
  if (!id) name_node(node, id = graph.nodes.add({}));

  Operation operation = translate(call);
  std::vector<Operand> inputs;
  inputs.reserve(call.inputs.size() + also_read.size());
  for (const Value* input : call.inputs) {
    if (input != nullptr)
      inputs.push_back({input->id, input->form == Value::Form::sequence ? call.out() : input->type,
                        input->allocation});
  }
  for (const Value& value : also_read) inputs.push_back({value.id, value.type, value.allocation});
  if (operation.kind == Kind::embedding && call.input(0).id &&
      graph.tensors[call.input(0).id].varies)
    operation.kind = Kind::movement;

  std::vector<TensorType> outputs;
  outputs.reserve(call.outputs.size());
  for (int slot = 0; slot < node.output_size(); ++slot) {
    if (node.output(slot).empty()) continue;
    const std::size_t index = index_of(node.output(slot));
    if (stored_.find(index) != nullptr) {
      graph.tensors[walk_.tensors[index]].producer = id;
      graph.nodes[id].outputs = {walk_.tensors[index]};
      continue;
    }
    Value& value = value_at(index) = std::move(call.outputs[static_cast<std::size_t>(slot)]);
    value.id = walk_.tensors[index] =
        builder_.output(id, outputs.size(), value.type, source_.value_names[index]);
    // The outputs of a branch or a loop already have the allocations that its body made.
    if (!value.allocation || !one_of(call.op, "If Loop Scan"))
      value.allocation = builder_.latest(value.id);
    outputs.push_back(value.type);
  }
  builder_.record(id, std::move(operation), inputs, outputs, times);
}

}  // namespace layerheat::onnx_import
