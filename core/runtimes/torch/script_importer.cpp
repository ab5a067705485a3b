#include "core/runtimes/torch/script_importer.h"

#include <torch/csrc/jit/ir/ir.h>

#include "core/base/advice.h"
#include "core/base/name_table.h"
#include "core/runtimes/torch/tensors.h"
#include "core/sources/aten/operators.h"

namespace layerheat::torch_runtime {

namespace {

/// Whether the values of a call's inputs decide sizes, or are read out to decide branches and
/// loops.
bool steers(const aten::Call& call, const torch::jit::Node& node) {
  const std::string op = node.kind().toUnqualString();
  if (one_of(op,
             "nonzero nonzero_numpy argwhere masked_select nms _unique2 unique_dim "
             "unique_consecutive _pack_padded_sequence"))
    return true;
  if (op == "where" && call.arguments.size() == 1) return true;
  if (op == "repeat_interleave" && call.has("repeats")) return true;
  if (op == "index" &&
      std::ranges::count(call["indices"].tensors, DType::boolean, &TensorType::dtype) > 0)
    return true;
  return std::ranges::any_of(node.outputs(), [](const torch::jit::Value* output) {
    return std::ranges::any_of(output->uses(), [](const torch::jit::Use& use) {
      return one_of(use.user->kind().toUnqualString(),
                    "Int Bool item IntImplicit ScalarImplicit tolist is_nonzero");
    });
  });
}

}  // namespace

std::optional<Message> ScriptImporter::trace(const torch::jit::Module& module,
                                             std::vector<c10::IValue> arguments) {
  std::vector<std::int32_t> labels(script_.sites().size());
  for (std::int32_t site = 0; auto& label : labels) label = site++;
  arguments.insert(arguments.begin(), module._ivalue());
  try {
    script_.run(script_.compile(labels, true), arguments, this);
  } catch (const std::exception& problem) {
    decomposer_.reset();
    if (!open_site_) return say("The model refused its inputs: {}.", reason_of(problem));
    const std::string& path = script_.sites()[*open_site_].module;
    std::vector<std::string> shapes;
    shapes.reserve(operands_.size());
    for (const Operand& operand : operands_) shapes.push_back(operand.type.text());
    return say("{} in {} cannot take {}: {}.", call_.op,
               path.empty() ? say("the model") : verbatim(printable(path)), listed(shapes, 4),
               reason_of(problem));
  }
  std::vector<Operand> results;
  for (const c10::IValue& result : arguments)
    registry_.resolve(result, "output", root_group, results);
  builder_.end(results);
  return std::nullopt;
}

NodeId ScriptImporter::node_at(std::size_t site, const aten::Call& call) {
  if (!nodes_[site])
    nodes_[site] = builder_.add_node("", call.op, builder_.group(script_.sites()[site].module),
                                     call.attributes());
  return nodes_[site];
}

void ScriptImporter::add_saved_tensors(const std::vector<at::Tensor>& read) {
  for (const at::Tensor& tensor : read) {
    const Operand saved = registry_.owner_of(tensor);
    const auto same = [&](const Operand& other) {
      return other.id == saved.id && other.allocation == saved.allocation;
    };
    if (saved.id && std::ranges::none_of(operands_, same)) operands_.push_back(saved);
  }
}

void ScriptImporter::note_steering(NodeId id) {
  const Graph& graph = builder_.graph();
  const Node& node = graph.nodes[id];
  if (node.outputs.empty()) return;
  const auto drawn = [&](TensorId input) { return drawn_.contains(input); };
  if (aten::is_random(call_) ||
      (node.kind() != Kind::shape && std::ranges::any_of(node.inputs, drawn)))
    drawn_.insert(node.outputs.begin(), node.outputs.end());
  if (!steers(call_, *script_.sites()[*open_site_].node)) return;
  if (drawn(node.outputs[0])) {
    builder_.warn(
        say("Sizes or branches depend on random numbers, so the counts hold for one random seed "
            "only."));
  }
  if (graph.tensors[node.outputs[0]].varies) {
    builder_.warn(say("Sizes or branches depend on the values of the inputs, so the counts hold "
                      "for this run's inputs only.")
                      .with(advice::give_data_or_values()));
  }
}

void ScriptImporter::enter(std::int32_t site, c10::ArrayRef<c10::IValue> inputs) {
  open_site_ = static_cast<std::size_t>(site);
  const ScriptGraph::Site& place = script_.sites()[*open_site_];
  call_ = describe_call(place.op, place.node->maybeSchema(), inputs);
  tensors_ = tensors_in(inputs);
  operands_.clear();
  const GroupId group = builder_.group(place.module);
  for (std::size_t index = 0; index < inputs.size(); ++index)
    registry_.resolve(inputs[index], call_.arguments[index].name, group, operands_);
  if (!aten::has_rule(place.op)) decomposer_.emplace();
}

void ScriptImporter::leave(std::int32_t site, c10::ArrayRef<c10::IValue> outputs) {
  const auto parts = decomposer_ ? std::optional(Decomposer::finish()) : std::nullopt;
  decomposer_.reset();
  const std::vector<at::Tensor> results = tensors_in(outputs);
  for (const at::Tensor& result : results) call_.outputs.push_back(type_of(result));
  call_.aliases = !results.empty() && std::ranges::any_of(tensors_, [&](const at::Tensor& input) {
    return input.is_same(results[0]) ||
           (input.has_storage() && results[0].has_storage() && input.is_alias_of(results[0]));
  });
  call_.copies = !call_.aliases &&
                 one_of(call_.op, "aten::reshape aten::reshape_as aten::flatten aten::ravel");
  Operation operation = aten::translate(call_);
  if (parts) {
    operation.kind = parts->operation.kind;
    operation.steps = parts->operation.steps;
    add_saved_tensors(parts->read);
  }
  if ((call_.integer("train") != 0 && call_.op.contains("dropout") && !call_.aliases) ||
      (call_.integer("training") != 0 && call_.has("running_mean"))) {
    builder_.warn(
        say("The model was traced in training mode, so dropout and batch statistics are active.")
            .with(say("Call eval() before tracing.")));
  }

  const NodeId id = node_at(static_cast<std::size_t>(site), call_);
  std::vector<Operand> operands = std::move(operands_);
  for (const at::Tensor& input :
       tensors_) {  // After x[0] = y, a reader of x depends on that write.
    if (const TensorId write = registry_.later_write(input))
      operands.push_back({write, {DType::uint8, Shape{0}}});
  }
  for (std::size_t slot = 0; slot < results.size(); ++slot) {
    const TensorId output = builder_.output(id, slot, call_.outputs[slot]);
    // A weight that passes through unchanged is still that weight to the next reader.
    const bool is_weight = !operands.empty() && builder_.graph().tensors[operands[0].id].stored() &&
                           !tensors_.empty() && tensors_[0].is_same(results[slot]);
    if (!is_weight || operation.in_place) registry_.bind(results[slot], output);
    if (operation.in_place) registry_.note_write(results[slot], output);
  }
  builder_.record(id, std::move(operation), operands, call_.outputs);
  note_steering(id);
  tensors_.clear();
  open_site_.reset();
}

}  // namespace layerheat::torch_runtime
