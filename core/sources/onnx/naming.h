// Module paths and attribute texts for the nodes of an ONNX file.
#pragma once

#include <unordered_map>

#include <absl/container/flat_hash_map.h>
#include "core/model/graph/builder.h"
#include "core/sources/onnx/source.h"
#include "core/sources/onnx/stored.h"

namespace layerheat::onnx_import {

/// Asks, in this order: the dynamo exporter's metadata, the node's name, the name of its weight.
class ModuleFinder {
 public:
  ModuleFinder(const Source& source, const StoredTensors& stored, GraphBuilder& builder)
      : source_(source), stored_(stored), builder_(builder) {}

  GroupId module_of(const onnx::NodeProto& node);

 private:
  std::optional<GroupId> from_metadata(const onnx::NodeProto& node);
  std::string from_scopes(std::vector<std::string> scopes, const onnx::NodeProto& node);
  [[nodiscard]] const Stored* weight_of(const onnx::NodeProto& node) const;

  const Source& source_;
  const StoredTensors& stored_;
  GraphBuilder& builder_;
  absl::flat_hash_map<std::string, const Stored*>
      seen_;  ///< Paths so far, each with its first weight.
  std::unordered_map<std::string, GroupId>
      blocks_;  ///< Per value of a module that only its weight named: the module around that.
};

/// The node's name in the file, after those of the calls that it was inlined from.
std::string full_name(const Origin& origin, const std::string& op);
std::vector<Attribute> describe_attributes(const onnx::NodeProto& node);
/// From the dynamo exporter's metadata; empty without it.
std::string source_line(const onnx::NodeProto& node);

}  // namespace layerheat::onnx_import
