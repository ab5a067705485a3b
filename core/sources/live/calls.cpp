// Each recorded call becomes a node, by the rules that .pt2 and TorchScript use.
#include <set>

#include "core/base/shareable_path.h"
#include "core/base/text.h"
#include "core/model/graph/builder.h"
#include "core/model/graph/names.h"
#include "core/sources/aten/operators.h"
#include "core/sources/aten/packed_weights.h"
#include "core/sources/live/parts.h"
#include "core/sources/traces/torch_calls.h"

namespace layerheat::live {
namespace {

/// PyTorch's quantized types lie in plain integers.
DType element_type_of(const std::string& name) {
  if (name == "quint4x2") return DType::uint4;
  if (name == "quint2x4") return DType::uint2;
  return parse_dtype(name.starts_with('q') ? name.substr(1) : name).value_or(DType::unknown);
}

class CallReader {
 public:
  explicit CallReader(const Json& recording) : recording_(recording) {}

  CountedGraph read() && {
    for (const Json& type : recording_.at("types")) types_.push_back(tensor_type_of(type));
    for (const Json& source : recording_.at("sources"))
      sources_.push_back(printable(shareable_path(source.get<std::string>())));
    for (const Json& module : recording_.at("modules")) {
      modules_.push_back(builder_.group(module.at(0)));
      builder_.set_type(modules_.back(), module.at(1).get<std::string>());
    }
    for (const Json& input : recording_.at("inputs"))
      tensors_[input.at("id")] =
          builder_.add_input({.name = input.at("name"), .type = types_.at(input.at("type"))});
    for (const Json& tensor : recording_.at("stored")) add_stored(tensor);
    for (const Json& call : recording_.at("calls")) add_call(call);
    std::vector<Operand> outputs;
    for (const Json& output : recording_.at("outputs")) outputs.push_back(operand_of(output));
    builder_.end(outputs);
    aten::count_packed_weights(builder_.graph());
    add_residents();
    add_notes();
    return {std::move(builder_.graph()), std::move(calls_), std::move(tensors_)};
  }

 private:
  void add_stored(const Json& tensor) {
    const std::string role = tensor.at("role");
    const Role other = role == "buffer" ? Role::buffer : Role::constant;
    tensors_[tensor.at("id")] = builder_.add_stored(
        tensor.at("name").get<std::string>(), types_.at(tensor.at("type")),
        role == "param" ? Role::param : other, modules_.at(tensor.at("module")));
  }

  /// A tensor's number, and that of the type in which this call saw it.
  [[nodiscard]] Operand operand_of(const Json& pair) const {
    return {tensors_.at(pair.at(0)), types_.at(pair.at(1))};
  }

  /// A value is a list of tensors under a key, a list of whole numbers, one such number, or text.
  aten::Argument argument_of(const Json& entry, std::vector<Operand>& operands) const {
    aten::Argument argument{.name = entry.at(0)};
    const Json& value = entry.at(1);
    if (value.is_object()) {
      argument.packed = value.value("packed", false);
      for (const Json& tensor : value.at("tensors"))
        argument.tensors.push_back(operands.emplace_back(operand_of(tensor)).type);
    } else if (value.is_string()) {
      argument.text = value;
    } else if (value.is_boolean()) {
      argument.integers = {value.get<bool>() ? 1 : 0};
      argument.text = value.dump();
    } else {
      argument.integers = value.is_array() ? value.get<Shape>() : Shape{value.get<std::int64_t>()};
    }
    return argument;
  }

  void add_call(const Json& entry) {
    aten::Call call{.op = entry.at("op"),
                    .aliases = entry.value("aliases", false),
                    .channels_last = entry.value("channels_last", false)};
    call.copies =
        !call.aliases && one_of(bare_operator(call.op), "reshape reshape_as flatten ravel");
    std::vector<Operand> operands;
    for (const Json& argument : entry.at("arguments"))
      call.arguments.push_back(argument_of(argument, operands));
    const std::int64_t site = entry.value("site", -1);
    NodeId id = site >= 0 ? sites_[site] : NodeId();
    if (!id)
      id = builder_.add_node("", call.op, modules_.at(entry.at("module")), call.attributes());
    if (site >= 0) sites_[site] = id;
    if (entry.contains("optimizer")) builder_.graph().nodes[id].pass = Pass::optimizer;
    if (entry.contains("backward_of")) builder_.graph().nodes[id].pass = Pass::backward;
    for (const Json& output : entry.at("outputs")) {
      const TensorType& type = call.outputs.emplace_back(types_.at(output.at(1)));
      tensors_[output.at(0)] = builder_.output(id, call.outputs.size() - 1, type);
    }
    Operation operation = aten::translate(call);
    const std::int64_t macs = std::max<std::int64_t>(rules::macs(operation).value(), 0);
    const bool copies = operation.copies;
    builder_.record(id, std::move(operation), operands, call.outputs);
    calls_.push_back({id, macs, copies || builder_.graph().nodes[id].kind() == Kind::movement});
    for (const Json& written : entry.value("after", Json::array()))
      builder_.connect(id, tensors_.at(written));

    Node& node = builder_.graph().nodes[id];
    if (entry.contains("source")) node.source = sources_.at(entry.at("source"));
    node.saved_bytes += recording_.value("saves_unseen", false) && !entry.contains("backward_of")
                            ? Count::unknown()
                            : entry.value("saved_bytes", std::int64_t{0});
    if (const int forward = entry.value("backward_of", -1);
        forward >= 0 && calls_.at(static_cast<std::size_t>(forward)).node < id)
      node.forward = calls_[static_cast<std::size_t>(forward)].node;
  }

