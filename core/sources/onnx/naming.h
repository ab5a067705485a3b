// Module paths and attribute texts for the nodes of an ONNX file.
#pragma once

#include <unordered_map>

#include <absl/container/flat_hash_map.h>
#include "core/model/graph/builder.h"
#include "core/sources/onnx/source.h"
#include "core/sources/onnx/stored.h"

namespace layerheat::onnx_import {

/// Finds a node's module from the dynamo exporter's metadata, or else from the node's name, or else
/// from its weight's name.
class ModuleFinder {
 public:
  ModuleFinder(const Source& source, const StoredTensors& stored, GraphBuilder& builder)
      : source_(source), stored_(stored), builder_(builder) {}

  /// Returns an unset id if the file says nothing about the node's module.
  GroupId module_of(const onnx::NodeProto& node);

 private:
  std::optional<GroupId> from_metadata(const onnx::NodeProto& node);
  std::string from_scopes(std::vector<std::string> scopes, const onnx::NodeProto& node);
  [[nodiscard]] const Stored* weight_of(const onnx::NodeProto& node) const;

  const Source& source_;
  const StoredTensors& stored_;
  GraphBuilder& builder_;
  /// The module paths seen so far, each with its first weight.
  absl::flat_hash_map<std::string, const Stored*> seen_;
  /// The nameless copies of a weight, which the classic exporter makes for each further call.
  absl::flat_hash_map<std::string, const Stored*> copies_;
  /// For each output of a module that was found by its weight's name, that module's parent.
  std::unordered_map<std::string, GroupId> blocks_;
};

/// Moves each of the `orphans` into the innermost module that holds both the nodes that it reads
/// from and those that read from it. An exporter's optimizer makes nodes that have no module, and
/// each would cut the module around it in two.
void adopt_orphans(Graph& graph, const std::vector<NodeId>& orphans);

/// Returns the node's name in the file, prefixed by the calls that it was inlined from.
std::string full_name(const NodeOrigin& origin, const std::string& op);
/// Cuts a list after `longest`, and a text after about as many words.
std::string attribute_text(const onnx::AttributeProto& attribute, std::size_t longest);
std::vector<Attribute> describe_attributes(const onnx::NodeProto& node);
/// Returns the node's source line from the dynamo exporter's metadata, or an empty string.
std::string source_line(const onnx::NodeProto& node);

}  // namespace layerheat::onnx_import
