#include "core/sources/onnx/naming.h"

#include "core/base/name_table.h"
#include "core/base/python_stack.h"
#include "core/sources/onnx/payloads.h"

namespace layerheat::onnx_import {
namespace {

/// The strings of a Python list such as ['', 'layer1', 'layer1.0'].
std::vector<std::string> python_strings(std::string_view list) {
  std::vector<std::string> items;
  for (auto open = list.find('\''); open != std::string_view::npos;) {
    const auto close = list.find('\'', open + 1);
    if (close == std::string_view::npos) break;
    items.emplace_back(list.substr(open + 1, close - open - 1));
    open = list.find('\'', close + 1);
  }
  return items;
}

template <class Items>
std::string list_text(const Items& items, std::size_t most_shown) {
  std::vector<std::string> texts;
  for (const auto& item : items) texts.push_back(std::format("{}", item));
  return join_some(std::move(texts), most_shown);
}

}  // namespace

std::string attribute_text(const onnx::AttributeProto& attribute, std::size_t longest) {
  switch (attribute.type()) {
    case onnx::AttributeProto::INT: return std::to_string(attribute.i());
    case onnx::AttributeProto::FLOAT: return std::format("{}", attribute.f());
    case onnx::AttributeProto::STRING: return attribute.s().substr(0, longest * 25 / 2);
    case onnx::AttributeProto::INTS: return list_text(attribute.ints(), longest);
    case onnx::AttributeProto::FLOATS: return list_text(attribute.floats(), longest);
    case onnx::AttributeProto::STRINGS: return list_text(attribute.strings(), longest);
    case onnx::AttributeProto::TENSOR:
      return std::format("{} {}", name_of(type_of(attribute.t()).dtype),
                         type_of(attribute.t()).text());
    case onnx::AttributeProto::GRAPH:
      return std::format("a graph of {}", counted(attribute.g().node_size(), "node"));
    default: return lower(onnx::AttributeProto::AttributeType_Name(attribute.type()));
  }
}

std::optional<GroupId> ModuleFinder::from_metadata(const onnx::NodeProto& node) {
  std::vector<std::string> paths;
  std::vector<std::string> classes;
  for (const auto& entry : node.metadata_props()) {
    if (entry.key() == "pkg.torch.onnx.name_scopes") paths = python_strings(entry.value());
    if (entry.key() == "pkg.torch.onnx.class_hierarchy") classes = python_strings(entry.value());
  }
  if (paths.size() < 2) return std::nullopt;
  GroupId group = root_group;
  // The last path is the operator itself.
  for (std::size_t level = 0; level + 1 < paths.size(); ++level) {
    if (paths[level].starts_with("_empty_nn_module_stack")) return std::nullopt;
    group = builder_.group(paths[level]);
    if (level < classes.size()) builder_.set_type(group, classes[level]);
  }
  return group;
}

const Stored* ModuleFinder::weight_of(const onnx::NodeProto& node) const {
  for (const std::string& input : node.input()) {
    const Stored* stored = input.empty() ? nullptr : stored_.find(index_of(input));
    if (stored != nullptr && stored->role == Role::param) return stored;
    if (const auto copy = copies_.find(input); copy != copies_.end()) return copy->second;
  }
  return nullptr;
}

std::string ModuleFinder::from_scopes(std::vector<std::string> scopes,
                                      const onnx::NodeProto& node) {
  // PyTorch repeats a container's name in each of its items: /layer1/layer1.0/conv1.
  std::string path;
  for (std::size_t level = 0; level < scopes.size(); ++level) {
    const bool repeats = level > 0 && scopes[level].starts_with(scopes[level - 1] + ".");
    path +=
        (level > 0 ? "." : "") + scopes[level].substr(repeats ? scopes[level - 1].size() + 1 : 0);
  }
  // PyTorch also names the second call of `relu` relu_1. A separate module would have its own
  // weights.
  const Stored* weight = weight_of(node);
  const auto mark = path.rfind('_');
  if (source_.model.producer_name() == "pytorch" && mark != std::string::npos &&
      parse_integer(path.substr(mark + 1)) && !seen_.contains(path)) {
    const auto first = seen_.find(path.substr(0, mark));
    if (first != seen_.end() && first->second == weight && node.op_type() != "Constant")
      return first->first;
  }
  if (node.op_type() != "Constant") seen_.try_emplace(path, weight);
  return path;
}

GroupId ModuleFinder::module_of(const onnx::NodeProto& node) {
  const Stored* weight = weight_of(node);
  if (weight != nullptr && node.op_type() == "Identity" && node.output_size() == 1 &&
      !node.output(0).empty() &&
      source_.value_names[index_of(node.output(0))].starts_with("onnx::"))
    copies_[node.output(0)] = weight;
  const std::string_view weight_name = weight != nullptr ? source_.value_names[weight->value] : "";
  const auto suffix = weight_name.rfind(".weight");
  const std::string owner(weight_name.substr(0, suffix == std::string::npos ? 0 : suffix));
  if (const auto group = from_metadata(node)) {
    // A convolution with a folded batch norm has the norm's metadata, but its own weight's name.
    if (owner.empty() || !node.op_type().starts_with("Conv") ||
        !builder_.graph().groups[*group].type.contains("Norm"))
      return *group;
    builder_.set_type(builder_.group(owner),
                      std::format("{}{}d", node.op_type(), weight->type.rank() - 2));
    return builder_.group(owner);
  }
  const std::string name = full_name(source_.origins[index_of(node.name())], node.op_type());
  // Fused TensorFlow names list their parts.
  auto scopes = split(name.substr(0, name.find(';')), '/');
  if (scopes.size() > 1 || name.starts_with('/')) {
    if (!scopes.empty()) scopes.pop_back();
    return builder_.group(from_scopes(std::move(scopes), node));
  }
  if (owner.empty()) {  // An activation goes with the block of the layer before it.
    const auto block = node.input().empty() ? blocks_.end() : blocks_.find(node.input(0));
    return block != blocks_.end() &&
                   one_of(node.op_type(), "Relu Clip LeakyRelu Sigmoid Tanh HardSwish")
               ? block->second
               : GroupId();
  }
  const GroupId group = builder_.group(owner);
  if (!node.output().empty()) blocks_[node.output(0)] = builder_.graph().groups[group].parent;
  return group;
}

void adopt_orphans(Graph& graph, const std::vector<NodeId>& orphans) {
  if (orphans.empty() || graph.groups.size() == 1) return;
  // Widens `around` until it holds `other` too. A parent has a smaller id than its children.
  const auto widen = [&](GroupId& around, GroupId other) {
    if (!around) around = other;
    while (other && around != other) {
      GroupId& inner = around > other ? around : other;
      inner = graph.groups[inner].parent;
    }
  };
  IdVector<NodeId, GroupId> above(std::from_range,
                                  graph.nodes | std::views::transform(&Node::group));
  IdVector<NodeId, GroupId> below = above;
  for (const NodeId id : orphans) {
    above[id] = below[id] = {};
    for (const TensorId input : graph.nodes[id].inputs) {
      const Tensor& tensor = graph.tensors[input];
      if (tensor.varies) widen(above[id], tensor.producer ? above[tensor.producer] : root_group);
    }
  }
  IdVector<TensorId, GroupId> read_in(graph.tensors.size());
  for (const TensorId output : graph.outputs) read_in[output] = root_group;
  for (const NodeId id : graph.nodes.ids() | std::views::reverse) {
    Node& node = graph.nodes[id];
    if (!below[id]) {
      for (const TensorId output : node.outputs) widen(below[id], read_in[output]);
      if (above[id] && below[id]) widen(node.group = above[id], below[id]);
    }
    for (const TensorId input : node.inputs) widen(read_in[input], below[id]);
  }
}

std::string full_name(const NodeOrigin& origin, const std::string& op) {
  if (origin.caller.empty()) return std::string(origin.name);
  return std::format(
      "{}/{}", origin.caller,
      origin.name.empty() ? std::string_view(op) : origin.name.substr(origin.name.rfind('/') + 1));
}

std::string source_line(const onnx::NodeProto& node) {
  for (const auto& entry : node.metadata_props()) {
    if (entry.key() == "pkg.torch.onnx.stack_trace") return users_line(entry.value());
  }
  return {};
}

std::vector<Attribute> describe_attributes(const onnx::NodeProto& node) {
  std::vector<Attribute> attributes;
  for (const auto& attribute : node.attribute())
    attributes.push_back({attribute.name(), attribute_text(attribute, 16)});
  return attributes;
}

}  // namespace layerheat::onnx_import