  void add_residents() {
    const auto tensors = [&](const char* key) {
      std::vector<TensorId> ids;
      std::set<TensorId> seen;  // Repeated calls give one tensor several numbers.
      for (const Json& number : recording_.at(key)) {
        if (seen.insert(tensors_.at(number)).second) ids.push_back(tensors_.at(number));
      }
      return ids;
    };
    builder_.graph().residents = {.gradients = tensors("gradients"),
                                  .kept = tensors("kept"),
                                  .released = tensors("released"),
                                  .sharded = recording_.at("sharded_weights")};
  }

  /// Whether the module exchanges activations between ranks, as hand-written tensor parallelism
  /// does. A batch norm exchanges only its statistics, and does not count.
  [[nodiscard]] bool exchanges_activations() const {
    const Graph& graph = builder_.graph();
    return std::ranges::any_of(graph.nodes, [&](const Node& node) {
      return traces::is_collective(node.op) && !graph.groups[node.group].type.contains("BatchNorm");
    });
  }

  void warn_of_missing_work(const Message& note) {
    builder_.graph().truncated = true;
    builder_.warn(note);
  }

  void add_notes() {
    const bool has_backward = std::ranges::any_of(
        builder_.graph().nodes, [](const Node& node) { return node.pass == Pass::backward; });
    if (recording_.value("training", false) && !has_backward)
      builder_.warn(
          say("The module is in training mode, so its dropout and its norms count as in training.")
              .with(say("To count inference, call eval() first.")));
    if (recording_.value("saves_unseen", false))
      builder_.warn(
          say("The module has its own hooks on saved tensors, or uses torch.func, so the bytes "
              "saved for the backward pass are unknown."));
    if (has_backward &&
        std::ranges::contains(builder_.graph().groups, "DistributedDataParallel", &Group::type))
      builder_.warn(say(
          "DistributedDataParallel is counted as its module, without the exchange of gradients."));
    if (recording_.value("unseen_work", false) && !recording_.at("sharded_work"))
      warn_of_missing_work(
          say("The module reads results that no operator made, as from NumPy, another thread or "
              "optimized TorchScript. That work is not counted, so the totals are lower bounds."));
    if (recording_.value("writes_directly", false))
      warn_of_missing_work(
          say("Code outside PyTorch's operators, such as NumPy or a Triton kernel, changes a "
              "tensor in place. Its work is not counted, so the totals are lower bounds."));
    if (recording_.value("replays_graph", false))
      warn_of_missing_work(say("The module replays a CUDA graph. Its work is not counted, so the "
                               "totals are lower bounds.")
                               .with(say("Pass the module that was captured.")));
    if (!builder_.graph().residents.sharded && exchanges_activations()) {
      builder_.graph().lacks_weights = builder_.graph().residents.sharded = true;
      builder_.warn(
          say("The module exchanges data with other ranks, so it may hold only a shard of the "
              "weights. The params are a lower bound."));
    }
    if (recording_.at("sharded_work"))
      warn_of_missing_work(
          say("The module computes on sharded tensors. The params cover the whole model, but the "
              "work covers only this rank, so it is a lower bound."));
    if (const auto assumed = recording_.at("assumed").get<std::vector<std::string>>();
        !assumed.empty())
      builder_.warn(say(
          "On the meta device {} has no values. Assuming whole sequences of text with no padding.",
          printable(join(assumed, ", "))));
    std::vector<std::string> unseen;
    for (const Json& call : recording_.at("unwritten"))
      unseen.push_back(builder_.graph().nodes[calls_.at(call).node].name);
    if (unseen.empty()) return;
    if (recording_.at("sharded_weights")) {
      warn_of_missing_work(say("The gathering of the sharded weights is not counted."));
      return;
    }
    warn_of_missing_work(
        say("Code outside PyTorch's operators, such as a Triton kernel, fills the result of {}. "
            "Its work is not counted, so the totals are lower bounds.",
            listed(unseen, 3)));
  }

  const Json& recording_;
  GraphBuilder builder_;
  std::vector<TensorType> types_;
  std::vector<std::string> sources_;
  std::vector<GroupId> modules_;
  std::unordered_map<std::int64_t, TensorId> tensors_;
  std::unordered_map<std::int64_t, NodeId> sites_;
  std::vector<CountedCall> calls_;
};

}  // namespace

/// A sparse tensor gives its elements and the bytes of their indices, and a quantized one its
/// bytes.
TensorType tensor_type_of(const Json& entry) {
  TensorType type{element_type_of(entry.at("dtype"))};
  if (!entry.at("shape").is_null()) type.shape = entry.at("shape").get<Shape>();
  if (const auto sparse = entry.find("sparse"); sparse != entry.end())
    type.sparse = {sparse->at(0).get<std::int64_t>(), sparse->at(1).get<std::int64_t>()};
  if (entry.contains("bytes"))
    type.packed = {entry.at("bytes").get<std::int64_t>(), Packing::other};
  return type;
}

CountedGraph graph_of(const Json& recording) { return CallReader(recording).read(); }

}  // namespace layerheat::live
