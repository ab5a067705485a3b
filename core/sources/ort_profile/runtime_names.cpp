#include "core/sources/ort_profile/runtime_names.h"

#include <regex>
#include <unordered_map>

#include "core/base/advice.h"
#include "core/base/name_table.h"

namespace layerheat {
namespace {

/// The number after `letter` at the start of a name, or -1. The runtime derives names by appending.
std::int64_t leading_number(std::string_view name, char letter, NodeNaming::Match match) {
  const auto end = name.find_first_not_of("0123456789", 1);
  if (!name.starts_with(letter) ||
      (match == NodeNaming::Match::exact && end != std::string_view::npos))
    return -1;
  return parse_integer(name.substr(1, end - 1)).value_or(-1);
}

/// A copy between devices, and a cast for an operator that has no kernel of the file's type, give
/// one value two names. Afterwards each has its first name again, and such a node has neither
/// inputs nor outputs nor a name.
std::vector<NodeOutline> with_first_names(std::vector<NodeOutline> executed) {
  constexpr const char* cast_prefix = "InsertedPrecisionFreeCast_";
  std::unordered_map<std::string, std::string> first_names;
  for (NodeOutline& node : executed) {
    const bool copies =
        node.op.starts_with("Memcpy") && !node.inputs.empty() && !node.outputs.empty();
    // It is the GPU's side that gets the new name.
    if (copies && node.op == "MemcpyToHost") first_names[node.inputs[0]] = node.outputs[0];
    if (copies && node.op == "MemcpyFromHost") first_names[node.outputs[0]] = node.inputs[0];
    if (copies || (node.op == "Cast" && node.name.starts_with(cast_prefix))) node = {.op = node.op};
  }
  for (NodeOutline& node : executed) {
    node.name = replace_all(node.name, cast_prefix, "");
    for (auto* names : {&node.inputs, &node.outputs}) {
      for (std::string& name : *names) {
        if (const auto found = first_names.find(name); found != first_names.end())
          name = found->second;
        name = replace_all(name, cast_prefix, "");
      }
    }
  }
  return executed;
}

}  // namespace

std::string token(NodeId id) { return std::format("n{}", id.value); }
std::string token(TensorId id) { return std::format("t{}", id.value); }

NodeId OnnxRuntimeNaming::node(std::string_view name, Match match) const {
  return NodeId(leading_number(name, 'n', match));
}

TensorId OnnxRuntimeNaming::tensor(std::string_view name, Match match) const {
  return TensorId(leading_number(name, 't', match));
}

std::optional<TimeKind> OnnxRuntimeNaming::conversion(const NodeOutline& unit) const {
  if (unit.op.starts_with("Memcpy")) return TimeKind::copy;
  return unit.op.starts_with("Reorder") ? std::optional(TimeKind::layout) : std::nullopt;
}

std::vector<TimedGroup> map_onnx_runtime(const Graph& graph, std::vector<NodeOutline> executed) {
  return map_fused(graph, with_first_names(std::move(executed)), OnnxRuntimeNaming());
}

Message onnx_runtime_refusal(std::string_view reason) {
  return say("ONNX Runtime cannot run the model: {}.", reason).with(advice::give_other_inputs());
}

std::string with_file_names(const std::string& message, const Graph& graph) {
  // The runtime derives names by adding to either end. u and m are what the graph does not hold.
  static const std::regex tokens("(^|[^A-Za-z0-9])([ntum])([0-9]{1,9})(?![A-Za-z0-9])");
  std::string result;
  std::string rest = message;
  for (std::sregex_iterator match(message.begin(), message.end(), tokens), end; match != end;
       ++match) {
    const std::int64_t number = parse_integer(match->str(3)).value_or(-1);
    std::string name = "(in a subgraph)";
    if (match->str(2) == "n" && graph.nodes.holds(NodeId(number)))
      name = graph.nodes[NodeId(number)].name;
    if (match->str(2) == "t" && graph.tensors.holds(TensorId(number)))
      name = graph.tensors[TensorId(number)].name;
    result += match->prefix().str() + match->str(1) + name;
    rest = match->suffix();
  }
  return result + rest;
}

}  // namespace layerheat
