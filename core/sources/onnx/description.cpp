#include "core/sources/onnx/description.h"

#include <onnx/defs/schema.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/sources/onnx/naming.h"
#include "core/sources/onnx/schemas.h"

namespace layerheat::onnx_import {
namespace {

constexpr std::size_t most_attribute_items = 4096;

void add_property(std::vector<Property>& all, Message label, std::string_view text) {
  if (!trim(text).empty()) all.push_back({std::move(label), std::string(trim(text))});
}

std::string domain_text(const std::string& domain) { return domain.empty() ? "ai.onnx" : domain; }

/// Returns a text such as "float32 batch×1000", with the names that the file gives open sizes.
std::string declared_text(const onnx::TypeProto& type) {
  if (type.has_sequence_type())
    return "sequence of " + declared_text(type.sequence_type().elem_type());
  if (type.has_optional_type())
    return "optional " + declared_text(type.optional_type().elem_type());
  if (type.has_map_type()) return "map to " + declared_text(type.map_type().value_type());
  std::vector<std::string> sizes;
  for (const auto& dim : type.tensor_type().shape().dim()) {
    sizes.push_back(dim.has_dim_value() ? std::to_string(dim.dim_value()) : dim.dim_param());
    if (sizes.back().empty()) sizes.back() = "?";
  }
  return std::format("{} {}", name_of(dtype_from_onnx(type.tensor_type().elem_type())),
                     join(sizes, "×"));
}

OperatorDoc from_schema(const std::string& op, const onnx::OpSchema& schema) {
  OperatorDoc doc{op,
                  say("{}, since opset {}", domain_text(schema.domain()), schema.since_version()),
                  schema.doc() != nullptr ? schema.doc() : ""};
  for (const auto& [name, attribute] : schema.attributes()) {
    const bool has_default = attribute.default_value.has_type();
    doc.attributes.push_back(
        {name, lower(onnx::AttributeProto::AttributeType_Name(attribute.type)),
         has_default ? attribute_text(attribute.default_value, most_attribute_items) : "",
         attribute.description, has_default});
  }
  std::ranges::sort(doc.attributes, {}, &OperatorDoc::Entry::name);
  const auto entry = [](const onnx::OpSchema::FormalParameter& each) {
    constexpr std::array options{"", ", optional", ", variadic"};
    return OperatorDoc::Entry{each.GetName(), each.GetTypeStr() + options.at(each.GetOption()), "",
                              each.GetDescription()};
  };
  doc.inputs.assign_range(schema.inputs() | std::views::transform(entry));
  doc.outputs.assign_range(schema.outputs() | std::views::transform(entry));
  for (const auto& each : schema.typeConstraintParams())
    doc.types.push_back(
        {each.type_param_str, join(each.allowed_type_strs, ", "), "", each.description});
  return doc;
}

/// Gives each entry the name of the node's tensor in that slot. A variadic entry takes the rest.
void add_operands(std::vector<OperatorDoc::Entry>& entries, const Source& source,
                  const google::protobuf::RepeatedPtrField<std::string>& operands) {
  const bool has_schema = !entries.empty();
  for (std::size_t slot = 0; const std::string& operand : operands) {
    if (!has_schema) entries.push_back({std::to_string(slot)});
    std::string& names = entries[std::min(slot++, entries.size() - 1)].value;
    if (!operand.empty())
      names.append(names.empty() ? "" : ", ").append(source.value_names[index_of(operand)]);
  }
}

/// Adds a line such as "y = Conv(x, w)" for each node, and indents the subgraphs.
void list_nodes(const Source& source, const onnx::GraphProto& graph, const std::string& indent,
                std::vector<std::string>& lines) {
  constexpr std::size_t most_lines = 2000;
  const auto names = [&](const auto& operands) {
    std::vector<std::string> all;
    for (const std::string& each : operands)
      all.emplace_back(each.empty() ? "" : source.value_names[index_of(each)]);
    return join(all, ", ");
  };
  for (const onnx::NodeProto& node : graph.node()) {
    if (lines.size() >= most_lines) {
      lines.push_back(indent + "…");
      return;
    }
    std::string line = std::format("{}{} = {}({})", indent, names(node.output()), node.op_type(),
                                   names(node.input()));
    for (const onnx::AttributeProto& each : node.attribute())
      line += each.has_g() ? "" : std::format(" {}=[{}]", each.name(), attribute_text(each, 8));
    lines.push_back(std::move(line));
    for (const onnx::AttributeProto& each : node.attribute()) {
      if (!each.has_g()) continue;
      lines.push_back(indent + each.name() + ':');
      list_nodes(source, each.g(), indent + "  ", lines);
    }
  }
}

}  // namespace

std::vector<Property> metadata_of(const Source& source) {
  const onnx::ModelProto& model = source.model;
  std::vector<Property> all;
  add_property(all, say("Format"), std::format("ONNX IR {}", model.ir_version()));
  add_property(all, say("Producer"), model.producer_name() + ' ' + model.producer_version());
  std::vector<std::string> opsets;
  for (const auto& opset : model.opset_import())
    opsets.push_back(std::format("{} {}", domain_text(opset.domain()), opset.version()));
  add_property(all, say("Opsets"), join(opsets, ", "));
  add_property(all, say("Domain"), model.domain());
  if (model.model_version() != 0)
    add_property(all, say("Version"), std::to_string(model.model_version()));
  add_property(all, say("Graph's name"), model.graph().name());
  add_property(all, say("Doc string"), model.doc_string() + '\n' + model.graph().doc_string());
  const auto declared = [&](const auto& values) {
    std::string text;
    for (const onnx::ValueInfoProto& value : values)
      text += std::format("{}: {} {}\n", source.value_names[index_of(value.name())],
                          declared_text(value.type()), value.doc_string());
    return text;
  };
  add_property(all, say("Declared inputs"), declared(model.graph().input()));
  add_property(all, say("Declared outputs"), declared(model.graph().output()));
  for (const auto* entries : {&model.metadata_props(), &model.graph().metadata_props()}) {
    for (const auto& entry : *entries) add_property(all, verbatim(entry.key()), entry.value());
  }
  return all;
}

OperatorDoc describe_operator(const std::string& op) {
  const onnx::OpSchema* schema = find_schema(op, std::numeric_limits<int>::max(), "");
  return schema != nullptr ? from_schema(op, *schema)
                           : OperatorDoc{op, say("libonnx has no schema for this operator.")};
}

OperatorDoc describe_node(const Source& source, std::size_t serial) {
  const onnx::NodeProto* node = nullptr;
  for_each_graph(std::as_const(source.model).graph(), [&](const onnx::GraphProto& graph) {
    const auto found =
        std::ranges::find(graph.node(), std::to_string(serial), &onnx::NodeProto::name);
    if (found != graph.node().end()) node = &*found;
  });
  if (node == nullptr) return {};
  const auto opset = source.opsets.find(node->domain());
  const onnx::OpSchema* schema = find_schema(
      node->op_type(), opset != source.opsets.end() ? opset->second : 1, node->domain());
  OperatorDoc doc =
      schema != nullptr
          ? from_schema(node->op_type(), *schema)
          : OperatorDoc{node->op_type(), say("libonnx has no schema for this operator of {}.",
                                             domain_text(node->domain()))};
  for (const onnx::AttributeProto& attribute : node->attribute()) {
    auto entry = std::ranges::find(doc.attributes, attribute.name(), &OperatorDoc::Entry::name);
    if (entry == doc.attributes.end())
      entry = doc.attributes.insert(
          entry,
          {attribute.name(), lower(onnx::AttributeProto::AttributeType_Name(attribute.type()))});
    entry->value = attribute_text(attribute, most_attribute_items);
    entry->is_default = false;
    if (attribute.has_g()) list_nodes(source, attribute.g(), "", entry->listing);
  }
  std::ranges::stable_partition(doc.attributes, [](const OperatorDoc::Entry& each) {
    return !each.is_default && !each.value.empty();
  });
  add_operands(doc.inputs, source, node->input());
  add_operands(doc.outputs, source, node->output());
  add_property(doc.metadata, say("Doc string"), node->doc_string());
  for (const auto& entry : node->metadata_props())
    add_property(doc.metadata, verbatim(entry.key()), entry.value());
  return doc;
}

}  // namespace layerheat::onnx_import
